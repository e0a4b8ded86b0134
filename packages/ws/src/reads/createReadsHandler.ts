import type { ErrorReporter, Outcome } from "@jgengine/core";
import type { CommandRateLimit, HostRouterAuthenticate } from "@jgengine/core/host";
import {
  checkOptions,
  checkRateLimit,
  createConsoleReporter,
  identify,
  KeyedRateWindow,
  refuse,
} from "@jgengine/core/internal";
import { BadQuery, ReadQuery } from "./readQuery.js";
import { READ_ROUTES, type ReadSources } from "./readRoutes.js";

/** What a reads handler reads, and for whom. */
export interface ReadsHandlerOptions extends ReadSources {
  /** The server's own. It is given the bearer token, and no `userId`. Without it, only public reads are served. */
  readonly authenticate?: HostRouterAuthenticate;
  /** For each caller. Defaults to 1,000 in 10 s. */
  readonly rateLimit?: CommandRateLimit;
  /** Whom a request counts against, such as the address in your proxy's header. By default all share one limit. */
  readonly callerOf?: (request: Request) => string | null | undefined;
  /** Hears when a hook or a store fails. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

const MAX_CALLERS = 10_000;
const STATUSES: Readonly<Record<string, number>> = {
  "bad-request": 400,
  unauthorized: 401,
  "not-a-member": 403,
  "not-found": 404,
  "unknown-game": 404,
  "method-not-allowed": 405,
  "rate-limited": 429,
};

/**
 * Answers reads over HTTP, in any framework of the Fetch API: `rooms` and `leaderboard` for anyone, and for a signed-in
 * user their own `profile`, `server`, `player` and `server-leaderboard`. The last segment of the path picks one, so it
 * can be mounted anywhere. It never rejects.
 * @capability Show rooms, leaderboards or a profile on a page that has no socket
 */
export function createReadsHandler(options: ReadsHandlerOptions): (request: Request) => Promise<Response> {
  checkOptions("createReadsHandler", options, ["host", "records", "authenticate", "rateLimit", "callerOf", "onError"]);
  const { host, records, authenticate, callerOf, onError = createConsoleReporter() } = options;
  if (typeof host?.browse !== "function" || typeof records?.loadProfile !== "function") {
    throw new TypeError("createReadsHandler needs a host, and the records that it keeps.");
  }
  const rateLimit = checkRateLimit("rateLimit", options.rateLimit ?? { count: 1000, perMs: 10_000 });
  const callers = new KeyedRateWindow(rateLimit, MAX_CALLERS);

  async function read(request: Request): Promise<Outcome<object>> {
    if (request.method !== "GET" && request.method !== "HEAD") return refuse("method-not-allowed");
    const caller = String(callerOf?.(request) ?? "").slice(0, 256);
    if (!callers.allow(caller, performance.now())) return refuse("rate-limited");
    const { pathname, searchParams } = new URL(request.url);
    const name = pathname.split("/").filter(Boolean).at(-1) ?? "";
    if (!Object.hasOwn(READ_ROUTES, name))
      return refuse("not-found", `Ask for ${Object.keys(READ_ROUTES).join(", ")}.`);
    const route = READ_ROUTES[name];
    const query = new ReadQuery(searchParams, route.parameters);
    if ("forAnyone" in route) return route.forAnyone(options, query);
    const token = /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    if (!authenticate) return refuse("unauthorized", "This handler has no authenticate.");
    if (token === undefined) return refuse("unauthorized", "Send the header Authorization: Bearer <token>.");
    const identity = await identify({ authenticate }, {}, { token });
    return identity.ok ? route.forUser(options, query, identity.userId) : identity;
  }

  return async (request) => {
    const outcome = await read(request).catch((error) => {
      if (error instanceof BadQuery) return refuse("bad-request", error.message);
      onError(error, "a read");
      return refuse("unavailable", "The server could not read this. Its log has the cause.");
    });
    const status = outcome.ok ? 200 : (STATUSES[outcome.reason] ?? 503);
    const headers = {
      "content-type": "application/json",
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      ...(status === 401 && { "www-authenticate": "Bearer" }),
      ...(status === 405 && { allow: "GET, HEAD" }),
      ...(status === 429 && { "retry-after": String(Math.ceil(rateLimit.perMs / 1000)) }),
    };
    return new Response(request.method === "HEAD" ? null : JSON.stringify(outcome), { status, headers });
  };
}
