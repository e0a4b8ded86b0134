import { type BackendOptions, createWsBackend as createOn, type Scheduler, type WsBackend } from "@jgengine/core/host";
import { checkOptions, LINK_OPTIONS } from "@jgengine/core/internal";
import { type SocketOptions, socketPlatform } from "../socket/socketPlatform.js";

export type { GameRuntimeFeeds, GameRuntimeTransport, WsBackend } from "@jgengine/core/host";
export type { PresenceSync as WsPresenceSync, WsChatSync } from "@jgengine/core/multiplayer";

/** How a backend reaches its host. */
export interface WsBackendOptions extends BackendOptions, SocketOptions {
  /** With the two below, a `scheduler` in parts. Milliseconds on a clock that should not jump. */
  readonly now?: () => number;
  readonly setTimeoutFn?: typeof setTimeout;
  readonly clearTimeoutFn?: typeof clearTimeout;
}

const CLOCK_OPTIONS = ["now", "setTimeoutFn", "clearTimeoutFn"] as const;

/** Connects to a host, and keeps reconnecting until it is closed. */
export function createWsBackend(options: WsBackendOptions): WsBackend {
  checkOptions("createWsBackend", options, [...LINK_OPTIONS, "poseTuning", "webSocketFactory", ...CLOCK_OPTIONS]);
  const platform = socketPlatform(options);
  return createOn(platform, { ...options, scheduler: schedulerOf(options, platform.scheduler) });
}

function schedulerOf(options: WsBackendOptions, real: Scheduler): Scheduler {
  const given = CLOCK_OPTIONS.filter((name) => options[name] !== undefined);
  if (given.length === 0) return options.scheduler ?? real;
  if (options.scheduler) throw new TypeError(`Give scheduler or ${given[0]}, not both.`);
  const wrong = given.find((name) => typeof options[name] !== "function");
  if (wrong) throw new TypeError(`${wrong} must be a function.`);
  const { now = real.now, setTimeoutFn = setTimeout, clearTimeoutFn = clearTimeout } = options;
  return {
    now,
    after(delayMs, run) {
      // The two functions may belong to different clocks.
      let isCancelled = false;
      const timer = setTimeoutFn(() => isCancelled || run(), delayMs);
      return () => {
        isCancelled = true;
        clearTimeoutFn(timer);
      };
    },
  };
}
