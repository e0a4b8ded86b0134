import { createPresenceFunctions } from "@jgengine/convex/server";
import { CHUNK_SIZE } from "../src/rules/economy.js";
import { auth } from "./access.js";

export const { list, sync, reapIdlePresence } = createPresenceFunctions({ auth, chunkSize: CHUNK_SIZE });
