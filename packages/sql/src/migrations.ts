import { DELETION_MIGRATION } from "./migrations/deletionMigration.js";
import { RECORDS_MIGRATION } from "./migrations/recordsMigration.js";
import { WORLDS_MIGRATION } from "./migrations/worldsMigration.js";

/** The statements that lead to each version of the schema from the one before. A released entry never changes. */
export const MIGRATIONS: readonly string[] = [WORLDS_MIGRATION, RECORDS_MIGRATION, DELETION_MIGRATION];
