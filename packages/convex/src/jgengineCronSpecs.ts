import { checkNumber, checkOptions, checkWhole } from "@jgengine/core/internal";
import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { JG_RUNTIME_TICK_MS } from "./rooms/roomHost.js";

/** One job for `crons.interval`. Its function is `internal[module][functionKey]`, and takes no arguments. */
export type JgCronSpec = { name: string; intervalSeconds: number } & (
  | { module: "runtime"; functionKey: "tickActiveServers" | "flushDirtyServers" }
  | { module: "presence"; functionKey: "reapIdlePresence" }
  | { module: "chat"; functionKey: "pruneChatMessages" }
  | { module: "clientErrors"; functionKey: "pruneClientErrors" | "pruneRateLimits" }
);

type FunctionKey = JgCronSpec["functionKey"];

/**
 * The engine's scheduled jobs. There is a tick only if one of `runtimes` has `onTick`. Each run is a billed call, even
 * with nobody online. Leave out those of a `module` that you do not have.
 * @capability Schedule ticks and sweeps on Convex
 */
export function jgengineCronSpecs(
  options: {
    runtimes?: readonly GameRuntime[];
    /** That of `createGameServerFunctions`. */
    tickMs?: number;
    /** In place of the defaults, in whole seconds. */
    intervalSeconds?: Partial<Record<FunctionKey, number>>;
  } = {},
): JgCronSpec[] {
  checkOptions("jgengineCronSpecs", options, ["runtimes", "tickMs", "intervalSeconds"]);
  const { runtimes = [], tickMs = JG_RUNTIME_TICK_MS, intervalSeconds = {} } = options;
  const tickSeconds = Math.max(1, Math.floor(checkNumber("tickMs", tickMs, 1) / 1000));
  const specs: JgCronSpec[] = [
    { name: "jg tick worlds", module: "runtime", functionKey: "tickActiveServers", intervalSeconds: tickSeconds },
    { name: "jg sweep worlds", module: "runtime", functionKey: "flushDirtyServers", intervalSeconds: 60 },
    { name: "jg reap presence", module: "presence", functionKey: "reapIdlePresence", intervalSeconds: 60 },
    { name: "jg prune chat", module: "chat", functionKey: "pruneChatMessages", intervalSeconds: 3600 },
    { name: "jg prune errors", module: "clientErrors", functionKey: "pruneClientErrors", intervalSeconds: 3600 },
    { name: "jg prune limits", module: "clientErrors", functionKey: "pruneRateLimits", intervalSeconds: 3600 },
  ];
  checkOptions(
    "intervalSeconds",
    intervalSeconds,
    specs.map((spec) => spec.functionKey),
  );
  const hasTick = runtimes.some((runtime) => runtime.hasTick);
  return specs
    .filter((spec) => hasTick || spec.functionKey !== "tickActiveServers")
    .map((spec) => {
      const seconds = intervalSeconds[spec.functionKey] ?? spec.intervalSeconds;
      return { ...spec, intervalSeconds: checkWhole(`intervalSeconds.${spec.functionKey}`, seconds, 1) };
    });
}
