import { asyncMemoryWorldStore } from "./memoryWorldStore.js";
import type { HostedWorldStore, WorldPersistence } from "./worldStore.js";

/** A store in memory for each world. It outlasts its world being unloaded. */
export function memoryWorldStores(): Pick<WorldPersistence, "store"> {
  const stores = new Map<string, HostedWorldStore>();
  return {
    store({ gameId, serverId }) {
      const key = JSON.stringify([gameId, serverId]);
      const load: HostedWorldStore["load"] = async () => stores.get(key)?.load() ?? null;
      return {
        load,
        far: {
          loadNear: async () => stores.get(key)?.far?.loadNear() ?? null,
          read: async (chunkKey) => stores.get(key)?.far?.read(chunkKey),
          readWorld: load,
        },
        // Clients choose the ids, so a world takes no memory until it is first saved.
        save(record) {
          const store = stores.get(key) ?? asyncMemoryWorldStore();
          stores.set(key, store);
          return store.save(record);
        },
        delete: async () => void stores.delete(key),
        async commit(commit) {
          const store = stores.get(key);
          if (!store?.commit) throw new Error(`The world ${key} was never saved, so there is nothing to commit to.`);
          await store.commit(commit);
        },
      };
    },
  };
}
