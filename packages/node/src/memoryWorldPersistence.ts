import { asyncMemoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";
import type { HostedWorldStore, WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";

/** Keeps each world in memory: it outlasts being unloaded and its server being closed, but not the process. */
export function memoryWorldPersistence(): WorldPersistence {
  const stores = new Map<string, HostedWorldStore>();
  return {
    store({ gameId, serverId }) {
      const key = JSON.stringify([gameId, serverId]);
      const store = stores.get(key) ?? asyncMemoryWorldStore();
      stores.set(key, store);
      return store;
    },
  };
}
