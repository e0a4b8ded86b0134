import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";

/** Text that a person saved, without its byte order mark. Windows PowerShell's `>` writes UTF-16, so that is taken too. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

/** Reads a file that the user named, or standard input for `-`. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(cause.code === "ENOENT" ? `There is no file ${path}.` : `Cannot read ${path}: ${cause.message}`);
  });
  return decodeText(bytes);
}
