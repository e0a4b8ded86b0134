export type { SqlPool, SqlQueryable, SqlQueryResult } from "./createDatabase.js";
export * from "./entries/sqlPersistence.js";
export { listSqlWorlds } from "./listSqlWorlds.js";
export type { SqlWorldOptions } from "./sqlWorldOptions.js";
export { type SqlWorldPersistence, sqlWorldPersistence } from "./sqlWorldPersistence.js";
export { sqlWorldStore } from "./sqlWorldStore.js";
