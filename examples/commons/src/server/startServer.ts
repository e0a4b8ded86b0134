import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { createWorldGameServer, fileWorldPersistence, guestAuth } from "@jgengine/node";
import sirv from "sirv";
import { game } from "../rules/game.js";
import type { Settings } from "./readSettings.js";

const PAGE_FOLDER = fileURLToPath(new URL("../page", import.meta.url));
const EVERY_ADDRESS = ["0.0.0.0", "::"];

export interface RunningServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the page and the one world on one port. It resolves once both can be reached. */
export async function startServer(settings: Settings): Promise<RunningServer> {
  const { host, dataDir } = settings;
  const persistence = fileWorldPersistence(dataDir);
  await checkSave(persistence);

  const http = createServer(sirv(PAGE_FOLDER, { etag: true, maxAge: 0 }));
  const worlds = createWorldGameServer({
    server: http,
    path: "/ws",
    persistence,
    authenticate: guestAuth({ secretFile: join(dataDir, "guest-secret") }),
    resolveGame: (gameId, serverId) => (gameId === game.name && serverId === game.name ? { game } : null),
  });
  await worlds.start();
  await listen(http, settings);

  const shownHost = EVERY_ADDRESS.includes(host) ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${worlds.port()}`,
    async close() {
      await worlds.close();
      http.close().closeAllConnections();
    },
  };
}

/** A world is loaded on its first join, which is too late to tell whoever started the server that it cannot be. */
async function checkSave(persistence: WorldPersistence): Promise<void> {
  const store = persistence.store({ gameId: game.name, serverId: game.name });
  await store.load();
  await store.close?.();
}

async function listen(http: Server, { port, host }: Settings): Promise<void> {
  try {
    await once(http.listen(port, host), "listening");
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why =
      code === "EADDRINUSE" ? "it is already in use. Stop what is using it, or set PORT to another." : message;
    throw new Error(`Cannot listen on port ${port} of ${host}: ${why}`, { cause });
  }
}
