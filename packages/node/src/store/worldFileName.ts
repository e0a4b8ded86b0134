import { createHash } from "node:crypto";

const PLAIN = /^[a-z0-9][a-z0-9_-]{0,63}$/;

/** A file name that is distinct for each pair of ids and valid everywhere, even where letter case is ignored. */
export function worldFileName(gameId: string, serverId: string): string {
  return `${namePart("gameId", gameId)}@${namePart("serverId", serverId)}.jgw`;
}

function namePart(field: string, id: string): string {
  if (typeof id !== "string") throw new TypeError(`${field} must be a string, not ${String(id)}.`);
  if (PLAIN.test(id)) return id;
  const hint = id
    .slice(0, 24)
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "_");
  // UTF-8 would give every lone surrogate the same bytes.
  return `${hint}+${createHash("sha256").update(Buffer.from(id, "utf16le")).digest("hex").slice(0, 32)}`;
}
