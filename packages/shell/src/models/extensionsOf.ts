import { textAt } from "./fetchBytes.js";

/** The extensions that a `.glb` or `.gltf` file uses. It throws if the file is cut off or is neither. */
export function extensionsOf(bytes: ArrayBuffer): readonly string[] {
  const isBinary = textAt(bytes, 0, 4) === "glTF";
  const header = new DataView(bytes);
  if (isBinary && (bytes.byteLength < 20 || bytes.byteLength < header.getUint32(8, true))) {
    throw new Error(`The file is cut off after ${bytes.byteLength} bytes.`);
  }
  let names: unknown;
  try {
    const json = isBinary ? textAt(bytes, 20, 20 + header.getUint32(12, true)) : textAt(bytes, 0);
    names = JSON.parse(json).extensionsUsed ?? [];
  } catch {
    throw new Error("The file is cut off, or is not glTF.");
  }
  if (Array.isArray(names) && names.every((name) => typeof name === "string")) return names;
  throw new Error("The file's extensionsUsed is not a list of names.");
}
