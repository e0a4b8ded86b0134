import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import type { InputFrame } from "../../input/inputFrame.js";
import { MAX_BACKLOG_BYTES } from "../../net/watcher.js";
import { type HostRefusal, hideUnknownCode, UNKNOWN_CODE } from "../hostRefusal.js";
import { decodeClientMessage } from "../protocol/decodeClientMessage.js";
import { joinResultOf } from "../protocol/joinResult.js";
import type { HelloResult, WsClientMessage, WsServerMessage } from "../protocol/protocol.js";
import type { Topic } from "../protocol/topic.js";
import type { Seat } from "../seat.js";
import type { SocialMessage } from "../social/socialProtocol.js";
import { CommandGate, type Eventual } from "./commandGate.js";
import { identify } from "./identify.js";
import { MessageLine } from "./messageLine.js";
import type { CommandLimits, HostRouterOptions, HostRouterTransport } from "./routerTypes.js";
import { TransportSink } from "./transportSink.js";

/** A router's options, with their defaults filled in. */
export type RouterSettings = HostRouterOptions &
  Required<Pick<HostRouterOptions, "maxPayloadBytes" | "onError" | "scheduler">> & {
    limits: Required<CommandLimits>;
    serverNow(): number;
  };

type Message<T extends WsClientMessage["t"]> = WsClientMessage & { t: T };
type Answer = Outcome<{ result?: unknown }>;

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
  private readonly gate: CommandGate;
  private readonly cancelHelloTimeout: () => void;
  private readonly line: MessageLine;
  private readonly sink: TransportSink;

  constructor(
    private readonly settings: RouterSettings,
    private readonly transport: HostRouterTransport,
    private readonly onDispose: () => void,
  ) {
    this.sink = new TransportSink(transport, (error) => this.fail(error));
    this.gate = new CommandGate(settings);
    this.line = new MessageLine((message) => void (this.closed || this.dispatch(message)));
    this.cancelHelloTimeout = settings.scheduler.after(HELLO_TIMEOUT_MS, () =>
      this.reject(0, { reason: "hello-timeout" }),
    );
  }

  receive(raw: unknown): void {
    if (this.closed) return;
    const { maxPayloadBytes } = this.settings;
    const decoded = this.gate.allow("message")
      ? decodeClientMessage(raw, maxPayloadBytes)
      : { id: 0, ...refuse("rate-limited") };
    if (!decoded.ok) this.reject(decoded.id, decoded);
    // A client whose pings waited behind a slow load would take the host for dead.
    else if (!this.line.isHeld || decoded.message.t === "ping") this.dispatch(decoded.message);
    else {
      this.line.add(decoded.message, String(raw).length);
      if (this.line.bytes > 4 * maxPayloadBytes) this.reject(decoded.id, { reason: "too-many-pending" });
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
    this.sink.close();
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
    else if (message.t === "browse") this.browse(userId, message);
    else if (isJoin(message)) this.holdOthers(this.join(userId, message));
    else {
      const seat = this.seats.get(message.serverId);
      if (seat && message.t === "input") this.takeInput(userId, seat, message.frame);
      else if (seat && message.t !== "input") this.useSeat(userId, seat, message).catch((error) => this.fail(error));
      else if (message.t !== "input" && message.t !== "pose") this.reply(id, refuse("not-a-member"));
    }
  }

  private async useSeat(
    userId: string,
    seat: Seat,
    message: Exclude<WsClientMessage, { t: "ping" | "hello" | "join" | "joinByCode" | "browse" | "input" }>,
  ): Promise<void> {
    if (message.t === "viewpoint") this.reply(message.id, seat.setViewpoint(message.viewpoint));
    else if (message.t === "runCommand") {
      // A retry is never stopped: a refusal says that nothing was applied, and this one may have been.
      const isRetry = message.opId !== undefined && seat.hasAnswered(message.opId);
      this.answer(message.id, isRetry ? undefined : this.gate.checkCommand(userId, seat, message), () =>
        seat.run(message),
      );
    } else if (message.t === "leave") {
      this.forget(seat);
      await seat.leave();
      this.reply(message.id, { ok: true });
    } else if (message.t === "subscribe") this.reply(message.id, this.subscribe(seat, message));
    else if (message.t === "unsubscribe") {
      seat.unsubscribe(message);
      this.reply(message.id, { ok: true });
    } else this.useSocial(userId, seat, message as SocialMessage);
  }

  private useSocial(userId: string, seat: Seat, message: SocialMessage): void {
    const verdict = this.gate.checkSocial(userId, seat, message);
    this.answer(message.t === "pose" ? undefined : message.id, verdict, async () => {
      const outcome = await seat.social(message);
      if (message.t === "pose" && outcome?.ok === false) this.reject(0, outcome);
      return outcome;
    });
  }

  /**
   * Acts once the gate has let a message through, and replies with what `act` gives, unless that is null or the message
   * has no `id`. Later messages wait for the verdict, and not for the act.
   */
  private answer(
    id: number | undefined,
    verdict: Eventual<Refusal | undefined>,
    act: () => Eventual<Answer | null>,
  ): void {
    const respond = async (refusal: Refusal | undefined): Promise<void> => {
      const outcome = refusal ? refuse(refusal.reason, refusal.detail) : await act();
      if (outcome && id !== undefined) this.reply(id, outcome);
    };
    this.inOrder(verdict, (refusal) => void respond(refusal).catch((error) => this.fail(error)));
  }

  private inOrder<T>(value: Eventual<T>, use: (value: T) => void): void {
    if (value instanceof Promise) this.holdOthers(value.then((known) => void (this.closed || use(known))));
    else use(value);
  }

  private takeInput(userId: string, seat: Seat, frame: InputFrame): void {
    try {
      this.inOrder(this.gate.allowedPresses(userId, seat, frame), (allowed) =>
        seat.input(frame, (command) => allowed.includes(command)),
      );
    } catch (error) {
      this.fail(error);
    }
  }

  private browse(userId: string, { id, gameId, filter, limit }: Message<"browse">): void {
    this.answer(id, this.gate.check({ userId, op: "browse", gameId }), async () => {
      const found = await this.settings.host.browse({ gameId, filter, limit });
      return found.ok ? { ok: true, result: found.listings } : found;
    });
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

  private async join(userId: string, message: Message<"join" | "joinByCode">): Promise<void> {
    const { id, gameId, serverId, role, version, resume, client, sent = 0, attempt, frames } = message;
    const asked = { userId, op: "join", gameId } as const;
    const verdict = this.gate.check({ ...asked, serverId });
    const refusal = (verdict && (await verdict)) ?? this.objectionToSecondSeat(serverId);
    if (refusal) return this.reply(id, { ok: false, ...refusal });
    if (this.seats.size >= MAX_SEATS || (frames && this.streaming)) return this.reply(id, refuse("too-many-worlds"));

    let seat: Seat | undefined;
    const onEvict = (refusal: Refusal): void => {
      if (!seat) return;
      this.forget(seat);
      this.say({ v: 1, t: "evicted", ...refusal, serverId: seat.serverId });
    };
    const operations = client === undefined ? undefined : { client, sent };
    const joined = await this.settings.host.join({
      gameId,
      serverId,
      code: message.code,
      attributes: message.attributes,
      vet: (picked) => this.objectionToSecondSeat(picked) ?? this.gate.authorize({ ...asked, serverId: picked }),
      userId,
      role,
      version,
      scene: message.scene,
      ticket: resume,
      operations,
      attempt,
      frames,
      viewpoint: message.viewpoint,
      onEvict,
    });
    if (!joined.ok) {
      const isNull = message.t === "joinByCode" && joined.reason === UNKNOWN_CODE.reason;
      return this.reply(id, isNull ? { ok: true, result: null } : hideUnknownCode(joined));
    }
    // The host may have ended the seat while this call was resuming from its await.
    if (joined.seat.evictedFor) return this.reply(id, { ok: false, ...joined.seat.evictedFor });
    seat = joined.seat;
    if (this.closed) return seat.detach(this.settings.graceMs);
    this.seats.set(seat.serverId, seat);
    this.reply(id, { ok: true, result: joinResultOf(userId, seat) });
    if (!frames) return;
    this.streaming = seat;
    seat.stream(this.sink, message.heard);
  }

  private objectionToSecondSeat(serverId: string | undefined): HostRefusal | undefined {
    return serverId !== undefined && this.seats.has(serverId) ? { reason: "already-joined", serverId } : undefined;
  }

  private subscribe(seat: Seat, topic: Topic): Outcome {
    // A live world's baseline is large, so it is limited as joins are.
    if (!this.gate.allow(topic.channel === "server" ? "join" : "subscribe")) return refuse("rate-limited");
    return seat.subscribe(topic, {
      isBehind: () => this.sink.backlog() > MAX_BACKLOG_BYTES,
      send: (topic, data) => this.say({ v: 1, t: "update", serverId: seat.serverId, ...topic, data }),
    });
  }

  private holdOthers(answering: Promise<void>): void {
    this.line.holdUntil(answering).catch((error) => this.fail(error));
  }

  private forget(seat: Seat): void {
    this.seats.delete(seat.serverId);
    if (this.streaming === seat) this.streaming = undefined;
  }

  private reply(id: number, outcome: Answer): void {
    this.say({ v: 1, t: "reply", id, ...outcome });
  }

  private reject(id: number, { reason, detail }: Refusal): void {
    this.reply(id, refuse(reason, detail));
    this.end(reason);
  }

  private say(message: WsServerMessage): void {
    const isStuck = this.sink.backlog() > MAX_UNREAD_BYTES;
    const reason = isStuck ? "not-reading" : "reason" in message ? message.reason : undefined;
    if (reason !== undefined && !this.closed) this.settings.onRefusal?.(reason);
    if (isStuck) this.end("not-reading");
    else this.sink.send(JSON.stringify(message));
  }

  private fail(error: unknown): void {
    this.settings.onError(error, "a connection");
    this.end("internal-error");
  }
}

function isJoin(message: WsClientMessage): message is Extract<WsClientMessage, { t: "join" | "joinByCode" }> {
  return message.t === "join" || message.t === "joinByCode";
}
