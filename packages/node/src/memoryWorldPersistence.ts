import { memoryPersistence } from "@jgengine/core/host";
import { memoryWorldStores } from "@jgengine/core/internal";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";

/** Keeps each world in memory: it outlasts being unloaded and its server being closed, but not the process. */
export function memoryWorldPersistence(): WorldPersistence {
  return { ...memoryWorldStores(), records: memoryPersistence() };
}
