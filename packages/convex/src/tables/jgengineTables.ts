import type {
  DataModelFromSchemaDefinition,
  DocumentByName,
  GenericMutationCtx,
  GenericQueryCtx,
  SchemaDefinition,
  TableNamesInDataModel,
} from "convex/server";
import { roomTables } from "./roomTables.js";
import { socialTables } from "./socialTables.js";
import { worldTables } from "./worldTables.js";

type Tables = ReturnType<typeof roomTables> & ReturnType<typeof socialTables> & ReturnType<typeof worldTables>;

/**
 * The engine's tables, whose names all start with `jg`. Spread them into `defineSchema` beside your own.
 * @capability Add the engine's tables to a Convex schema
 */
export function jgengineTables(): Tables {
  return { ...roomTables(), ...socialTables(), ...worldTables() };
}

/** The data model of `jgengineTables`. */
export type JGDataModel = DataModelFromSchemaDefinition<SchemaDefinition<Tables, true>>;
/** The `ctx` of a query or a mutation whose schema has the engine's tables. */
export type JGQueryCtx = GenericQueryCtx<JGDataModel>;
/** The `ctx` of a mutation whose schema has the engine's tables. */
export type JGMutationCtx = GenericMutationCtx<JGDataModel>;
/** A document of one of the engine's tables. */
export type JGDoc<TTable extends TableNamesInDataModel<JGDataModel>> = DocumentByName<JGDataModel, TTable>;
