// Whatever is counted for each message is a plain field, which a scrape copies. No label is ever a client's or a game's
// text, so the number of series is fixed.
import type { HostCensus } from "@jgengine/core/host";
import { Counter, Gauge, Histogram, Registry } from "prom-client";

/** The reasons that a server itself gives. A game's own, which may quote a player, all count as `other`. */
export const COUNTED_REASONS: ReadonlySet<string> = new Set(
  `already-joined authentication-failed channel-full closed code-taken command-failed displaced empty-message
  entry-too-large feed-not-allowed full hello-timeout id-taken insufficient-funds invalid-attributes
  invalid-channel invalid-characters invalid-entry invalid-input join-failed malformed-message
  message-too-long no-spectators no-such-room not-a-member not-a-spectator not-in-channel not-reading
  origin-refused out-of-scope outcome-unknown payload-too-large peer-not-in-channel rate-limited
  reload-required removed resume-expired scope-too-large server-closing signal-too-large spectator
  store-unavailable too-deep too-many-channels too-many-connections too-many-pending too-many-subscriptions
  too-many-worlds unauthorized unknown-channel unknown-command unknown-game weak-code world-restarting
  world-unavailable wrong-host other`.split(/\s+/),
);

// 0.0167, 0.0334 and 0.05 are the lengths of a step at 60, 30 and 20 Hz.
const TICK_BUCKETS = [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.0167, 0.0334, 0.05, 0.1, 0.25, 1];
const SAVE_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** What is read only when it is asked for. */
export interface Gauges extends HostCensus {
  readonly connections: number;
}

/** Durations, for Prometheus and for the status page. */
export class Timing {
  private count = 0;
  private sumMs = 0;
  private longestMs = 0;

  constructor(private readonly histogram: Histogram) {}

  add(durationMs: number): void {
    this.histogram.observe(durationMs / 1000);
    this.count++;
    this.sumMs += durationMs;
    if (durationMs > this.longestMs) this.longestMs = durationMs;
  }

  /** Those since the last call. Both are NaN if there were none. */
  take(): { meanMs: number; longestMs: number } {
    const taken = { meanMs: this.sumMs / this.count, longestMs: this.count > 0 ? this.longestMs : NaN };
    this.count = this.sumMs = this.longestMs = 0;
    return taken;
  }
}

/** One server's figures. It has its own registry, so several servers and an application's metrics do not mix. */
export class ServerMetrics {
  readonly totals = { sentBytes: 0, receivedBytes: 0, droppedTicks: 0, failedSaves: 0, failures: 0 };
  readonly refusals = new Map([...COUNTED_REASONS].map((reason) => [reason, 0]));
  private readonly registry = new Registry();
  readonly ticks = this.timing("tick", "One step of one world.", TICK_BUCKETS);
  readonly frames = this.timing("frame", "Encoding one frame of one world, and sending it to all.", TICK_BUCKETS);
  readonly saves = this.timing("save", "One write that the store has made durable.", SAVE_BUCKETS);

  constructor(read: () => Gauges, isReady: () => Promise<boolean>) {
    const { totals, refusals, registry } = this;
    const sumOf = (field: "players" | "away" | "spectators"): number => countIn(read(), field);
    this.counter("dropped_ticks", "Steps that never ran because the host fell behind.", () => totals.droppedTicks);
    this.counter("sent_bytes", "Bytes of messages to clients.", () => totals.sentBytes);
    this.counter("received_bytes", "Bytes of messages from clients.", () => totals.receivedBytes);
    this.counter("failed_saves", "Writes that the store refused, retries included.", () => totals.failedSaves);
    this.counter("failures", "Failures in a game, a store or the host.", () => totals.failures);
    this.gauge("ready", "1 if the server is ready for players.", async () => Number(await isReady()));
    this.gauge("worlds", "Loaded worlds.", () => read().worlds.length);
    this.gauge("connections", "Open WebSockets.", () => read().connections);
    this.gauge("players", "Players who are in a world now.", () => sumOf("players"));
    this.gauge("away_players", "Players without a connection, in their grace period.", () => sumOf("away"));
    this.gauge("spectators", "Clients that only watch.", () => sumOf("spectators"));
    new Counter({
      name: "jgengine_refusals_total",
      help: "Refused connections, joins and commands, and ended seats.",
      labelNames: ["reason"],
      registers: [registry],
      collect() {
        this.reset();
        for (const [reason, count] of refusals) this.inc({ reason }, count);
      },
    });
  }

  refuse(reason: string): void {
    const label = COUNTED_REASONS.has(reason) ? reason : "other";
    this.refusals.set(label, (this.refusals.get(label) ?? 0) + 1);
  }

  /** Everything, in Prometheus's text format. */
  text(): Promise<string> {
    return this.registry.metrics();
  }

  private timing(name: string, help: string, buckets: number[]): Timing {
    const registers = [this.registry];
    return new Timing(new Histogram({ name: `jgengine_${name}_duration_seconds`, help, buckets, registers }));
  }

  private counter(name: string, help: string, read: () => number): void {
    new Counter({
      name: `jgengine_${name}_total`,
      help,
      registers: [this.registry],
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  }

  private gauge(name: string, help: string, read: () => number | Promise<number>): void {
    new Gauge({
      name: `jgengine_${name}`,
      help,
      registers: [this.registry],
      async collect() {
        this.set(await read());
      },
    });
  }
}

/** The sum of one count over all of a host's worlds. */
export function countIn({ worlds }: HostCensus, field: "players" | "away" | "spectators"): number {
  return worlds.reduce((sum, world) => sum + world[field], 0);
}
