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

/** The key of a lone store's world, or of a persistence's. The two kinds never collide. */
export function worldKey(ids: string | [gameId: string, serverId: string]): WorldKey {
  const name = JSON.stringify(ids);
  return {
    id: createHash("sha256").update(name).digest("hex").slice(0, 32),
    name,
    label: `the world ${name.length > LABEL_LENGTH ? `${name.slice(0, LABEL_LENGTH)}…` : name}`,
  };
}
