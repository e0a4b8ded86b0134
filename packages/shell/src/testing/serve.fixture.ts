import { onTestFinished } from "bun:test";
import { createWorldGameServer, guestAuth, memoryWorldPersistence } from "@jgengine/node";
import { game } from "./game.fixture.js";
import { openPage, waitForPixels } from "./pages.fixture.js";

const HTML = `<body style="margin:0"><div id="game" style="height:100vh"></div><script type="module" src="/app.js"></script>`;
export const isHero = ([r, g, b]) => r > 240 && g < 20 && b > 240;
export const showsHero = (page) => waitForPixels(page, isHero, 0.005, 0.2);

/** Serves the test page on React's development build, where StrictMode runs effects twice. */
export async function serveApp(browser, app = "app") {
  const args = ["build", `${import.meta.dir}/${app}.fixture`, "--define", 'process.env.NODE_ENV="development"'];
  const script = await new Response(Bun.spawn([process.execPath, ...args]).stdout).text();
  const respond = (body, type) => new Response(body, { headers: { "content-type": type } });
  const fetch = ({ url }) =>
    url.endsWith("/app.js") ? respond(script, "text/javascript") : respond(HTML, "text/html");
  const http = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
  onTestFinished(() => http.stop(true));
  const context = await browser.newContext({ viewport: { width: 320, height: 240 } });
  const errors = [];
  return {
    errors,
    context,
    url: `${http.url}`,
    open: (query = "") => openPage(context, `${http.url}${query}`, errors),
  };
}

export async function serveWorld(secret, port = 0, hosted = game, persistence = memoryWorldPersistence()) {
  const server = createWorldGameServer({
    port,
    persistence,
    spectators: true,
    authenticate: guestAuth({ secret }),
    resolveGame: () => ({ game: hosted }),
  });
  onTestFinished(() => server.close());
  await server.start();
  return server;
}
