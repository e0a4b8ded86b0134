import { createHash } from "node:crypto";

const LABEL_LENGTH = 120;

/** How a world is known to the database and in errors. */
export interface WorldKey {
  /** 128 bits of the SHA-256 of `name`, as a `uuid`. */
  readonly id: string;
  /** The world's ids as JSON, which escapes the NULs and lone surrogates that `text` cannot hold. */
  readonly name: string;
  readonly label: string;
}

/** The key of a lone store's world, of a persistence's, or of one among the records. No two kinds collide. */
export function worldKey(ids: string | [gameId: string, serverId: string] | { serverId: string }): WorldKey {
  const name = JSON.stringify(ids);
  return {
    id: uuidOf(ids),
    name,
    label: `the world ${name.length > LABEL_LENGTH ? `${name.slice(0, LABEL_LENGTH)}…` : name}`,
  };
}

/** 128 bits of the SHA-256 of ids as JSON. Unlike the ids, it always fits an index. */
export function uuidOf(ids: unknown): string {
  return createHash("sha256").update(JSON.stringify(ids)).digest("hex").slice(0, 32);
}
