import type { Outcome } from "../base/result.js";
import type { RewoundPosition } from "./hostedWorld.js";
import type { HostCensus } from "./hostObserver.js";
import type { HostOutcome } from "./hostRefusal.js";
import type { GameRuntimePlayerView, GameRuntimeServerView, WorldSyncFrame } from "./protocol/protocol.js";
import type { WorldAddress } from "./roomKeeper.js";
import type { SessionListing } from "./rooms/listings.js";
import type { BrowseRequest, JoinRequest } from "./rooms/lobby.js";
import type { MemberAddress } from "./runtime/memberRecall.js";
import type { CommandRequest, Seat } from "./seat.js";
import type { HostSocial } from "./social/hostSocial.js";

/** Where the clients of a drained host go. */
export interface DrainOptions {
  /** The `ws:` or `wss:` URL of another host. Without it, clients try the URLs that they were given. */
  readonly to?: string;
}

/** Many worlds, each loaded on its first join and unloaded when it is empty and saved. */
export interface Host extends HostSocial {
  /** Seats a client, in the world that it names or that matchmaking picks. It resolves once the membership is stored. */
  join(request: JoinRequest): Promise<HostOutcome<{ readonly seat: Seat }>>;
  /** Lists a game's public rooms, or says why it cannot. */
  browse(request: BrowseRequest): Promise<HostOutcome<{ readonly listings: SessionListing[] }>>;
  /**
   * Closes a room to newcomers for good, and resolves once that is stored. Its members stay until they leave.
   * @capability Stop players joining a match under way
   */
  closeServer(address: WorldAddress): Promise<HostOutcome<unknown>>;
  /** Runs a command for a member as if they had sent it, and resolves once it is stored. */
  runCommand(request: MemberAddress & CommandRequest): Promise<Outcome>;
  /** Takes a member out of a world, connected or not. */
  leaveServer(member: MemberAddress): Promise<void>;
  /** `view`, once a command world that has this member stored is loaded. A command world's `TState` is its own row. */
  getServerView<TState = WorldSyncFrame>(member: MemberAddress): Promise<GameRuntimeServerView<TState> | null>;
  /** `playerView`, likewise. */
  getPlayerView(member: MemberAddress): Promise<GameRuntimePlayerView | null>;
  /** What a member sees, or null unless they are in that world and it is loaded. */
  view(member: MemberAddress): GameRuntimeServerView<unknown> | null;
  /** A member's own row, or null unless they are in that world and it is a command world. */
  playerView(member: MemberAddress): GameRuntimePlayerView | null;
  /**
   * Where a world's players were some milliseconds ago, or as far back as its `rewindMs` goes. A world that is not
   * loaded has none.
   */
  rewind(request: { readonly serverId: string; readonly gameId?: string; readonly agoMs: number }): RewoundPosition[];
  /** The worlds that are loaded. */
  worlds(): WorldAddress[];
  /** Who is in each loaded world, and how it is doing. */
  census(): HostCensus;
  /** Steps every world in real time from now on. */
  start(): void;
  stop(): void;
  /** Steps every loaded world by hand. */
  tick(seconds: number): void;
  /** Resolves once every world is stored, and rejects if one could not be. */
  flush(): Promise<void>;
  /**
   * Saves and unloads the worlds that no client is connected to, or only the one that is named. Members keep their places.
   * It rejects if a world could not be saved.
   */
  unloadUnattended(address?: WorldAddress): Promise<void>;
  /**
   * Hands every world over for good: saves it, releases its lease, and then sends its clients away, as it does all who
   * join later. Players keep their places. It rejects if a world could not be saved.
   */
  drain(options?: DrainOptions): Promise<void>;
  /** Drains, unless that has been done. */
  close(): Promise<void>;
}
