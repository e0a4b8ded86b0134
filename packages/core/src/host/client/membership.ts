import { checkString } from "../../base/checkOptions.js";
import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import type { InputFrame, Sight } from "../../input/inputFrame.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EventCursor } from "../../net/eventLog.js";
import { copyInput } from "../../sim/copyInput.js";
import { type HostRefusal, UNKNOWN_CODE } from "../hostRefusal.js";
import { checkBulk } from "../protocol/messageLimits.js";
import type { JoinServerResult, MultiplayerRole } from "../protocol/protocol.js";
import { JOIN_FIELDS, requireValid } from "../protocol/requestFields.js";
import type { Topic } from "../protocol/topic.js";
import { attributesOf } from "../rooms/listings.js";
import type { RoomChoice } from "../rooms/roomEntry.js";
import { FirstJoin } from "./firstJoin.js";
import type { HostLink, LinkListener, Reply } from "./hostLink.js";
import { OperationQueue } from "./operationQueue.js";
import { sayGoodbye } from "./sayGoodbye.js";
import type { TopicBoard } from "./topicBoard.js";

/** The world to join. */
export interface WantedWorld extends RoomChoice {
  readonly role?: MultiplayerRole;
  readonly version?: number;
  readonly scene?: string;
}

/** What a membership tells its owner. */
export interface MembershipEvents {
  /** The host has seated it, for the first time or again. */
  onJoin(result: JoinServerResult): void;
  /** It has lost its seat, and is trying to get it back. */
  onInterrupt?(): void;
  /** It is over. Until it is first established, it ends once every host has failed it. */
  onEnd(refusal: Pick<HostRefusal, "reason" | "detail" | "serverId">): void;
  /** Having this asks the host for binary frames, and leaves it to the owner to call `establish`. */
  onFrame?(frame: Uint8Array): void;
  /** Gives what to tell the host of its stream, each time that it joins. */
  stream?(): { readonly heard?: EventCursor; readonly viewpoint?: Vec3 };
  /** What it follows whenever it is seated in that world. */
  topicsOf(serverId: string): TopicBoard;
}

interface Command {
  readonly command: string;
  readonly input?: unknown;
  readonly seen?: Sight;
}

/** Refusals from a host that cannot load or save the world. */
const STORE_REASONS = ["store-unavailable", "world-unavailable"];
/** Refusals that say nothing against this client, and that a later attempt may not meet. */
const PASSING_REASONS = [
  ...STORE_REASONS,
  "wrong-host",
  "world-restarting",
  "server-closing",
  "rate-limited",
  "too-many-worlds",
];
/** Room for the fields that go around a command. */
const ENVELOPE_BYTES = 200;

/** A client's place in one world, which it takes back after each reconnection and sends its commands through. */
export class Membership implements LinkListener {
  private readonly operations: OperationQueue<Command>;
  private readonly firstJoin: FirstJoin;
  private topics: TopicBoard | undefined;
  private ticket: string | undefined;
  private attempts = 0;
  private storeTimeoutMs: number | undefined;
  /** A link of its own, which it took when it could not move the one that it shared. */
  private fork: HostLink | undefined;
  private isSeated = false;
  private ended = false;

  constructor(
    private link: HostLink,
    private wanted: WantedWorld,
    private readonly events: MembershipEvents,
  ) {
    this.operations = new OperationQueue(link.platform.randomId(), link.scheduler, link.rpcTimeoutMs);
    this.firstJoin = new FirstJoin(link, () => this.end({ reason: "timed-out" }));
    if (this.hasWorld) this.serve();
    link.listeners.add(this);
    if (link.isReady) this.onReady();
  }

  /** Whether it named its world, or the host has picked one. */
  get hasWorld(): boolean {
    return this.wanted.serverId !== undefined;
  }

  /** Until the host has picked a world, the one that a game without rooms would have. */
  get serverId(): string {
    return this.wanted.serverId ?? this.wanted.gameId;
  }

  /** Throws if a host could not be asked for this world. */
  static check(wanted: WantedWorld): WantedWorld {
    requireValid(wanted, JOIN_FIELDS);
    return wanted;
  }

  async run(command: string, input: unknown, seen?: Sight): Promise<Outcome> {
    checkString("A command's name", command);
    // A retry sends what the caller gave, even if they change it later.
    const copy = copyInput(input);
    if (!copy.ok) return copy;
    const request = { command, input: copy.input, seen };
    const json = JSON.stringify({ serverId: this.serverId, ...request });
    // The host would close the connection over such a message, and it would then be sent again for ever.
    const bulk = checkBulk(json, this.link.maxPayloadBytes - ENVELOPE_BYTES);
    return bulk ? refuse(bulk.reason, bulk.detail) : this.operations.submit(request);
  }

  /** Says that this seat has all that it came for. From now on, a failure is met by reconnecting. */
  establish(): void {
    this.firstJoin.finish();
    this.link.settle();
  }

  sendInput(frame: InputFrame): void {
    if (this.isSeated) this.link.send({ v: 1, t: "input", serverId: this.serverId, frame });
  }

  sendViewpoint(viewpoint: Vec3): void {
    if (this.isSeated) this.link.request({ t: "viewpoint", serverId: this.serverId, viewpoint }, () => {});
  }

  /** Ends it now. It resolves when the host has stored the leave, has had a moment to, or is cut off. */
  async leave(): Promise<void> {
    const { link } = this;
    if (this.ended) return;
    this.end({ reason: "left" });
    if (link.isReady) await sayGoodbye(link, this.serverId);
    this.fork?.close({ reason: "left" });
  }

  onReady(): void {
    const { client, sent } = this.operations;
    const frames = this.events.onFrame !== undefined;
    const attempt = ++this.attempts;
    const t = this.wanted.serverId === undefined && this.wanted.code !== undefined ? "joinByCode" : "join";
    this.link.request(
      { t, ...this.wanted, ...this.events.stream?.(), resume: this.ticket, client, sent, attempt, frames },
      (reply) => this.seat(reply),
    );
  }

  onDrop(refusal: Refusal): void {
    // One who heard of this drop first may have left the world.
    if (this.ended) return;
    if (this.link.closedBy || this.firstJoin.isLastTry(this.link)) {
      this.end(refusal);
      return;
    }
    this.firstJoin.noteFailure(this.link);
    this.isSeated = false;
    this.operations.pause();
    this.topics?.setLink(undefined);
    this.events.onInterrupt?.();
  }

  onNotice(message: Parameters<LinkListener["onNotice"]>[0]): void {
    if (message.serverId !== this.serverId) return;
    if (message.t === "update") this.topics?.deliver(message, message.data);
    else if (message.t === "evicted" && this.isSeated) this.lose(message);
  }

  onFrame(frame: Uint8Array): void {
    this.events.onFrame?.(frame);
  }

  private serve(): void {
    this.topics = this.events.topicsOf(this.serverId);
    this.topics.onInterest = (topic, isFollowed) => this.follow(topic, isFollowed);
  }

  private follow(topic: Topic, isFollowed: boolean): void {
    if (!this.isSeated) return;
    const t = isFollowed ? "subscribe" : "unsubscribe";
    this.link.request({ t, serverId: this.serverId, ...topic }, (reply) => {
      if (reply.ok || this.ended) return;
      if (PASSING_REASONS.includes(reply.reason)) return this.lose(reply);
      const problem = `The host refused the ${topic.channel} channel: ${reply.reason}. ${reply.detail ?? ""}`;
      this.link.onError(new Error(problem.trim()), "a subscription");
      this.topics?.deliver(topic, null);
    });
  }

  private seat(reply: Reply): void {
    if (this.ended) {
      this.giveBack(reply);
      return;
    }
    if (!reply.ok) {
      if (reply.reason !== "resume-expired") this.lose(reply);
      else {
        // The player has left the world meanwhile, so they join it again.
        this.ticket = undefined;
        this.onReady();
      }
      return;
    }
    const result = reply.result as JoinServerResult | null;
    if (!result) {
      this.end(UNKNOWN_CODE);
      return;
    }
    const { serverId, room } = result;
    checkString("The host's serverId", serverId);
    // With its attributes, a private room lets a former member back in, and is made again if its game is not saved.
    this.wanted = { ...this.wanted, serverId, code: undefined, attributes: room && attributesOf(room) };
    this.serve();
    this.ticket = result.resumeTicket?.token;
    this.storeTimeoutMs = result.storeTimeoutMs;
    this.link.silence.setLease(result.leaseMs);
    this.isSeated = true;
    if (!this.events.onFrame) this.establish();
    for (const topic of this.topics?.topics() ?? []) this.follow(topic, true);
    this.topics?.setLink(this.link);
    this.events.onJoin(result);
    this.operations.resume(
      (opId, command, settle) => this.link.request({ t: "runCommand", serverId, opId, ...command }, settle),
      this.link.commandLimit,
    );
  }

  /** A room that was picked after the client gave up is one that its `leave` could not have named. */
  private giveBack(reply: Reply): void {
    const result = reply.ok ? (reply.result as JoinServerResult | null) : null;
    if (result && result.serverId !== this.serverId)
      this.link.request({ t: "leave", serverId: result.serverId }, () => {});
  }

  private lose(refusal: HostRefusal): void {
    const { reason, leaseMs, unapplied } = refusal;
    const { firstJoin } = this;
    if (Array.isArray(unapplied)) for (const opId of unapplied) this.operations.noteUnapplied(opId);
    if (!PASSING_REASONS.includes(reason)) {
      this.end(refusal);
      return;
    }
    if (STORE_REASONS.includes(reason) && this.storeTimeoutMs) this.operations.pauseForStore(this.storeTimeoutMs);
    if (typeof leaseMs === "number") firstJoin.noteLease(this.link, leaseMs);
    const isWrongHost = reason === "wrong-host";
    if (isWrongHost || !(firstJoin.isOver || firstJoin.isLastTry(this.link))) this.takeOwnLink();
    const explained = isWrongHost ? this.link.follow(refusal) : refusal;
    if (firstJoin.isLastTry(this.link)) this.end(explained);
    else this.link.drop(explained);
  }

  /** Other worlds on the link stay where they are. */
  private takeOwnLink(): void {
    const { link } = this;
    if (link.listeners.size === 1) return;
    link.listeners.delete(this);
    this.link = this.fork = link.fork();
    this.link.listeners.add(this);
  }

  private end({ reason, detail, serverId }: HostRefusal): void {
    if (this.ended) return;
    this.ended = true;
    this.isSeated = false;
    this.firstJoin.finish();
    this.link.listeners.delete(this);
    this.operations.close();
    if (reason !== "left") this.fork?.close({ reason });
    const isTwice = reason === "already-joined";
    this.events.onEnd({ reason, ...(detail !== undefined && { detail }), ...(isTwice && { serverId }) });
  }
}
