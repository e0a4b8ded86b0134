import type { GameRuntimeTransport, JoinServerResult, MembershipState, Outcome, Refusal } from "@jgengine/core/host";
import { checkString, copyInput, faultOfAttributes, messageOf, refuse } from "@jgengine/core/internal";
import { type JoinServerArgs, KEEP_ALIVE_MS } from "../rooms/roomWire.js";
import { escapeText } from "../storage/escapeText.js";
import { MAX_VALUE_BYTES } from "../storage/limits.js";
import { findTooLong, packValue } from "../storage/packValue.js";
import { CommandSender } from "./commandSender.js";
import { type ConvexRuntimeApi, randomConvexPlayerId } from "./convexGameApi.js";
import type { ConvexGameClient, ConvexGameTransportConfig } from "./convexGameClient.js";
import { PackedCalls } from "./packedCalls.js";
import { onConnection, onPageHide, repeat } from "./surroundings.js";

/** What a transport calls. Without `keepAlive` and `getMembership`, it does not notice that its seat has ended. */
export type SeatApi = Pick<ConvexRuntimeApi, "joinServer" | "leaveServer" | "runCommand"> &
  Partial<Pick<ConvexRuntimeApi, "keepAlive" | "getMembership">>;

type JoinRequest = Parameters<GameRuntimeTransport["joinServer"]>[0];

interface Seat {
  /** The request that leads back to it. */
  readonly request: JoinRequest;
  readonly stops: (() => void)[];
}

/** The worlds that one client is in. While it is in any, it keeps its seats alive, and leaves them on `pagehide`. */
export class ConvexSeats {
  /** Who the deployment took this client to be at its last join. */
  userId: string | undefined;
  private readonly id = randomConvexPlayerId();
  private readonly client: string | undefined;
  private readonly calls: PackedCalls;
  private readonly sender = new CommandSender(this.id);
  private readonly seats = new Map<string, Seat>();
  private readonly watchers = new Set<{ serverId: string; onChange(state: MembershipState): void }>();
  private isClosed = false;

  constructor(
    private readonly convex: ConvexGameClient,
    private readonly api: SeatApi,
    config: ConvexGameTransportConfig,
  ) {
    this.calls = new PackedCalls(convex, config);
    this.userId = config.userId;
    this.client = api.keepAlive && api.getMembership ? this.id : undefined;
  }

  async join(request: JoinRequest): Promise<Outcome<JoinServerResult>> {
    const joined = this.isClosed ? refuse("closed") : await this.enter(request);
    if (!joined.ok) return joined;
    const { serverId, room } = joined;
    this.sit(serverId, { ...request, attributes: undefined, serverId, code: room?.joinCode });
    return this.isClosed ? this.leave(serverId).then(() => refuse("closed")) : joined;
  }

  async leave(serverId: string): Promise<void> {
    if (!this.seats.has(serverId)) return;
    this.end(serverId, { reason: "left" });
    // If it fails, the seat runs out.
    await this.sender.inTurn(() => this.calls.mutate(this.api.leaveServer, this.argsOf(serverId))).catch(console.error);
  }

  async run(serverId: string, command: string, input: unknown): Promise<Outcome> {
    if (!this.seats.has(serverId)) return refuse("not-a-member");
    const copied = copyInput(input);
    if (!copied.ok) return copied;
    const packedInput = input === undefined ? undefined : packValue(copied.input);
    const tooLong = findTooLong(packedInput?.join("").length ?? 0, MAX_VALUE_BYTES);
    if (tooLong) return tooLong;
    const args = { ...this.argsOf(serverId), command: escapeText(checkString("command", command)), packedInput };
    return this.sender.run(serverId, (opId) => this.calls.mutate(this.api.runCommand, { ...args, opId }));
  }

  watch(serverId: string, onChange: (state: MembershipState) => void): () => void {
    const watcher = { serverId, onChange };
    this.watchers.add(watcher);
    if (!this.seats.has(serverId)) onChange({ status: "ended", refusal: { reason: "not-a-member" } });
    return () => void this.watchers.delete(watcher);
  }

  /** Leaves every world, and joins none again. */
  close(): void {
    this.isClosed = true;
    for (const serverId of [...this.seats.keys()]) void this.leave(serverId);
  }

  private async enter(request: JoinRequest): Promise<Outcome<JoinServerResult>> {
    const fault = request.attributes === undefined ? undefined : faultOfAttributes(request.attributes);
    if (fault) return refuse("invalid-attributes", fault);
    const args = { ...joinArgsOf(request), client: this.client };
    const joined = await this.sender
      .inTurn(() => this.calls.mutate(this.api.joinServer, args))
      .catch((error) => refuse("world-unavailable", messageOf(error)));
    if (!joined.ok) return joined;
    const { userId, ...result } = joined;
    this.userId = userId;
    // Convex's client keeps a mutation for as long as it is offline.
    return { ...result, storeTimeoutMs: Infinity };
  }

  private sit(serverId: string, request: JoinRequest): void {
    if (this.seats.has(serverId)) return;
    const seat: Seat = { request, stops: [] };
    this.seats.set(serverId, seat);
    this.tell(serverId, { status: "joined" });
    const { keepAlive, getMembership } = this.api;
    const stops = [
      onPageHide(() => void this.leave(serverId)),
      onConnection(this.convex, (isUp) => this.tell(serverId, { status: isUp ? "joined" : "reconnecting" })),
    ];
    if (keepAlive) stops.push(repeat(KEEP_ALIVE_MS, () => this.calls.mutate(keepAlive, this.argsOf(serverId))));
    if (getMembership) {
      const onStatus = (status: string | null): void => {
        if (this.seats.get(serverId) !== seat || status === "joined") return;
        if (status === "timed-out") void this.resume(serverId, seat);
        else this.end(serverId, { reason: status ?? "unauthorized" });
      };
      stops.push(this.calls.watch(getMembership, this.argsOf(serverId), onStatus));
    }
    // A watcher, or the query's first result, may have ended it already.
    if (this.seats.get(serverId) === seat) seat.stops.push(...stops);
    else for (const stop of stops) stop();
  }

  /** Joins again after a silence, such as a laptop's sleep. */
  private async resume(serverId: string, seat: Seat): Promise<void> {
    this.tell(serverId, { status: "reconnecting" });
    const joined = await this.enter(seat.request);
    if (this.seats.get(serverId) !== seat) return;
    if (joined.ok) this.tell(serverId, { status: "joined" });
    else this.end(serverId, { reason: joined.reason, ...(joined.detail !== undefined && { detail: joined.detail }) });
  }

  private end(serverId: string, refusal: Refusal): void {
    for (const stop of this.seats.get(serverId)?.stops ?? []) stop();
    this.seats.delete(serverId);
    this.tell(serverId, { status: "ended", refusal });
  }

  private tell(serverId: string, state: MembershipState): void {
    for (const watcher of [...this.watchers]) {
      try {
        if (watcher.serverId === serverId && this.watchers.has(watcher)) watcher.onChange(state);
      } catch (error) {
        console.error(error);
      }
    }
  }

  private argsOf(serverId: string): { serverId: string; client?: string } {
    return { serverId: escapeText(serverId), client: this.client };
  }
}

function joinArgsOf({ gameId, serverId, code, attributes, role, version }: JoinRequest): JoinServerArgs {
  return {
    gameId: escapeText(checkString("gameId", gameId)),
    serverId: serverId === undefined ? undefined : escapeText(checkString("serverId", serverId)),
    joinCode: code === undefined ? undefined : escapeText(checkString("code", code)),
    packedAttributes: attributes && packValue(attributes),
    role,
    version,
  };
}
