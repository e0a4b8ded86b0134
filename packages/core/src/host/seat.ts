import { type Outcome, refuse } from "../base/result.js";
import type { Scheduler } from "../base/scheduler.js";
import type { InputFrame, Sight } from "../input/inputFrame.js";
import type { Vec3 } from "../math/vec3.js";
import type { EventCursor } from "../net/eventLog.js";
import type { Watch } from "../net/replicator.js";
import type { FrameSink } from "../net/watcher.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { HostedWorld } from "./hostedWorld.js";
import type { HostRefusal } from "./hostRefusal.js";
import { OP_LEDGER_LIMIT } from "./operationLedger.js";
import type { Pacemaker, WorldPosition } from "./pacemaker.js";
import type { Topic } from "./protocol/topic.js";
import type { RoomDoor } from "./rooms/roomDoor.js";
import type { RoomView } from "./rooms/roomEntry.js";
import { SeatInput } from "./seatInput.js";
import type { RoomSocial } from "./social/roomSocial.js";
import type { SocialMessage } from "./social/socialProtocol.js";
import { type Subscription, Subscriptions, type UpdateSink } from "./subscription.js";

/** What a client that joins says of itself. The caller has checked `userId`. */
export interface SeatRequest extends SnapshotViewer {
  /** From an earlier seat. With it, the join only resumes: it refuses with `resume-expired` or `displaced`. */
  readonly ticket?: string;
  /** The client's half of its operation ids, and how many it has sent. */
  readonly operations?: { readonly client: string; readonly sent: number };
  /** Counts that client's joins, so that one which arrives late cannot take the seat from a newer one. */
  readonly attempt?: number;
  /** The version of the game that the client was built from. Any but the world's is refused as `reload-required`. */
  readonly version?: number;
  /** The digest of the client's scene document, if its game has one. A mirror with any but the world's is refused too. */
  readonly scene?: string;
  /** It will ask for binary frames, so a world that has none refuses it as `unknown-game`. */
  readonly frames?: boolean;
  /** Called if the host ends the seat, such as with `displaced`, `wrong-host` or `server-closing`. */
  onEvict?(refusal: HostRefusal): void;
}

/** A command as a client sends it. */
export interface CommandRequest {
  readonly command: string;
  readonly input?: unknown;
  /** `client:seq`. A command that has one applies once, however often it is sent. */
  readonly opId?: string;
  /** What its sender was drawing, for `ctx.sim.asSeen`. */
  readonly seen?: Sight;
}

/** One connection's place in a world. Once it has ended, its methods do nothing. */
export interface Seat {
  readonly gameId: string;
  readonly serverId: string;
  readonly isNew: boolean;
  /** Resumes this place within the grace period. A spectator has none. */
  readonly ticket: string | undefined;
  /** The length of the host's lease on the world, if it has one. After so long a silence, another may take over. */
  readonly leaseMs: number | undefined;
  /** The host's `storeTimeoutMs`. */
  readonly storeTimeoutMs: number;
  readonly ended: boolean;
  /** Why the host ended it, if it did. */
  readonly evictedFor: HostRefusal | undefined;
  /** Undefined if its game has no rooms. */
  roomView(): RoomView | undefined;
  /** Where the world is, if it runs in real time. */
  position(): WorldPosition | undefined;
  /** Starts binary frames, with a baseline and the events after `heard`. */
  stream(sink: FrameSink, heard?: EventCursor): void;
  /** Moves the point that a spectator looks from. */
  setViewpoint(viewpoint: Vec3): Outcome;
  /** Sends a topic's state with the next frame, and then its news, until it is unsubscribed or the seat ends. */
  subscribe(topic: Topic, sink: UpdateSink): Outcome;
  unsubscribe(topic: Topic): void;
  /** Acts on a message of chat, feeds, leaderboards, presence or voice. Null means that the seat ended first. */
  social(message: SocialMessage): Promise<Outcome<{ result?: unknown }> | null>;
  /** The commands that the newly pressed actions of a frame would run. */
  pressesOf(frame: InputFrame): string[];
  /** Queues input, which expires after a second unless it is given again. `mayRun` can refuse a press that runs a command. */
  input(frame: InputFrame, mayRun?: (command: string) => boolean): void;
  /** Resolves once the command is stored and this seat was sent its writes, or with null if the seat ended first. */
  run(request: CommandRequest): Promise<Outcome | null>;
  /** Whether an operation already has its answer, which `run` would only repeat. */
  hasAnswered(opId: string): boolean;
  /** Leaves the world now. */
  leave(): Promise<void>;
  /** Says that the connection is gone. The player stays in for the grace period, holding nothing. */
  detach(graceMs?: number): void;
}

/** What a seat asks of its room. */
export interface SeatOwner {
  readonly gameId: string;
  readonly serverId: string;
  readonly world: HostedWorld;
  readonly social: RoomSocial;
  readonly scheduler: Scheduler;
  readonly door: Pick<RoomDoor, "isWaiting" | "view">;
  readonly pacemaker: Pick<Pacemaker, "position" | "broadcasts">;
  readonly seating: { readonly steering: Set<RoomSeat>; readonly following: Set<RoomSeat> };
  readonly storeTimeoutMs: number;
  /** `onTurn` is called just before the command applies, and gives false to call it off. */
  run(userId: string, request: CommandRequest, onTurn: () => boolean): Promise<Outcome | null>;
  hasAnswered(userId: string, opId: string): boolean;
  requestFrame(): void;
  follow(topic: Topic, viewer: SnapshotViewer): Outcome<{ subscription: Subscription }>;
  /** The seat has ended. Its player leaves after `graceMs`, or at once for null. */
  vacate(seat: RoomSeat, graceMs: number | null | undefined): Promise<void>;
}

const MAX_RUNNING = 4 * OP_LEDGER_LIMIT;

/** A seat, as its room holds it. */
export class RoomSeat implements Seat {
  readonly gameId: string;
  readonly serverId: string;
  readonly viewer: SnapshotViewer & { viewpoint?: Vec3 };
  readonly leaseMs: number | undefined;
  readonly storeTimeoutMs: number;
  ended = false;
  evictedFor: HostRefusal | undefined;
  private readonly inputs: SeatInput | undefined;
  private watch: Watch | undefined;
  private readonly subscriptions = new Subscriptions();
  /** The number of the last broadcast that brought this seat up to date while it was following. */
  private caughtUpIn = 0;
  /** Commands whose answer must not overtake their writes, which the next frame carries. */
  private readonly awaitingFrame: (() => void)[] = [];
  /** Commands that the room holds back. */
  private readonly awaitingTurn = new Set<CommandRequest>();
  private running = 0;

  constructor(
    private readonly room: SeatOwner,
    private readonly request: SeatRequest,
    readonly isNew: boolean,
    readonly ticket: string | undefined,
  ) {
    this.gameId = room.gameId;
    this.serverId = room.serverId;
    this.leaseMs = room.world.leaseMs;
    this.storeTimeoutMs = room.storeTimeoutMs;
    this.viewer = { userId: request.userId, role: request.role };
    if (this.isSpectator) this.viewer.viewpoint = request.viewpoint;
    this.inputs = room.world.live && new SeatInput(room.world.live, request.userId, room.scheduler);
  }

  /** False for the seat of a host's own `joinServer`. */
  get hasConnection(): boolean {
    return this.request.onEvict !== undefined;
  }

  get isSpectator(): boolean {
    return this.viewer.role === "spectator";
  }

  /** Whether it needs `afterFrame`. */
  get isFollowing(): boolean {
    return !this.ended && (this.running > 0 || !this.subscriptions.isEmpty);
  }

  /** Whether a request is an older join of the very client that holds this seat. */
  isNewerThan({ operations, attempt = 0 }: SeatRequest): boolean {
    const own = this.request;
    return operations !== undefined && operations.client === own.operations?.client && attempt < (own.attempt ?? 0);
  }

  position(): WorldPosition | undefined {
    return this.room.door.isWaiting ? undefined : this.room.pacemaker.position();
  }

  roomView(): RoomView | undefined {
    return this.room.door.view();
  }

  setViewpoint(viewpoint: Vec3): Outcome {
    if (!this.isSpectator) return refuse("not-a-spectator", "A player sees from their body.");
    this.viewer.viewpoint = viewpoint;
    if (!this.ended) this.room.requestFrame();
    return { ok: true };
  }

  stream(sink: FrameSink, heard?: EventCursor): void {
    if (this.ended) return;
    this.watch?.close();
    this.watch = this.room.world.live?.watch(this.viewer, sink, heard);
    this.room.requestFrame();
  }

  subscribe(topic: Topic, sink: UpdateSink): Outcome {
    if (this.ended) return refuse("not-a-member");
    this.room.seating.following.add(this);
    this.room.requestFrame();
    return this.subscriptions.add(topic, sink, () => this.room.follow(topic, this.viewer));
  }

  unsubscribe(topic: Topic): void {
    this.subscriptions.remove(topic);
  }

  async social(message: SocialMessage): Promise<Outcome<{ result?: unknown }> | null> {
    return this.ended ? null : this.room.social.take(this.viewer, message);
  }

  pressesOf(frame: InputFrame): string[] {
    return this.inputs?.pressesOf(frame) ?? [];
  }

  input(frame: InputFrame, mayRun = (_command: string): boolean => true): void {
    if (this.ended || this.isSpectator || this.room.door.isWaiting) return;
    if (this.inputs?.take(frame, mayRun)) this.room.seating.steering.add(this);
  }

  /** Gives whether it still has input that may expire. */
  beforeStep(seconds: number): boolean {
    return !this.ended && this.inputs?.expire(seconds) === false;
  }

  async run(request: CommandRequest): Promise<Outcome | null> {
    if (this.ended) return null;
    if (this.isSpectator) return refuse("spectator", "A spectator cannot run commands.");
    if (this.running >= MAX_RUNNING) return refuse("too-many-pending");
    this.running++;
    this.room.seating.following.add(this);
    let turnAt = this.room.pacemaker.broadcasts;
    this.awaitingTurn.add(request);
    const outcome = await this.room.run(this.viewer.userId, request, () => {
      this.awaitingTurn.delete(request);
      turnAt = this.room.pacemaker.broadcasts;
      return !this.ended;
    });
    // Any broadcast that began after the command's turn had its writes. One that was under way did not.
    if (outcome?.ok && !this.ended && (this.watch || !this.subscriptions.isEmpty) && this.caughtUpIn <= turnAt) {
      await new Promise<void>((resolve) => {
        this.awaitingFrame.push(resolve);
        this.room.requestFrame();
      });
    }
    this.running--;
    return this.ended ? null : outcome;
  }

  hasAnswered(opId: string): boolean {
    return !this.isSpectator && this.room.hasAnswered(this.viewer.userId, opId);
  }

  async leave(): Promise<void> {
    if (this.end()) await this.room.vacate(this, null);
  }

  detach(graceMs?: number): void {
    if (this.end()) void this.room.vacate(this, graceMs);
  }

  /** Called after each broadcast. Gives whether this seat still waits for a frame, because it is behind. */
  afterFrame(): boolean {
    if (!this.subscriptions.send() || this.watch?.isCurrent() === false) return !this.ended;
    this.caughtUpIn = this.room.pacemaker.broadcasts;
    if (this.awaitingFrame.length > 0) for (const resolve of this.awaitingFrame.splice(0)) resolve();
    return false;
  }

  evict(refusal: HostRefusal): void {
    if (!this.end()) return;
    this.evictedFor = refusal;
    const unapplied = [...this.awaitingTurn].flatMap(({ opId }) => opId ?? []);
    this.request.onEvict?.(unapplied.length > 0 ? { ...refusal, unapplied } : refusal);
  }

  private end(): boolean {
    if (this.ended) return false;
    this.ended = true;
    this.room.seating.steering.delete(this);
    this.room.seating.following.delete(this);
    this.watch?.close();
    this.subscriptions.clear();
    if (!this.isSpectator) this.room.social.onUnseat(this.viewer.userId);
    for (const resolve of this.awaitingFrame.splice(0)) resolve();
    return true;
  }
}
