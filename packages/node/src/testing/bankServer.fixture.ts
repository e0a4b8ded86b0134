// A process that serves the bank with the options in its argument, prints its port, and ends with its standard input.
import { createWorldGameServer, fileWorldPersistence, memoryWorldPersistence } from "../index.js";
import { bank } from "./bank.fixture.js";

const { folder, ...options } = JSON.parse(process.argv[2]);
const server = createWorldGameServer({
  resolveGame: () => ({ game: bank }),
  persistence: folder ? fileWorldPersistence(folder) : memoryWorldPersistence(),
  allowAnonymous: true,
  port: 0,
  ...options,
});
await server.start();
console.log(server.port());
process.stdin.on("end", server.close).resume();
