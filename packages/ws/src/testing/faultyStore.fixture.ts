import { asyncMemoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";

/** A memory store that counts its calls, and whose writes can be held up or made to fail. */
export function faultyStore() {
  const stored = asyncMemoryWorldStore();
  let gate: Promise<void> | undefined;
  const write = (method) => async (data) => {
    store.writes++;
    await gate;
    const fault = store.fault(method);
    if (fault !== "lost") await stored[method](data);
    if (fault) throw new Error("The disk is full.");
  };
  const store = {
    loads: 0,
    writes: 0,
    /** Picks what befalls a write: nothing, `"lost"`, or `"landed"` for one that is stored and yet rejects. */
    fault: (_method) => undefined,
    /** Holds up every write until the function that it gives is called. */
    hold() {
      const { promise, resolve } = Promise.withResolvers<void>();
      gate = promise;
      return resolve;
    },
    peek: stored.load,
    load() {
      store.loads++;
      return stored.load();
    },
    save: write("save"),
    commit: write("commit"),
  };
  return store;
}
