import { type Infer, v } from "convex/values";

/** The field that holds any plain value: the start of its JSON text, its size, and the parts that have the rest. */
export const storedValueField = v.object({
  json: v.string(),
  bytes: v.number(),
  rest: v.optional(v.array(v.id("jgValueParts"))),
});

/** What `storeValue` gives, and `loadValue` reads. */
export type StoredValue = Infer<typeof storedValueField>;
