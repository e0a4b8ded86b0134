import { installShutdownHook } from "@jgengine/node";
import { createPageServer, open } from "./servePage.js";

try {
  const http = createPageServer();
  installShutdownHook(() => http.close());
  await open(http);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
