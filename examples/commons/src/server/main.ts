import { installShutdownHook } from "@jgengine/node";
import { readSettings } from "./readSettings.js";
import { startServer } from "./startServer.js";

try {
  const server = await startServer(readSettings(process.env));
  installShutdownHook(server.close);
  console.log(`Commons is ready at ${server.url}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
