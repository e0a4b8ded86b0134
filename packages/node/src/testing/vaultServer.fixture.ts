// A process that serves the vault from a folder or a database, and prints a line once it listens.
import { sqlPersistence } from "@jgengine/sql";
import { createGameHost } from "@jgengine/ws";
import pg from "pg";
import { createGameWsServer, filePersistence } from "../index.js";
import { vault } from "./vault.fixture.js";

const { folder, databaseUrl, leaseMs, port } = JSON.parse(process.argv[2]);
const persistence = folder
  ? filePersistence(folder)
  : sqlPersistence(new pg.Pool({ connectionString: databaseUrl }), Date.now, { leaseMs });
const onError = (error, source) => source.startsWith("the lease") || console.error(source, error);
const host = createGameHost({ runtimes: [vault], persistence, publicUrl: `ws://127.0.0.1:${port}`, onError });
await createGameWsServer({ host, port, allowAnonymous: true }).start();
console.log("listening");
process.stdin.on("end", () => process.exit()).resume();
