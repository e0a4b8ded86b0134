import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { fileURLToPath } from "node:url";
import type { GameDefinition } from "@jgengine/core";
import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { createWorldGameServer, guestAuth, serveEscapedFiles } from "@jgengine/node";
import sirv from "sirv";
import { openStorage } from "./openStorage.js";
import type { Settings } from "./readSettings.js";

const EVERY_ADDRESS = ["0.0.0.0", "::"];

/** A live game or a command runtime, and its page. */
export type Example = ({ readonly game: GameDefinition } | { readonly runtime: GameRuntime }) & {
  /** The built page. */
  readonly pageFolder: URL;
  readonly spectators?: boolean;
};

export interface RunningServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the page, the one world and its health checks on one port. It resolves once both can be reached. */
export async function startServer(example: Example, settings: Settings): Promise<RunningServer> {
  const { host, publicUrl, allowedOrigins, monitorToken } = settings;
  const { pageFolder, spectators } = example;
  const hosted = "game" in example ? { game: example.game } : { runtime: example.runtime };
  const id = "game" in example ? example.game.name : example.runtime.gameId;
  const storage = await openStorage(id, settings);

  const servePage = serveFolder(pageFolder);
  const http = createServer();
  const worlds = createWorldGameServer({
    server: http,
    path: "/ws",
    publicUrl,
    allowedOrigins,
    spectators,
    monitorToken,
    persistence: storage.persistence,
    authenticate: guestAuth(storage.guests),
    resolveGame: (gameId, serverId) => (gameId === id && serverId === id ? hosted : null),
  });
  http.on("request", (request, response) =>
    worlds.handleRequest(request, response, () => servePage(request, response)),
  );
  await worlds.start();
  await listen(http, settings);

  return {
    url: urlOf(http, host),
    async close() {
      await worlds.close();
      http.close().closeAllConnections();
      await storage.close();
    },
  };
}

/** Serves only the page, for a game that is played in it. */
export async function startPageServer(pageFolder: URL, settings: Settings): Promise<RunningServer> {
  const http = createServer(serveFolder(pageFolder));
  await listen(http, settings);
  return { url: urlOf(http, settings.host), close: async () => http.close().closeAllConnections() };
}

function serveFolder(url: URL): RequestListener {
  const folder = fileURLToPath(url);
  const [serveEscaped, serveOthers] = [serveEscapedFiles(folder), sirv(folder, { etag: true, maxAge: 0 })];
  return (request, response) => serveEscaped(request, response, () => serveOthers(request, response));
}

function urlOf(http: Server, host: string): string {
  const shownHost = EVERY_ADDRESS.includes(host) ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  return `http://${shownHost}:${(http.address() as AddressInfo).port}`;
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
