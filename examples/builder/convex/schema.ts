import { jgengineTables } from "@jgengine/convex/server";
import { defineSchema } from "convex/server";

export default defineSchema({ ...jgengineTables() });
