import type { IncomingMessage, Server } from "node:http";
import { resolve } from "node:path";
import type { Duplex } from "node:stream";
import { createQueue, messageOf } from "@jgengine/core/internal";
import { createServerModuleRunner, normalizePath, type Plugin, type ViteDevServer } from "vite";

export { publicFiles } from "./publicFiles.js";

interface Host {
  start(): Promise<void>;
  close(): Promise<void>;
}

/**
 * A Vite plugin that hosts a game on the dev server's own port, and loads it again whenever its rules change. `entry` is
 * a module, relative to Vite's root, that exports `createHost(http)`, which gives a `createWorldGameServer` on that HTTP
 * server. With `persistence`, the world and its players carry over. Rules that do not load leave the last ones running.
 * @capability Reload changed rules in development
 * @capability Host a game on Vite's dev server, and reload its rules
 */
export function devHost(entry: string): Plugin {
  let hosting: Hosting | undefined;
  return {
    name: "jgengine:dev-host",
    configureServer(vite) {
      // Vitest reads the same config, and has no HTTP server.
      if (!vite.httpServer) return;
      hosting = createHosting(vite, normalizePath(resolve(vite.config.root, entry)));
      // When Vite restarts, the server before this one holds the saves until this one listens.
      vite.httpServer.once("listening", () => hosting?.reload().catch(() => {}));
    },
    // The page reloads once this resolves, and so meets the new host. If it rejects, the page shows why and plays on.
    async hotUpdate({ file }) {
      if (!hosting?.dependsOn(file)) return undefined;
      if (this.environment.name === "client") await hosting.reload();
      // The server's modules have just been loaded afresh, so Vite has nothing to do for them.
      return this.environment.name === "ssr" ? [] : undefined;
    },
    closeBundle: () => hosting?.close(),
  };
}

interface Hosting {
  dependsOn(file: string): boolean;
  reload(): Promise<void>;
  close(): Promise<void>;
}

function createHosting(vite: ViteDevServer, entry: string): Hosting {
  const http = vite.httpServer as Server;
  const { ssr } = vite.environments;
  const runner = createServerModuleRunner(ssr, { hmr: false });
  let host: Host | undefined;
  let hasFailed = false;
  const inTurn = createQueue();

  // Vite leaves a socket that nobody takes open. Closing it has its client try again at once.
  http.prependListener("upgrade", (request: IncomingMessage, stream: Duplex) => {
    if (!host && !request.headers["sec-websocket-protocol"]?.startsWith("vite-")) stream.destroy();
  });

  async function stop(): Promise<void> {
    const stopping = host;
    host = undefined;
    await stopping?.close();
  }

  async function reload(): Promise<void> {
    const verb = host ? "Reloaded" : "Loaded";
    try {
      runner.clearCache();
      const { createHost } = await runner.import<{ createHost?: (http: Server) => Host }>(entry);
      if (typeof createHost !== "function") throw new Error(`${entry} must export createHost(http).`);
      await stop();
      const next = createHost(http);
      await next.start();
      host = next;
      hasFailed = false;
      vite.config.logger.info(`${verb} the rules`, { timestamp: true });
    } catch (error) {
      hasFailed = true;
      const outcome = host ? "The last rules still run" : "The game is not hosted";
      vite.config.logger.error(`${outcome}: ${messageOf(error)}`, { timestamp: true });
      throw error;
    }
  }

  return {
    // After a failure, the cure may be a module that has never been loaded.
    dependsOn: (file) => ssr.moduleGraph.getModulesByFile(file) !== undefined || (hasFailed && /\.[jt]s$/.test(file)),
    reload: () => inTurn(reload),
    close: () => inTurn(stop),
  };
}
