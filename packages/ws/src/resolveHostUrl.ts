import type { Outcome } from "@jgengine/core";
import { refuse } from "@jgengine/core/internal";
import { adapterOf, type MultiplayerConfig } from "@jgengine/core/runtime/adapter";

/**
 * The address that a game's `multiplayer` leads to: its host's, or for `p2p` its signalling endpoint's. It is an
 * `http:` or `https:` one for `socketIo`, and otherwise `ws:` or `wss:`. `pageUrl` defaults to this page's, and is
 * needed for `lan`, `p2p` and a `url` that is a path. It is refused as `no-url` or `bad-url`.
 * @capability Find the address that a game's multiplayer leads to
 */
export function resolveHostUrl(
  multiplayer: MultiplayerConfig | undefined,
  pageUrl: string | undefined = globalThis.location?.href,
): Outcome<{ url: string }> {
  const adapter = adapterOf(multiplayer);
  const page = pageUrl !== undefined && /^https?:/i.test(pageUrl) ? parse(pageUrl) : undefined;
  if (adapter?.kind === "lan" || adapter?.kind === "p2p") {
    if (!page) return refuse("no-url", `${adapter.kind}() needs a page that was served over HTTP, to find its server.`);
    const { port = page.port, path = "/ws" } = adapter.kind === "lan" ? adapter : { path: "/signal" };
    return locate(`${page.protocol}//${page.hostname}:${port}${path}`, "ws", page);
  }
  if (adapter?.kind !== "ws" && adapter?.kind !== "socketio") {
    return refuse("no-url", `${adapter?.kind ?? "offline"}() is not reached by an address.`);
  }
  if (adapter.url === undefined) return refuse("no-url", "The game's multiplayer has no url.");
  return locate(adapter.url.trim(), adapter.kind === "ws" ? "ws" : "http", page);
}

function locate(given: string, scheme: "ws" | "http", page: URL | undefined): Outcome<{ url: string }> {
  const isPath = given.startsWith("/");
  if (isPath && !page) return refuse("no-url", `The url ${given} needs a page that was served over HTTP.`);
  // Without this, "example.com/ws" would be taken for a folder beside the page.
  const url = isPath || /^(ws|http)s?:\/\//i.test(given) ? parse(given, page) : undefined;
  if (!url)
    return refuse("bad-url", `A url is like "${scheme}s://example.com" or "/ws", unlike ${JSON.stringify(given)}.`);
  const isSecure = url.protocol === "wss:" || url.protocol === "https:";
  return { ok: true, url: `${scheme}${isSecure ? "s" : ""}://${url.host}${url.pathname}${url.search}` };
}

function parse(url: string, base?: URL): URL | undefined {
  return URL.canParse(url, base) ? new URL(url, base) : undefined;
}
