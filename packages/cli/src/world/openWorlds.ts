import type { StoredWorld, WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";

/** Ids that narrow a choice of worlds. */
export interface WorldIds {
  readonly gameId?: string;
  readonly serverId?: string;
}

/** The worlds of a folder or a database. */
export interface Worlds {
  /** Says where they are, without any password. */
  readonly label: string;
  list(only: WorldIds): Promise<StoredWorld[]>;
  /** For writing. It touches nothing until one of its stores is used. */
  readonly persistence: WorldPersistence;
}

/** Runs `work` on the worlds at a path or a `postgres://` URL, and then lets go of them. */
export async function withWorlds<T>(location: string, work: (worlds: Worlds) => Promise<T>): Promise<T> {
  const [, scheme] = /^([a-z][a-z\d+.-]+):\/\//i.exec(location) ?? [];
  if (location === "") throw new Error("The store is empty text. Give a folder or a postgres:// URL.");
  if (scheme === undefined) {
    const { fileWorldPersistence, listFileWorlds } = await import("@jgengine/node");
    const persistence = fileWorldPersistence(location);
    const list = (only: WorldIds): Promise<StoredWorld[]> => listFileWorlds(location, only);
    return work({ label: location, list, persistence }).finally(persistence.close);
  }
  if (!/^postgres(ql)?$/i.test(scheme)) throw new Error(`A store is a folder or a postgres:// URL, not ${scheme}://.`);
  const [{ default: pg }, sql] = await Promise.all([import("pg"), import("@jgengine/sql")]);
  const pool = new pg.Pool({ connectionString: location, connectionTimeoutMillis: 10_000, query_timeout: 30_000 });
  const list = (only: WorldIds): Promise<StoredWorld[]> => sql.listSqlWorlds(pool, only);
  return work({ label: "the database", list, persistence: sql.sqlWorldPersistence(pool) }).finally(() => pool.end());
}

/** The worlds that have the given ids. If there is none, it throws and says which there are. */
export async function findWorlds({ label, list }: Worlds, { gameId, serverId }: WorldIds): Promise<StoredWorld[]> {
  const found = await list({ gameId, serverId });
  if (found.length > 0) return found;
  const all = await list({});
  if (all.length === 0) throw new Error(`There is no saved world in ${label}. This reads no command worlds.`);
  const ids = Object.entries({ gameId, serverId }).filter(([, id]) => id !== undefined);
  const wanted = ids.map(([name, id]) => `the ${name} ${JSON.stringify(id)}`).join(" and ");
  throw new Error(`No world in ${label} has ${wanted}. It has ${namesOf(all)}.`);
}

/** The first few names. */
export function namesOf(worlds: readonly StoredWorld[]): string {
  const names = worlds.slice(0, 10).map(({ name }) => name);
  return names.join(", ") + (worlds.length > names.length ? ` and ${worlds.length - names.length} more` : "");
}
