export { ensureSchema } from "../ensureSchema.js";
export { sqlPersistence } from "../records/sqlPersistence.js";
