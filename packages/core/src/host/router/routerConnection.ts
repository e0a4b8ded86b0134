import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import { MAX_BACKLOG_BYTES } from "../../net/watcher.js";
import { decodeClientMessage } from "../protocol/decodeClientMessage.js";
import { joinResultOf } from "../protocol/joinResult.js";
import type { PipeData } from "../protocol/pipe.js";
import type { HelloResult, WsClientMessage, WsServerMessage } from "../protocol/protocol.js";
import type { Topic } from "../protocol/topic.js";
import { RateWindow } from "../rateWindow.js";
import type { Seat } from "../seat.js";
import type { SocialMessage } from "../social/socialProtocol.js";
import { identify } from "./identify.js";
import type { CommandLimits, HostRouterOptions, HostRouterTransport } from "./routerTypes.js";

/** A router's options, with their defaults filled in. */
export type RouterSettings = HostRouterOptions &
  Required<Pick<HostRouterOptions, "maxPayloadBytes" | "onError" | "scheduler">> & {
    limits: Required<CommandLimits>;
    serverNow(): number;
  };

type Message<T extends WsClientMessage["t"]> = Extract<WsClientMessage, { t: T }>;

const HELLO_TIMEOUT_MS = 10_000;
const MAX_SEATS = 16;
/** A client that has left this much unread is dropped rather than sent another answer. */
const MAX_UNREAD_BYTES = 64 * 1024 * 1024;

/** One client, from its hello to its close. Its messages, pings aside, are acted on in the order that they came. */
export class RouterConnection {
  private userId: string | undefined;
  private closed = false;
  private readonly seats = new Map<string, Seat>();
  private streaming: Seat | undefined;
  private readonly windows: Record<keyof CommandLimits, RateWindow>;
  private readonly cancelHelloTimeout: () => void;
  /** Set while a hello or a join is being answered: the messages that came after it. */
  private held: WsClientMessage[] | undefined;
  private heldBytes = 0;

  constructor(
    private readonly settings: RouterSettings,
    private readonly transport: HostRouterTransport,
    private readonly onDispose: () => void,
  ) {
    const { runCommand, join, subscribe, message } = settings.limits;
    this.windows = {
      runCommand: new RateWindow(runCommand),
      join: new RateWindow(join),
      subscribe: new RateWindow(subscribe),
      message: new RateWindow(message),
    };
    this.cancelHelloTimeout = settings.scheduler.after(HELLO_TIMEOUT_MS, () =>
      this.reject(0, { reason: "hello-timeout" }),
    );
  }

  receive(raw: unknown): void {
    if (this.closed) return;
    const { maxPayloadBytes } = this.settings;
    const decoded = this.allow("message")
      ? decodeClientMessage(raw, maxPayloadBytes)
      : { id: 0, ...refuse("rate-limited") };
    if (!decoded.ok) this.reject(decoded.id, decoded);
    // A client whose pings waited behind a slow load would take the host for dead.
    else if (!this.held || decoded.message.t === "ping") this.dispatch(decoded.message);
    else {
      this.held.push(decoded.message);
      this.heldBytes += String(raw).length;
      if (this.heldBytes > 4 * maxPayloadBytes) this.reject(decoded.id, { reason: "too-many-pending" });
    }
  }

  /** Closes the transport. */
  end(reason: string): void {
    if (this.closed) return;
    this.dispose();
    this.transport.close(reason);
  }

  /** Follows the transport's closing. */
  dispose(): void {
    if (this.closed) return;
    this.closed = true;
    this.cancelHelloTimeout();
    this.onDispose();
    for (const seat of this.seats.values()) seat.detach(this.settings.graceMs);
  }

  private dispatch(message: WsClientMessage): void {
    const { userId } = this;
    const id = "id" in message ? message.id : 0;
    if (message.t === "ping")
      this.say({
        v: 1,
        t: "pong",
        id,
        at: message.at,
        serverAt: this.settings.serverNow(),
        ...this.streaming?.position(),
      });
    else if (message.t === "hello") this.holdOthers(this.hello(message));
    else if (userId === undefined) this.reject(id, { reason: "unauthorized", detail: "Send hello first." });
    else if (message.t === "join") this.holdOthers(this.join(userId, message));
    else {
      const seat = this.seats.get(message.serverId);
      if (seat) this.useSeat(seat, message).catch((error) => this.fail(error));
      else if (message.t !== "input" && message.t !== "pose") this.reply(id, refuse("not-a-member"));
    }
  }

  private async useSeat(
    seat: Seat,
    message: Exclude<WsClientMessage, { t: "ping" | "hello" | "join" }>,
  ): Promise<void> {
    if (message.t === "input") seat.input(message.frame, () => this.allow("runCommand"));
    else if (message.t === "viewpoint") this.reply(message.id, seat.setViewpoint(message.viewpoint));
    else if (message.t === "runCommand") {
      // A retry is never limited: `rate-limited` says that nothing was applied, and this one may have been.
      const isRetry = message.opId !== undefined && seat.hasAnswered(message.opId);
      const outcome = isRetry || this.allow("runCommand") ? await seat.run(message) : refuse("rate-limited");
      // Without an outcome, the seat ended first, and its client will ask again or give up.
      if (outcome) this.reply(message.id, outcome);
    } else if (message.t === "leave") {
      this.forget(seat);
      await seat.leave();
      this.reply(message.id, { ok: true });
    } else if (message.t === "subscribe") this.reply(message.id, this.subscribe(seat, message));
    else if (message.t === "unsubscribe") {
      seat.unsubscribe(message);
      this.reply(message.id, { ok: true });
    } else await this.useSocial(seat, message as SocialMessage);
  }

  private async useSocial(seat: Seat, message: SocialMessage): Promise<void> {
    const outcome = await seat.social(message);
    if (outcome && message.t !== "pose") this.reply(message.id, outcome);
    else if (outcome && !outcome.ok) this.reject(0, outcome);
  }

  private async hello(message: Message<"hello">): Promise<void> {
    if (this.userId !== undefined)
      return this.reject(message.id, { reason: "malformed-message", detail: "Send hello once." });
    const identity = await identify(this.settings, this.transport, message).catch((error) => {
      this.settings.onError(error, "authenticate");
      return refuse("authentication-failed", "The server could not check this user. Its log has the cause.");
    });
    if (!identity.ok) return this.reject(message.id, identity);
    this.cancelHelloTimeout();
    this.userId = identity.userId;
    const result: HelloResult = {
      userId: identity.userId,
      token: identity.token,
      maxPayloadBytes: this.settings.maxPayloadBytes,
      commandLimit: this.settings.limits.runCommand,
    };
    this.reply(message.id, { ok: true, result });
  }

  private async join(userId: string, message: Message<"join">): Promise<void> {
    const { id, gameId, serverId = gameId, role, version, resume, client, sent = 0, attempt, frames } = message;
    if (!this.allow("join")) return this.reply(id, refuse("rate-limited"));
    if (this.seats.has(serverId)) return this.reply(id, refuse("already-joined"));
    if (this.seats.size >= MAX_SEATS || (frames && this.streaming)) return this.reply(id, refuse("too-many-worlds"));

    let seat: Seat | undefined;
    const onEvict = (refusal: Refusal): void => {
      if (!seat) return;
      this.forget(seat);
      this.say({ v: 1, t: "evicted", serverId, ...refusal });
    };
    const operations = client === undefined ? undefined : { client, sent };
    const joined = await this.settings.host.join({
      gameId,
      serverId,
      userId,
      role,
      version,
      ticket: resume,
      operations,
      attempt,
      frames,
      viewpoint: message.viewpoint,
      onEvict,
    });
    if (!joined.ok) return this.reply(id, joined);
    // The host may have ended the seat while this call was resuming from its await.
    if (joined.seat.evictedFor) return this.reply(id, { ok: false, ...joined.seat.evictedFor });
    seat = joined.seat;
    if (this.closed) return seat.detach(this.settings.graceMs);
    this.seats.set(serverId, seat);
    this.reply(id, { ok: true, result: joinResultOf(userId, seat) });
    if (!frames) return;
    this.streaming = seat;
    const releasesFrames = this.transport.releasesFrames === true && this.transport.bufferedAmount !== undefined;
    seat.stream({ send: (frame) => this.send(frame), backlog: () => this.backlog(), releasesFrames }, message.heard);
  }

  private subscribe(seat: Seat, topic: Topic): Outcome {
    // A live world's baseline is large, so it is limited as joins are.
    if (!this.allow(topic.channel === "server" ? "join" : "subscribe")) return refuse("rate-limited");
    return seat.subscribe(topic, {
      isBehind: () => this.backlog() > MAX_BACKLOG_BYTES,
      send: (topic, data) => this.say({ v: 1, t: "update", serverId: seat.serverId, ...topic, data }),
    });
  }

  private holdOthers(answering: Promise<void>): void {
    this.held ??= [];
    const release = (): void => {
      const waiting = this.held ?? [];
      this.held = undefined;
      this.dispatchAll(waiting);
    };
    answering.then(release).catch((error) => this.fail(error));
  }

  private dispatchAll(messages: readonly WsClientMessage[]): void {
    for (const message of messages) {
      if (this.held) this.held.push(message);
      else if (!this.closed) this.dispatch(message);
    }
    if (!this.held) this.heldBytes = 0;
  }

  private forget(seat: Seat): void {
    this.seats.delete(seat.serverId);
    if (this.streaming === seat) this.streaming = undefined;
  }

  private allow(kind: keyof CommandLimits): boolean {
    return this.windows[kind].allow(this.settings.scheduler.now());
  }

  private backlog(): number {
    return this.transport.bufferedAmount?.() ?? 0;
  }

  private reply(id: number, outcome: Outcome<{ result?: unknown }>): void {
    this.say({ v: 1, t: "reply", id, ...outcome });
  }

  private reject(id: number, { reason, detail }: Refusal): void {
    this.reply(id, refuse(reason, detail));
    this.end(reason);
  }

  private say(message: WsServerMessage): void {
    const isStuck = this.backlog() > MAX_UNREAD_BYTES;
    const reason = isStuck ? "not-reading" : "reason" in message ? message.reason : undefined;
    if (reason !== undefined && !this.closed) this.settings.onRefusal?.(reason);
    if (isStuck) this.end("not-reading");
    else this.send(JSON.stringify(message));
  }

  private send(data: PipeData): void {
    try {
      if (!this.closed) this.transport.send(data);
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.settings.onError(error, "a connection");
    this.end("internal-error");
  }
}
