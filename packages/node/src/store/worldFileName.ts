import { createHash } from "node:crypto";

const PLAIN = /^[a-z0-9][a-z0-9_-]{0,63}$/;

/** A file name that is distinct for each pair of ids and valid everywhere, even where letter case is ignored. */
export function worldFileName(gameId: string, serverId: string): string {
  return `${namePart("gameId", gameId)}@${namePart("serverId", serverId)}.jgw`;
}

/** The ids that a file's name shows, or that `only` gives. Undefined if it is not the file of a world with those. */
export function idsInFileName(
  name: string,
  only: { readonly gameId?: string; readonly serverId?: string },
): { gameId: string | null; serverId: string | null } | undefined {
  const [, ...parts] = /^([^@]+)@([^@]+)\.jgw$/.exec(name) ?? [];
  const [gameId, serverId] = (["gameId", "serverId"] as const).map((field, index) => {
    const [part = "", wanted] = [parts.at(index), only[field]];
    if (wanted === undefined) return PLAIN.test(part) ? part : null;
    return namePart(field, wanted) === part ? wanted : undefined;
  });
  return gameId === undefined || serverId === undefined ? undefined : { gameId, serverId };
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
