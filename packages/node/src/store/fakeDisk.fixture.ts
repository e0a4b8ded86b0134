import { basename } from "node:path";
import { createClaimedStore } from "./createClaimedStore.js";

const SECTOR = 512;
const resized = (bytes, size) => Buffer.concat([bytes], size);

/** One folder in memory that tells synced from unsynced. `before(operation, path)` may watch, wait or throw. */
export function fakeDisk(files = {}) {
  const names = new Map(Object.entries(files).map(([name, bytes]) => [name, { bytes, synced: bytes }]));
  let syncedNames = new Map(names);
  let unsyncedChanges = [];
  const changeNames = (change) => {
    change(names);
    unsyncedChanges.push(change);
  };

  const disk = {
    before: (_operation, _path) => {},
    capacity: Infinity,
    files: () => Object.fromEntries([...names].map(([name, file]) => [name, file.bytes])),

    /** The files after a power cut. `keep` decides on each unsynced change of name, size and sector. */
    afterPowerCut(keep) {
      const left = new Map(syncedNames);
      for (const change of unsyncedChanges) if (keep("name")) change(left);
      const remains = ({ bytes, synced }) => {
        const result = resized(synced, (keep("size") ? bytes : synced).length);
        for (let at = 0; at < Math.min(bytes.length, result.length); at += SECTOR) {
          if (keep("sector")) bytes.copy(result, at, at, at + SECTOR);
        }
        return result;
      };
      return Object.fromEntries([...left].map(([name, file]) => [name, remains(file)]));
    },

    async read(path) {
      await disk.before("read", path);
      return names.get(basename(path))?.bytes ?? null;
    },
    readPart: async (path, start, end) => (await disk.read(path)).subarray(start, end),
    list: async () => [...names.keys()],
    async open(path, flags) {
      await disk.before("open", path);
      const file = names.get(basename(path)) ?? { bytes: Buffer.alloc(0), synced: Buffer.alloc(0) };
      if (!names.has(basename(path))) changeNames((folder) => folder.set(basename(path), file));
      if (flags === "w") file.bytes = Buffer.alloc(0);
      let dirty = [];
      return {
        async write(bytes, offset) {
          await disk.before("write", path);
          const free = disk.capacity - [...names.values()].reduce((sum, other) => sum + other.bytes.length, 0);
          const fits = bytes.subarray(0, Math.max(0, file.bytes.length - offset + free));
          file.bytes = resized(file.bytes, Math.max(file.bytes.length, offset + fits.length));
          file.bytes.set(fits, offset);
          dirty.push([offset, offset + fits.length]);
          if (fits.length < bytes.length) throw new Error("ENOSPC: no space left on device");
        },
        async truncate(size) {
          await disk.before("truncate", path);
          file.bytes = resized(file.bytes, size);
        },
        async sync() {
          // As on Linux, a failed sync forgets what was dirty.
          const ranges = dirty;
          dirty = [];
          await disk.before("sync", path);
          file.synced = resized(file.synced, file.bytes.length);
          for (const [start, end] of ranges) file.bytes.subarray(start, end).copy(file.synced, start);
        },
        async close() {},
      };
    },
    async rename(from, to) {
      await disk.before("rename", from);
      const file = names.get(basename(from));
      changeNames((folder) => folder.set(basename(to), file).delete(basename(from)));
    },
    async remove(path) {
      await disk.before("remove", path);
      changeNames((folder) => folder.delete(basename(path)));
    },
    async syncFolder(path) {
      await disk.before("syncFolder", path);
      syncedNames = new Map(names);
      unsyncedChanges = [];
    },
  };
  return disk;
}

let folders = 0;

/** A store of the file `world` on a fake disk. */
export function storeOn(disk, compactAtBytes = Infinity) {
  const claim = { path: `/disk${folders++}/world`, held: () => true, release: async () => {} };
  return createClaimedStore(async () => claim, { disk, compactAtBytes: () => compactAtBytes });
}

/** What a new store reads from these files. */
export async function loadFrom(files) {
  const store = storeOn(fakeDisk(files));
  return store.load().finally(store.close);
}
