// A process that serves the bank with the options in its argument, prints its port, and ends with its standard input.
import { sqlWorldPersistence } from "@jgengine/sql";
import pg from "pg";
import { createWorldGameServer, fileWorldPersistence, memoryWorldPersistence } from "../index.js";
import { bank } from "./bank.fixture.js";

const { folder, databaseUrl, leaseMs, ...options } = JSON.parse(process.argv[2]);
function createPersistence() {
  if (databaseUrl) return sqlWorldPersistence(new pg.Pool({ connectionString: databaseUrl }), { leaseMs });
  return folder ? fileWorldPersistence(folder) : memoryWorldPersistence();
}
const server = createWorldGameServer({
  resolveGame: () => ({ game: bank }),
  persistence: createPersistence(),
  allowAnonymous: true,
  port: 0,
  ...options,
});
await server.start();
console.log(server.port());
process.stdin.on("end", server.close).resume();
