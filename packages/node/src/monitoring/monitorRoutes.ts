import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { ErrorReporter } from "@jgengine/core";
import type { Readiness } from "./readiness.js";
import { CONTENT_SECURITY_POLICY } from "./statusAssets.js";

/** Answers a request that is its own, and leaves any other to `next`, or gives it a 404. It is Express middleware. */
export type RequestHandler = (request: IncomingMessage, response: ServerResponse, next?: () => void) => void;

/** What the routes serve. */
export interface MonitorPages {
  readiness(): Promise<Readiness>;
  metrics(): Promise<string>;
  status(): Promise<string>;
  readonly onError: ErrorReporter;
}

type Answer = readonly [status: number, type: string, body: string, headers?: OutgoingHttpHeaders];
type Route = (request: IncomingMessage) => Promise<Answer>;

const TEXT = "text/plain; charset=utf-8";
const UNAUTHORIZED: Answer = [
  401,
  TEXT,
  "Give the server's monitorToken as a bearer token, or as the password with any user name.\n",
  { "www-authenticate": 'Basic realm="JGengine", charset="UTF-8"' },
];

/** Serves `/healthz` and `/readyz` to anyone and, if there is a token, `/metrics` and `/status` to those who have it. */
export function monitorRoutes(pages: MonitorPages, token: string | undefined): RequestHandler {
  const verdict = (outcome: Readiness): Answer => [outcome.ok ? 200 : 503, "application/json", JSON.stringify(outcome)];
  const routes = new Map<string, Route>([
    ["/healthz", async () => verdict({ ok: true })],
    ["/readyz", async () => verdict(await pages.readiness())],
  ]);
  if (token !== undefined) {
    const hasToken = tokenCheck(token);
    const guarded = (type: string, body: () => Promise<string>): Route => {
      return async (request) => (hasToken(request) ? [200, type, await body()] : UNAUTHORIZED);
    };
    routes.set("/metrics", guarded("text/plain; version=0.0.4; charset=utf-8", pages.metrics));
    routes.set("/status", guarded("text/html; charset=utf-8", pages.status));
  }

  return (request, response, next = () => send(response, [404, TEXT, "Not found.\n"])) => {
    const route = routes.get(request.url?.split("?", 1)[0].replace(/\/$/, "") ?? "");
    if (!route || (request.method !== "GET" && request.method !== "HEAD")) return next();
    route(request)
      .then((answer) => send(response, answer))
      .catch((error) => {
        send(response, [500, TEXT, "The server's log has the cause.\n"]);
        pages.onError(error, "a monitoring request");
      });
  };
}

function send(response: ServerResponse, [status, type, body, headers]: Answer): void {
  // Another listener of the same server may have answered meanwhile.
  if (response.headersSent) return;
  response.writeHead(status, {
    "content-type": type,
    "cache-control": "no-store",
    "content-security-policy": CONTENT_SECURITY_POLICY,
    "x-content-type-options": "nosniff",
    ...headers,
  });
  response.end(body);
}

function tokenCheck(token: string): (request: IncomingMessage) => boolean {
  if (typeof token !== "string" || !/^[!-~]{16,}$/.test(token)) {
    throw new TypeError(
      "monitorToken must be at least 16 ASCII characters with no space. Leave it out to turn it off.",
    );
  }
  const digestOf = (text: string): Buffer => createHash("sha256").update(text).digest();
  const expected = digestOf(token);
  return ({ headers }) => {
    const [, scheme = "", value = ""] = /^(bearer|basic) +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
    const given = /basic/i.test(scheme) ? String(Buffer.from(value, "base64")).replace(/^[^:]*:/, "") : value;
    return timingSafeEqual(digestOf(given), expected);
  };
}
