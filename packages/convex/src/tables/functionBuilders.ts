import {
  internalMutationGeneric,
  type MutationBuilder,
  mutationGeneric,
  type QueryBuilder,
  queryGeneric,
} from "convex/server";
import type { JGDataModel } from "./jgengineTables.js";

/** Convex's `query`, typed for the engine's tables. */
export const query: QueryBuilder<JGDataModel, "public"> = queryGeneric;
/** Convex's `mutation`, typed for the engine's tables. */
export const mutation: MutationBuilder<JGDataModel, "public"> = mutationGeneric;
/** Convex's `internalMutation`, typed for the engine's tables. */
export const internalMutation: MutationBuilder<JGDataModel, "internal"> = internalMutationGeneric;
