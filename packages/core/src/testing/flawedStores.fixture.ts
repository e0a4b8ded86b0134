import { rowsOfSnapshot, snapshotOfRows } from "../persist/storedRows.js";

/** Stores that keep each world as one JSON text, with only `load` and `save`. Each option replaces a step. */
export function textStores({ write = JSON.stringify, read = JSON.parse, keyOf = (id) => id } = {}) {
  const texts = new Map();
  return (id) => ({
    load: async () => (texts.has(keyOf(id)) ? read(texts.get(keyOf(id))) : null),
    save: async (record) => void texts.set(keyOf(id), write(record)),
  });
}

/** Stores with every method, over one backend in memory. They are sound, but for the `flaw` that is named. */
export function sharedStores(flaw, { leaseMs } = {}) {
  const worlds = new Map();
  const idOf = ({ table, key, chunk }) => {
    if (flaw === "joins table and key") return table + key;
    if (flaw === "ignores case") return JSON.stringify([table, key.toLowerCase()]);
    if (flaw === "cuts long keys") return JSON.stringify([table, key.slice(0, 2000)]);
    return JSON.stringify(flaw === "keys by chunk" ? [table, key, chunk] : [table, key]);
  };

  return (id) => {
    if (!worlds.has(id)) worlds.set(id, { revision: null, rows: new Map(), owner: null, epoch: 0 });
    const world = worlds.get(id);
    let lease = null;
    // A lease runs out only once its holder is paused, so no stall of the test itself can end one.
    const isLive = () => world.owner !== null && performance.now() < world.owner.until;

    function write(revision, rows, whole) {
      const isFenced = flaw === "fences only while another holds it" ? world.owner !== null : flaw !== "never fences";
      if (lease && lease.epoch !== world.epoch && isFenced) {
        if (flaw !== "never tells") lease.onLost?.();
        if (flaw !== "tells twice") lease.onLost = null;
        throw new Error("lost");
      }
      if (flaw === "has 65,535 parameters" && rows.length > 65_535) throw new Error("too many parameters");
      if (flaw !== "is not atomic") JSON.stringify(rows);
      if (whole && flaw !== "merges saves") world.rows.clear();
      for (const row of rows) {
        const deletes = row.value === undefined || (flaw === "deletes nulls" && row.value === null && !whole);
        if (!deletes) world.rows.set(idOf(row), JSON.stringify(row));
        else if (flaw !== "never deletes") world.rows.delete(idOf(row));
      }
      world.revision = revision;
    }

    const store = {
      async load() {
        const snapshot = snapshotOfRows(Array.from(world.rows.values(), (text) => JSON.parse(text)));
        return world.revision === null ? null : { revision: world.revision, snapshot };
      },
      far: {
        loadNear: () => store.load(),
        readWorld: () => store.load(),
        read: async (key) =>
          Array.from(world.rows.values(), (text) => JSON.parse(text)).find(({ chunk }) =>
            flaw === "reads far chunks by prefix" ? `far:${key}`.startsWith(chunk || "none") : chunk === `far:${key}`,
          )?.value,
      },
      save: async ({ revision, snapshot }) => write(revision, [...rowsOfSnapshot(snapshot)], true),
      delete: async () => write(null, [], true),
      async commit({ baseRevision, revision, rows }) {
        const fits = flaw === "accepts gaps" ? baseRevision >= world.revision : baseRevision === world.revision;
        if (!fits && flaw !== "ignores the base") throw new Error("wrong base");
        if (flaw !== "skips a repeated revision" || revision > baseRevision) write(revision, rows, false);
      },
    };
    if (leaseMs === undefined) return store;
    return {
      ...store,
      async claim({ publicUrl, onLost }) {
        if (isLive()) return { ok: false, leaseMs, ownerUrl: flaw === "hides the owner" ? undefined : world.owner.url };
        if (flaw === "races") await null;
        const until = flaw === "never renews" ? performance.now() + leaseMs : Infinity;
        world.owner = lease = { epoch: ++world.epoch, url: publicUrl, onLost, until };
        return { ok: true, leaseMs };
      },
      async close() {
        if (flaw === "lets anyone release" || (world.owner === lease && flaw !== "never releases")) world.owner = null;
      },
      pause() {
        if (flaw !== "never expires") lease.until = performance.now() + leaseMs;
        return () => {};
      },
    };
  };
}
