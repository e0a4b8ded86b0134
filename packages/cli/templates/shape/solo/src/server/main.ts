import { createServer } from "node:http";
import { installShutdownHook } from "@jgengine/node";
import { open, servePage } from "./servePage.js";

try {
  const http = createServer(servePage);
  installShutdownHook(() => http.close());
  await open(http);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
