// A process that opens a path when told to, and reports. Only its standard input keeps it alive.
import { once } from "node:events";
import { fileWorldPersistence } from "./fileWorldPersistence.js";
import { fileWorldStore } from "./fileWorldStore.js";

const [role, path] = process.argv.slice(2);

async function countForever() {
  const store = fileWorldStore(path);
  let revision = (await store.load())?.revision;
  if (revision === undefined) {
    revision = 0;
    await store.save({ revision, snapshot: {} });
  }
  for (;;) {
    // The padding brings on a compaction every few commits.
    const values = { count: revision + 1, padding: "x".repeat(100_000) };
    const rows = Object.entries(values).map(([key, value]) => ({ table: "store", key, chunk: "", value }));
    await store.commit({ baseRevision: revision, revision: ++revision, rows });
    console.log(revision);
  }
}

if (role === "count") await countForever();
console.log("ready");
await once(process.stdin, "data");
await (role === "folder" ? fileWorldPersistence(path).open() : fileWorldStore(path).load()).then(
  () => console.log("owner"),
  (error) => console.log(error.message),
);
