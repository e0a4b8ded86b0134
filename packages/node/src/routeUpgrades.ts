import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";

type UpgradeListener = (request: IncomingMessage, stream: Duplex, head: Buffer) => void;

/** The path of each listener that `routeUpgrades` made. */
const paths = new WeakMap<object, string>();

/**
 * Gives `handle` the WebSocket requests for `path`, or without one, those for any path that no other of these
 * listeners names, until the function that it gives is called. A request that no listener of the server can want gets
 * a 404, or its socket would stay open for ever.
 */
export function routeUpgrades(http: Server, path: string | undefined, handle: UpgradeListener): () => void {
  const listener: UpgradeListener = (request, stream, head) => {
    // Node takes its own error listener off a socket that asks to upgrade, and a reset would then end the process.
    stream.on("error", () => stream.destroy());
    const asked = request.url?.split("?")[0];
    const listeners = http.listeners("upgrade");
    const isNamed = listeners.some((other) => paths.get(other) === asked);
    if (path === undefined ? !isNamed : path === asked) return handle(request, stream, head);
    const mayBeWanted = isNamed || listeners.some((other) => !paths.has(other));
    if (!mayBeWanted && listeners[0] === listener) refuseUpgrade(stream, 404);
  };
  if (path !== undefined) paths.set(listener, path);
  http.on("upgrade", listener);
  return () => void http.off("upgrade", listener);
}

/** Answers a WebSocket request with an HTTP status, and closes its socket. */
export function refuseUpgrade(stream: Duplex, status: number): void {
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
}
