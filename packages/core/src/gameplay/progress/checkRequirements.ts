import { checkList } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";

/** Throws, with its path, at a `requires` that names no entry or that leads back to itself. */
export function checkRequirements(
  label: string,
  entries: Readonly<Record<string, { readonly requires?: readonly string[] }>>,
): void {
  const sound = new Set<string>();
  const visit = (id: string, path: readonly string[]): void => {
    if (path.includes(id)) throw new Error(`${label}: these require each other: ${[...path, id].join(" → ")}.`);
    if (sound.has(id)) return;
    for (const [index, other] of checkList(`${label}: ${id}.requires`, entries[id].requires ?? []).entries()) {
      if (!getOwn(entries, other))
        throw new RangeError(`${label}: ${id}.requires[${index}] is ${JSON.stringify(other)}, which is not defined.`);
      visit(other, [...path, id]);
    }
    sound.add(id);
  };
  for (const id of Object.keys(entries)) visit(id, []);
}
