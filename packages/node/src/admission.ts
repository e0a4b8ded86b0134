import type { IncomingHttpHeaders } from "node:http";

/** What is judged of the request that began a connection. */
export interface Caller {
  readonly socket: { readonly remoteAddress?: string };
  readonly headers: IncomingHttpHeaders;
}

/** Which pages may connect: these origins beside the server's own, those that a function accepts, or `"*"` for any. */
export type AllowedOrigins = "*" | readonly string[] | ((origin: string) => boolean);

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|cf-connecting-ip)$/;

/** Throws unless a server has been told how to know its players. */
export function checkIdentity({
  authenticate,
  allowAnonymous,
}: {
  authenticate?: unknown;
  allowAnonymous?: boolean;
}): void {
  if (typeof authenticate !== "function" && allowAnonymous !== true) {
    throw new TypeError(
      "A server must know who its players are. Give authenticate, such as guestAuth({ secretFile }), " +
        "or allowAnonymous: true to believe clients on this machine.",
    );
  }
}

/** Whether a request is from this machine. One that a local proxy passed on is not. */
export function isLocalRequest({ socket, headers }: Caller): boolean {
  return isLoopback(socket.remoteAddress ?? "") && !Object.keys(headers).some((name) => PROXY_HEADER.test(name));
}

/** Gives a test of whether the page that made a request may connect. A request from no page always may. */
export function originCheck(allowed: AllowedOrigins = [], anonymous: boolean): (request: Caller) => boolean {
  const isListed = listOf(allowed);
  return (request) => {
    const { origin, host = "" } = request.headers;
    if (origin === undefined || isListed(origin)) return true;
    if (!URL.canParse(origin)) return false;
    const page = new URL(origin);
    // A developer's page on one local port may reach their server on another.
    if (isLoopback(page.hostname) && isLocalRequest(request)) return true;
    // Any site can point its own name at 127.0.0.1, so a matching name proves nothing to an anonymous server.
    return !anonymous && page.host === host.toLowerCase();
  };
}

function listOf(allowed: AllowedOrigins): (origin: string) => boolean {
  if (allowed === "*") return () => true;
  if (typeof allowed === "function") {
    return (origin) => {
      const verdict: unknown = allowed(origin);
      if (!(verdict instanceof Promise)) return Boolean(verdict);
      verdict.catch(() => {});
      throw new TypeError("allowedOrigins gave a promise. It must answer at once, with true or false.");
    };
  }
  if (!Array.isArray(allowed)) throw new TypeError('allowedOrigins must be "*", a list of origins or a function.');
  const origins = allowed.map((entry: string) => {
    if (/^[a-z][\w+.-]*:\/\/[^/*]+\/?$/i.test(entry) && URL.canParse(entry))
      return `${new URL(entry).protocol}//${new URL(entry).host}`;
    throw new TypeError(`allowedOrigins has ${JSON.stringify(entry)}, which is not like "https://example.com".`);
  });
  return (origin) => origins.includes(origin);
}

/** Whether a host name or an address is that of this machine alone. */
export function isLoopback(address: string): boolean {
  return /^(localhost|\[?::1\]?|(::ffff:)?127\.\d+\.\d+\.\d+)$/i.test(address);
}
