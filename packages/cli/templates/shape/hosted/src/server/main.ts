import { installShutdownHook } from "@jgengine/node";
import { createHost } from "./createHost.js";
import { createPageServer, open } from "./servePage.js";

try {
  const http = createPageServer();
  const host = createHost(http);
  await host.start();
  installShutdownHook(() => host.close());
  await open(http);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
