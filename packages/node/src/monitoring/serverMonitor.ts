import type { ErrorReporter } from "@jgengine/core";
import type { HostObserver } from "@jgengine/core/host";
import { History } from "./history.js";
import type { Logger } from "./logger.js";
import { monitorRoutes, type RequestHandler } from "./monitorRoutes.js";
import { type Readiness, readinessOf } from "./readiness.js";
import { ServerLog } from "./serverLog.js";
import { type Gauges, ServerMetrics } from "./serverMetrics.js";
import { statusPage } from "./statusPage.js";
import { storeProbe } from "./storeProbe.js";

/** How a server is watched. */
export interface MonitoringOptions {
  /**
   * Turns on `/metrics` and `/status`, for those who have it. At least 16 ASCII characters, with no space.
   * @capability Get Prometheus metrics and a status page
   */
  readonly monitorToken?: string;
  /** Gets the server's events and failures, which then stay off the console. `jsonLogger()` is one. */
  readonly logger?: Logger;
}

/** What a monitor asks of its server. */
interface Monitored {
  read(): Gauges;
  checkStore(): Promise<void>;
  readonly storeTimeoutMs: number;
}

/** Joins a server's metrics, log, readiness and pages. */
export class ServerMonitor implements HostObserver {
  readonly log: ServerLog;
  readonly metrics: ServerMetrics;
  readonly handleRequest: RequestHandler;
  /** Kept only if there is a status page to show it. */
  private readonly history: History | undefined;
  private readonly isStoreUp: () => Promise<boolean>;
  private startedAtMs: number | undefined;

  constructor(
    options: MonitoringOptions & { readonly onError?: ErrorReporter },
    private readonly server: Monitored,
  ) {
    const { monitorToken } = options;
    const { onError, readiness } = this;
    this.log = new ServerLog(options);
    this.metrics = new ServerMetrics(server.read, async () => (await readiness()).ok);
    this.history = monitorToken === undefined ? undefined : new History(this.metrics, server.read);
    this.isStoreUp = storeProbe(server.checkStore, server.storeTimeoutMs, {
      onDown: (error) => onError(error, "checking the store"),
      onUp: () => this.log.write("store-up"),
    });
    const pages = { readiness, onError, metrics: () => this.metrics.text(), status: () => this.status() };
    this.handleRequest = monitorRoutes(pages, monitorToken);
  }

  readonly onError: ErrorReporter = (error, source) => {
    this.metrics.totals.failures++;
    this.log.fail(error, source);
  };

  readonly readiness = async (): Promise<Readiness> => {
    const { read } = this.server;
    if (this.startedAtMs === undefined && !read().isDraining) return { ok: false, reason: "starting" };
    return readinessOf(read, this.isStoreUp);
  };

  start(): void {
    this.startedAtMs = performance.now();
    this.history?.start();
    this.log.write("server-started");
  }

  stop(): void {
    this.history?.stop();
    this.log.write("server-closed");
  }

  onStep(durationMs: number): void {
    this.metrics.ticks.add(durationMs);
  }

  onFrame(durationMs: number): void {
    this.metrics.frames.add(durationMs);
  }

  onEvent(event: Parameters<HostObserver["onEvent"]>[0]): void {
    if (event.event === "ticks-dropped") this.metrics.totals.droppedTicks += event.ticks;
    this.log.world(event);
  }

  private async status(): Promise<string> {
    return statusPage({
      readiness: await this.readiness(),
      upMs: this.startedAtMs === undefined ? 0 : performance.now() - this.startedAtMs,
      worlds: this.server.read().worlds,
      samples: this.history?.samples ?? [],
      refusals: this.metrics.refusals,
      failures: this.log.failures,
    });
  }
}
