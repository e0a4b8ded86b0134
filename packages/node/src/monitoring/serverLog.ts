import type { ErrorReporter } from "@jgengine/core";
import type { HostObserver } from "@jgengine/core/host";
import { createConsoleReporter, createSparseReporter, messageOf } from "@jgengine/core/internal";
import { guardLogger, type Logger } from "./logger.js";

const ENTRIES = {
  "server-started": ["info", "The server has started."],
  "server-draining": ["info", "The server is handing its worlds over."],
  "server-closed": ["info", "The server has closed."],
  "no-persistence": ["warn", "This server has no persistence, so it will forget every world when it stops."],
  "store-up": ["info", "The store can be reached again."],
  "world-loaded": ["info", "A world was loaded."],
  "world-unloaded": ["info", "A world was unloaded."],
  joined: ["info", "A client joined a world."],
  disconnected: ["info", "A player lost their connection."],
  left: ["info", "A player left a world."],
  "ticks-dropped": ["warn", "A world fell behind, and dropped ticks."],
  failure: ["error", "Something failed."],
} as const;

const KEPT_FAILURES = 10;
const KEPT_LENGTH = 400;
const DROPS_QUIET_MS = 10_000;

/** A failure as the status page shows it. */
export interface Failure {
  readonly atMs: number;
  readonly source: string;
  readonly message: string;
  /** How often its source had failed by then. */
  readonly count: number;
}

/** Tells a server's logger and `onError` what happens. With neither, failures go to the console. */
export class ServerLog {
  /** The newest first. */
  readonly failures: Failure[] = [];
  private readonly logger: Logger | undefined;
  private readonly onError: ErrorReporter | undefined;
  private droppedAtMs = -Infinity;

  constructor({ logger, onError }: { readonly logger?: Logger; readonly onError?: ErrorReporter }) {
    this.logger = logger === undefined ? undefined : guardLogger(logger);
    this.onError = onError ?? (logger ? undefined : createConsoleReporter());
  }

  write(event: keyof typeof ENTRIES, fields?: object): void {
    const [level, message] = ENTRIES[event];
    if (this.logger) this.logger[level]({ event, ...fields }, message);
    else if (event === "no-persistence") console.warn(`[jgengine] ${message}`);
  }

  world(event: Parameters<HostObserver["onEvent"]>[0]): void {
    if (event.event === "ticks-dropped") {
      // An overloaded host drops some at every wake of every world, and a flood of entries would slow it further.
      if (performance.now() - this.droppedAtMs < DROPS_QUIET_MS) return;
      this.droppedAtMs = performance.now();
    }
    this.write(event.event, event);
  }

  fail(error: unknown, source: string): void {
    this.noteFailure(error, source);
    this.onError?.(error, source);
  }

  private readonly noteFailure = createSparseReporter((err, source, count) => {
    const message = messageOf(err).slice(0, KEPT_LENGTH);
    this.failures.unshift({ atMs: Date.now(), source: source.slice(0, KEPT_LENGTH), message, count });
    this.failures.splice(KEPT_FAILURES);
    this.write("failure", { source, count, err });
  });
}
