import { createServer } from "node:http";
import { installShutdownHook } from "@jgengine/node";
import { createHost } from "./createHost.js";
import { open, servePage } from "./servePage.js";

try {
  const http = createServer();
  const host = createHost(http);
  http.on("request", (request, response) => host.handleRequest(request, response, () => servePage(request, response)));
  await host.start();
  installShutdownHook(() => host.close());
  await open(http);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
