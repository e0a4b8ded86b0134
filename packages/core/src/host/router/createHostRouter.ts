import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { createConsoleReporter } from "../../base/errors.js";
import { MAX_DELAY_MS } from "../../base/scheduler.js";
import type { Platform } from "../platform.js";
import { DEFAULT_MAX_PAYLOAD_BYTES } from "../protocol/messageLimits.js";
import { checkRateLimit } from "../rateWindow.js";
import { RouterConnection, type RouterSettings } from "./routerConnection.js";
import { DEFAULT_COMMAND_LIMITS, type HostRouter, type HostRouterOptions } from "./routerTypes.js";

/** The keys of `HostRouterOptions`. */
export const ROUTER_OPTIONS: readonly (keyof HostRouterOptions)[] = [
  "host",
  "authenticate",
  "allowAnonymous",
  "authorize",
  "validate",
  "limits",
  "graceMs",
  "maxPayloadBytes",
  "onError",
  "onRefusal",
  "scheduler",
];

/** `createHostRouter` of `@jgengine/ws`, on any platform. */
export function createHostRouter(platform: Platform, options: HostRouterOptions): HostRouter {
  checkOptions("createHostRouter", options, ROUTER_OPTIONS);
  if (options.authenticate && options.allowAnonymous) {
    throw new TypeError("Give authenticate or allowAnonymous, not both: the second would let anyone pass as any user.");
  }
  checkOptions("limits", options.limits ?? {}, Object.keys(DEFAULT_COMMAND_LIMITS));
  for (const name of ["authorize", "validate"] as const) {
    if (options[name] !== undefined && typeof options[name] !== "function")
      throw new TypeError(`${name} must be a function.`);
  }
  checkNumber("graceMs", options.graceMs ?? 0, 0, MAX_DELAY_MS);
  const limit = (name: keyof RouterSettings["limits"]): RouterSettings["limits"]["join"] =>
    checkRateLimit(`limits.${name}`, options.limits?.[name] ?? DEFAULT_COMMAND_LIMITS[name]);
  const { scheduler = platform.scheduler } = options;
  const wallOffsetMs = platform.wallClock() - scheduler.now();
  const now = (): number => wallOffsetMs + scheduler.now();
  const settings: RouterSettings = {
    ...options,
    limits: {
      runCommand: limit("runCommand"),
      join: limit("join"),
      subscribe: limit("subscribe"),
      browse: limit("browse"),
      pose: limit("pose"),
      voice: limit("voice"),
      message: limit("message"),
    },
    maxPayloadBytes: checkNumber("maxPayloadBytes", options.maxPayloadBytes ?? DEFAULT_MAX_PAYLOAD_BYTES, 1, 1 << 28),
    onError: options.onError ?? createConsoleReporter(),
    scheduler,
    serverNow: now,
  };
  const connections = new Set<RouterConnection>();
  let closed = false;
  return {
    connect(transport) {
      const connection: RouterConnection = new RouterConnection(settings, transport, () =>
        connections.delete(connection),
      );
      connections.add(connection);
      if (closed) connection.end("server-closing");
      return { handleRaw: (data) => connection.receive(data), close: () => connection.dispose() };
    },
    now,
    rewind(request) {
      checkOptions("rewind", request, ["serverId", "atMs", "gameId"]);
      const { atMs, ...world } = request;
      return options.host.rewind({ ...world, agoMs: now() - checkNumber("rewind: atMs", atMs) });
    },
    close() {
      closed = true;
      for (const connection of connections) connection.end("server-closing");
    },
  };
}
