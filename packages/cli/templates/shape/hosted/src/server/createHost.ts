import type { Server } from "node:http";
import { join } from "node:path";
import { createWorldGameServer, fileWorldPersistence, guestAuth, type WorldGameServer } from "@jgengine/node";
import { game } from "../rules/game.js";

/** Hosts one shared world on an HTTP server: the page's own under `npm start`, and Vite's under `npm run dev`. */
export function createHost(http: Server): WorldGameServer {
  const dataDir = process.env.DATA_DIR || "data";
  return createWorldGameServer({
    server: http,
    path: "/ws",
    resolveGame: (gameId, serverId) => (gameId === game.name && serverId === game.name ? { game } : null),
    persistence: fileWorldPersistence(dataDir),
    authenticate: guestAuth({ secretFile: join(dataDir, "guest-secret") }),
    monitorToken: process.env.MONITOR_TOKEN || undefined,
  });
}
