import { type Infer, v } from "convex/values";

/** The field that holds any plain value: the start of its JSON text, its size, and the parts that have the rest. */
export const storedValueField = v.object({
  /** The engine's version of the text, which the schema cannot check. Without it, it is 1. */
  format: v.optional(v.number()),
  json: v.string(),
  bytes: v.number(),
  rest: v.optional(v.array(v.id("jgValueParts"))),
});

/** What `storeValue` gives, and `loadValue` reads. */
export type StoredValue = Infer<typeof storedValueField>;
