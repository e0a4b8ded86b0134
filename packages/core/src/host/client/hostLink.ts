import { checkNumber, checkString } from "../../base/checkOptions.js";
import { createConsoleReporter, type ErrorReporter } from "../../base/errors.js";
import type { Refusal } from "../../base/result.js";
import { MAX_DELAY_MS, type Scheduler } from "../../base/scheduler.js";
import type { HostRefusal } from "../hostRefusal.js";
import type { ClientPlatform } from "../platform.js";
import { DEFAULT_MAX_PAYLOAD_BYTES } from "../protocol/messageLimits.js";
import type { PipeData, TransportPipe, TransportPipeFactory } from "../protocol/pipe.js";
import type { HelloResult, WsClientMessage, WsServerMessage } from "../protocol/protocol.js";
import { HELLO_FIELDS, requireValid } from "../protocol/requestFields.js";
import { HostClock } from "./hostClock.js";
import { HostRoute } from "./hostRoute.js";
import { SilenceWatch } from "./silenceWatch.js";

/** How a client reaches a host, and who it says it is. */
export interface LinkOptions {
  /** A `ws:` or `wss:` URL, or those of several hosts that share a store, to try in turn. Give this or `pipe`. */
  readonly url?: string | readonly string[];
  readonly pipe?: TransportPipeFactory;
  /** The user that the client claims to be. A host with `authenticate` has the last word. */
  readonly userId?: string;
  readonly token?: string;
  /** The wait before the first attempt to reconnect. It doubles each time. Defaults to 200. */
  readonly reconnectDelayMs?: number;
  /** Defaults to 2,000. */
  readonly maxReconnectDelayMs?: number;
  /** How long a command or a first join waits for its answer, reconnections included. Defaults to 60,000. */
  readonly rpcTimeoutMs?: number;
  /** Hears of a frame or message that could not be read, and of a listener that throws. Defaults to the console. */
  readonly onError?: ErrorReporter;
  /** Real time by default. */
  readonly scheduler?: Scheduler;
}

/** The keys of `LinkOptions`. */
export const LINK_OPTIONS: readonly (keyof LinkOptions)[] = [
  "url",
  "pipe",
  "userId",
  "token",
  "reconnectDelayMs",
  "maxReconnectDelayMs",
  "rpcTimeoutMs",
  "onError",
  "scheduler",
];

/** An answer from the host. */
export type Reply = { readonly ok: true; readonly result?: unknown } | ({ readonly ok: false } & HostRefusal);

/** One who uses a link. */
export interface LinkListener {
  /** The host has accepted a hello, on a new connection. */
  onReady(): void;
  /** A connection, or an attempt at one, has ended. The link tries again unless it is closed. */
  onDrop(refusal: Refusal): void;
  onNotice(message: Extract<WsServerMessage, { t: "update" | "evicted" }>): void;
  onFrame(frame: Uint8Array): void;
}

type Request = WsClientMessage extends infer M ? (M extends { id: number } ? Omit<M, "v" | "id"> : never) : never;

const FINAL_REASONS = ["unauthorized", "reload-required", "host-left"];
const UNREACHABLE: Refusal = { reason: "unreachable", detail: "The server did not answer, or refused the connection." };
const OTHER_PROTOCOL: Refusal = {
  reason: "reload-required",
  detail: "The server speaks another version of the protocol.",
};

/** A client's connection to a host, which says hello, notices silence and reconnects by itself. */
export class HostLink {
  readonly scheduler: Scheduler;
  readonly rpcTimeoutMs: number;
  readonly onError: ErrorReporter;
  readonly listeners = new Set<Partial<LinkListener>>();
  readonly clock: HostClock;
  readonly silence: SilenceWatch;
  userId: string | undefined;
  token: string | undefined;
  maxPayloadBytes = DEFAULT_MAX_PAYLOAD_BYTES;
  commandLimit: HelloResult["commandLimit"];
  isReady = false;
  closedBy: Refusal | null = null;
  /** When it last began a connection that no host had sent it to. */
  triedAtMs = -Infinity;

  private readonly route: HostRoute | undefined;
  private readonly forks = new Set<HostLink>();
  private readonly firstDelayMs: number;
  private readonly maxDelayMs: number;
  private readonly awaited = new Map<number, (reply: Reply) => void>();
  private pipe: TransportPipe | undefined;
  private cancelTimer: (() => void) | undefined;
  private lastId = 0;
  private failures = 0;

  /** It connects at once, unless it is a fork. */
  constructor(
    readonly platform: ClientPlatform,
    private readonly options: LinkOptions,
    private readonly parent?: HostLink,
  ) {
    const { url, pipe, userId, token } = options;
    if ((url === undefined) === (pipe === undefined)) throw new TypeError("Give either url or pipe.");
    requireValid({ userId, token }, HELLO_FIELDS);
    this.route = parent?.route?.fork() ?? (url === undefined ? undefined : new HostRoute(platform, url));
    this.firstDelayMs = checkNumber("reconnectDelayMs", options.reconnectDelayMs ?? 200, 0, MAX_DELAY_MS);
    this.maxDelayMs = checkNumber("maxReconnectDelayMs", options.maxReconnectDelayMs ?? 2000, 0, MAX_DELAY_MS);
    this.rpcTimeoutMs = checkNumber("rpcTimeoutMs", options.rpcTimeoutMs ?? 60_000, 1, MAX_DELAY_MS);
    this.scheduler = options.scheduler ?? platform.scheduler;
    this.clock = new HostClock(this.scheduler);
    this.onError = options.onError ?? createConsoleReporter();
    this.userId = userId;
    this.token = token;
    this.silence = new SilenceWatch(this.scheduler, {
      onBeat: () => this.isReady && this.ping(),
      onSilence: () => this.drop(this.unreachable()),
    });
    if (!parent) this.connect();
  }

  /** How many hosts it knows of. */
  get hostCount(): number {
    return this.route?.known().length ?? 1;
  }

  /** Whether its next connection goes where a host said. */
  get isRedirected(): boolean {
    return this.route?.isRedirected ?? false;
  }

  /** Another link of the same user, for a world that is at another host. It connects when it is first dropped. */
  fork(): HostLink {
    const fork = new HostLink(this.platform, { ...this.options, userId: this.userId, token: this.token }, this);
    fork.triedAtMs = this.triedAtMs;
    this.forks.add(fork);
    return fork;
  }

  /** Has the next connection go where a refusal says, if that is safe. Otherwise it adds to the refusal why not. */
  follow(refusal: HostRefusal): Refusal {
    this.silence.setLease(refusal.leaseMs);
    if (refusal.url === undefined) return refusal;
    const obstacle = this.route ? this.route.follow(refusal.url) : "A client with a pipe of its own cannot go there.";
    return obstacle ? { reason: refusal.reason, detail: `${refusal.detail ?? ""} ${obstacle}`.trim() } : refusal;
  }

  /** Sends a message. `onReply` is called only if the answer comes on this connection. */
  request(request: Request, onReply: (reply: Reply) => void): void {
    this.awaited.set(++this.lastId, onReply);
    this.send({ v: 1, id: this.lastId, ...request });
  }

  send(message: WsClientMessage): void {
    this.pipe?.send(JSON.stringify(message));
  }

  /** Says that this connection has proved good, so that the next reconnection starts without delay. */
  settle(): void {
    this.failures = 0;
    this.silence.settle();
    this.route?.settle();
  }

  /** Ends this connection, and makes another: at once if it is redirected, and otherwise after a wait. */
  drop(refusal: Refusal): void {
    const { pipe } = this;
    this.pipe = undefined;
    this.isReady = false;
    this.awaited.clear();
    this.cancelTimer?.();
    this.silence.stop();
    pipe?.close();
    if (!this.closedBy) this.cancelTimer = this.scheduler.after(this.nextDelayMs(), () => this.reconnect());
    for (const listener of [...this.listeners]) listener.onDrop?.(refusal);
  }

  close(refusal: Refusal): void {
    if (this.closedBy) return;
    this.closedBy = refusal;
    this.drop(refusal);
    this.parent?.forks.delete(this);
    for (const fork of this.forks) fork.close(refusal);
  }

  private nextDelayMs(): number {
    if (this.isRedirected) return 0;
    // It doubles only once every host has had its turn.
    const rounds = Math.floor(this.failures++ / this.hostCount);
    const delayMs = Math.min(this.firstDelayMs * (1 << Math.min(rounds, 30)), this.maxDelayMs);
    // The spread keeps the clients of a restarted server from all coming back in the same instant.
    return delayMs * (0.5 + this.platform.random() / 2);
  }

  private unreachable(): Refusal {
    const url = this.route?.current;
    if (url === undefined || this.route?.given.includes(url)) return UNREACHABLE;
    return { reason: "unreachable", detail: `The world's host, ${url}, did not answer or refused the connection.` };
  }

  private reconnect(): void {
    try {
      this.connect();
    } catch {
      this.drop(this.unreachable());
    }
  }

  private connect(): void {
    const { route, options } = this;
    if (!this.isRedirected) this.triedAtMs = this.scheduler.now();
    const open = route ? this.platform.pipeTo(route.next()) : (options.pipe as TransportPipeFactory);
    const ifCurrent =
      <T extends unknown[]>(handle: (...values: T) => void) =>
      (...values: T): void => {
        if (this.pipe === pipe) handle(...values);
      };
    const pipe: TransportPipe = open({
      onOpen: ifCurrent(() => this.sayHello()),
      onMessage: ifCurrent((data: PipeData) => this.receive(data)),
      onClose: ifCurrent(() => this.drop(this.unreachable())),
      onRefusal: ifCurrent((refusal: Refusal) => this.turnAway(refusal)),
    });
    this.pipe = pipe;
    this.silence.start();
  }

  private turnAway(refusal: Refusal): void {
    if (FINAL_REASONS.includes(refusal.reason)) this.close(refusal);
    else this.drop(refusal);
  }

  private sayHello(): void {
    this.request({ t: "hello", userId: this.userId, token: this.token }, (reply) => {
      if (!reply.ok) return this.turnAway(reply);
      const { userId, token = this.token, maxPayloadBytes, commandLimit } = reply.result as HelloResult;
      checkString("The host's userId", userId);
      Object.assign(this, { userId, token, maxPayloadBytes, commandLimit, isReady: true });
      this.silence.expectLoad();
      this.ping();
      for (const listener of [...this.listeners]) listener.onReady?.();
    });
  }

  ping(): void {
    this.send({ v: 1, t: "ping", id: ++this.lastId, at: this.scheduler.now() });
  }

  receive(data: PipeData): void {
    this.silence.hear();
    try {
      this.read(data);
    } catch (error) {
      this.onError(error, `a ${typeof data === "string" ? "message" : "frame"} from the host`);
      this.drop({ reason: "malformed-message" });
    }
  }

  private read(data: PipeData): void {
    if (typeof data !== "string") {
      for (const listener of this.listeners) listener.onFrame?.(data);
      return;
    }
    const message = parse(data);
    if (!message) this.drop({ reason: "malformed-message", detail: "The server does not speak this protocol." });
    else if (message.v !== 1) this.close(OTHER_PROTOCOL);
    else if (message.t === "pong") this.clock.measure(message);
    else if (message.t !== "reply") for (const listener of [...this.listeners]) listener.onNotice?.(message);
    else {
      const { v: _v, t: _t, id, ...reply } = message;
      const onReply = this.awaited.get(id);
      this.awaited.delete(id);
      if (onReply) onReply(reply);
      else if (!reply.ok) this.drop(reply);
    }
  }
}

function parse(json: string): WsServerMessage | undefined {
  try {
    const message: WsServerMessage = JSON.parse(json);
    return Number.isInteger(message.v) ? message : undefined;
  } catch {
    return undefined;
  }
}
