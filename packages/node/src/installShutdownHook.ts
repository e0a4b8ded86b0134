import { constants } from "node:os";
import { checkNumber, checkOptions, MAX_DELAY_MS } from "@jgengine/core/internal";
import { inTime } from "./inTime.js";

const UNCATCHABLE = ["SIGKILL", "SIGSTOP"];

/** Configures `installShutdownHook`. */
export interface InstallShutdownHookOptions {
  /** The signals that start the shutdown. `SIGINT` and `SIGTERM` by default. */
  signals?: readonly NodeJS.Signals[];
  /** How long the shutdown may take before it counts as failed. 10,000 by default. */
  timeoutMs?: number;
  /** Called once, with 0 after a clean shutdown and 1 otherwise. `process.exit` by default. */
  exit?: (code: number) => void;
  /** Told of a failure or a timeout before `exit`. By default it prints to standard error. */
  onError?: (error: unknown) => void;
}

/** The signal listeners that `installShutdownHook` added. */
export interface ShutdownHook {
  /** Removes the listeners. A shutdown that has begun runs to its end. */
  remove(): void;
}

/**
 * Runs `shutdown`, such as `() => server.close()`, at the first signal and then ends the process. Further signals do
 * nothing, so an impatient Ctrl-C cannot cut the last save short.
 * @capability Save before the process ends
 */
export function installShutdownHook(shutdown: () => unknown, options: InstallShutdownHookOptions = {}): ShutdownHook {
  if (typeof shutdown !== "function") {
    throw new TypeError(`installShutdownHook needs a function to run, not ${String(shutdown)}.`);
  }
  checkOptions("installShutdownHook", options, ["signals", "timeoutMs", "exit", "onError"]);
  const {
    exit = (code) => process.exit(code),
    onError = (error) => console.error("[jgengine] shutdown failed:", error),
  } = options;
  const timeoutMs = checkNumber("timeoutMs", options.timeoutMs ?? 10_000, 1, MAX_DELAY_MS);
  const signals = new Set<NodeJS.Signals>(options.signals ?? ["SIGINT", "SIGTERM"]);
  for (const signal of signals) {
    if (!Object.hasOwn(constants.signals, signal) || UNCATCHABLE.includes(signal)) {
      throw new TypeError(`signals must list signals that a process can catch, and "${signal}" is not one.`);
    }
  }

  let begun = false;
  async function onSignal(): Promise<void> {
    if (begun) return;
    begun = true;
    let code = 0;
    try {
      // Its timer also keeps the process alive, so a shutdown that can never finish does not pass for a clean one.
      await inTime("The shutdown did not finish within timeoutMs", timeoutMs, async () => void (await shutdown()));
    } catch (error) {
      code = 1;
      onError(error);
    } finally {
      exit(code);
    }
  }

  for (const signal of signals) process.on(signal, onSignal);
  return {
    remove() {
      for (const signal of signals) process.off(signal, onSignal);
    },
  };
}
