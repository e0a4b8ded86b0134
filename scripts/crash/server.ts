// The process that gets killed. It takes its settings as JSON, prints a line when it listens, and ends with its input.
import { createWorldGameServer, fileWorldPersistence } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import pg from "pg";
import { bank } from "./bank.js";
import { withFlaw } from "./flaws.js";
import type { HostSettings } from "./hostProcess.js";

const { port, store, flaw, storeTimeoutMs }: HostSettings = JSON.parse(process.env.HOST_SETTINGS ?? "");
const persistence =
  "folder" in store
    ? fileWorldPersistence(store.folder)
    : sqlWorldPersistence(new pg.Pool({ connectionString: store.databaseUrl }), { leaseMs: store.leaseMs });
const unlimited = { count: 100_000, perMs: 1000 };
await createWorldGameServer({
  resolveGame: () => ({ game: bank }),
  persistence: flaw ? withFlaw(persistence, flaw) : persistence,
  allowAnonymous: true,
  port,
  publicUrl: `ws://127.0.0.1:${port}`,
  storeTimeoutMs,
  limits: { runCommand: unlimited },
}).start();
console.log("listening");
process.stdin.on("end", () => process.exit()).resume();
