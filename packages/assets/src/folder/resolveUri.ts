import { posix } from "node:path";
import { type Fault, FaultError } from "../assetTypes.js";

/** The listed file that a browser would ask for when the model at `from` names `uri`. Otherwise it throws why not. */
export function resolveUri(uri: string, from: string, files: ReadonlyMap<string, Fault | null>): string {
  const beside = (name: string): string => posix.join(posix.dirname(from), name);
  const path = beside(decoded(uri.replace(/[?#].*/s, "").replaceAll("\\", "/")) ?? "");
  if (/^([a-z][a-z\d+.-]*:|[\\/])/i.test(uri) || path.startsWith("../")) {
    throw new FaultError({ reason: "outside-folder", message: "It is outside the folder, so it was not read." });
  }
  const fault = files.get(path);
  if (fault) throw new FaultError(fault);
  if (fault === null) return path;

  const fold = (text: string): string => text.normalize().toLowerCase();
  const near = [...files.keys()].find((file) => fold(file) === fold(path));
  const hint = files.has(beside(uri))
    ? " Its name must be escaped in the model, with %23 for #, %3F for ? and %25 for %."
    : near && ` There is ${JSON.stringify(near)}, but a server tells apart cases, and ways to encode an accent.`;
  throw new FaultError({ reason: "missing-file", message: `It is missing.${hint ?? ""}` });
}

function decoded(uri: string): string | undefined {
  try {
    return decodeURIComponent(uri);
  } catch {
    return undefined;
  }
}
