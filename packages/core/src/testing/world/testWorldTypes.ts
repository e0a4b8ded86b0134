import type { GameCommandMap } from "../../game/defineCommand.js";
import type { GameDefinition } from "../../game/defineGame.js";
import type { GameContext } from "../../game/gameContextTypes.js";
import type { ConnectedWorld, ConnectWorldOptions } from "../../host/client/connectWorld.js";
import type { JoinOutcome } from "../../host/client/joinOutcome.js";
import type { WorldGameHost } from "../../host/createWorldGameHost.js";
import type { HostPolicy } from "../../host/hostSettings.js";
import type { TransportPipeFactory } from "../../host/protocol/pipe.js";
import type { HostRouter, HostRouterOptions } from "../../host/router/routerTypes.js";
import type { WorldPersistence } from "../../persist/worldStore.js";
import type { GameContextContent } from "../../state/content.js";
import type { LinkConditions } from "./linkConditions.js";
import type { SimulatedLink } from "./simulatedLink.js";
import type { StoreConditions } from "./storeFaults.js";
import type { TestClock } from "./testClock.js";

/** How a test world starts. */
export interface TestWorldOptions<TCommands extends GameCommandMap = GameCommandMap> {
  readonly game: GameDefinition<TCommands>;
  /** Lookups that take the place of the game's own, on the host and its clients. */
  readonly content?: GameContextContent;
  /** Picks everything that is left to chance: the world's RNG, ids, jitter and store faults. Defaults to 0. */
  readonly seed?: string | number;
  /** What every client's link starts as. */
  readonly link?: Partial<LinkConditions>;
  readonly store?: Partial<StoreConditions>;
  /** How often each client is advanced, as by a renderer. With 0 it runs its own timer, as a bot does. Defaults to 60. */
  readonly clientHz?: number;
  /** With false, worlds stand still but for `host.tick` and `host.start`. */
  readonly ticking?: boolean;
  readonly host?: Omit<HostPolicy, "onError">;
  readonly router?: Omit<HostRouterOptions, "host" | "onError" | "scheduler">;
  /** Asked at each load, as a server's is. By default, only `game` is hosted, under its name. */
  resolveGame?(gameId: string): { game: GameDefinition; content?: GameContextContent } | null;
  /** The stores behind the faults, in memory by default. Simulated time does not wait for real I/O. */
  readonly persistence?: Pick<WorldPersistence, "store" | "records">;
}

/** A simulated link to a test world's host. */
export interface TestLink extends SimulatedLink {
  /** For a client of your own. */
  readonly pipe: TransportPipeFactory;
}

/** The options of `connectWorld`, and the client's network. */
export interface TestJoinOptions<TCommands extends GameCommandMap = GameCommandMap>
  extends Partial<Omit<ConnectWorldOptions<TCommands>, "url" | "pipe" | "userId" | "onError" | "scheduler">> {
  /** Changes to the world's conditions, or a link from `createLink`. */
  readonly link?: Partial<LinkConditions> | TestLink;
}

/** What `connectWorld` gives, with controls over the client's surroundings. */
export interface TestClient<TCommands extends GameCommandMap = GameCommandMap> extends ConnectedWorld<TCommands> {
  readonly link: TestLink;
  /** Calls `listener` before each frame's `advance`, with its seconds, until the function that it gives is called. */
  eachFrame(listener: (seconds: number) => void): () => void;
  /**
   * Like a hidden tab, it then has no frames and its timers fire once a minute, while messages still arrive. The first
   * frame afterwards spans the whole time.
   */
  setHidden(hidden: boolean): void;
  jumpWallClock(ms: number): void;
}

/** Something that the host or a client reported to its `onError`. */
export interface TestError {
  readonly error: unknown;
  readonly source: string;
}

/** A real host and real clients in simulated time, which moves only while one of its promises is waited for. */
export interface TestWorld<TCommands extends GameCommandMap = GameCommandMap>
  extends Pick<TestClock, "now" | "advance" | "until" | "wait"> {
  /** The host's monotonic clock is this one. Each client's is ahead of it by an amount of its own. */
  readonly clock: TestClock;
  /** The host and its router. A crash or a restart replaces them. */
  readonly host: WorldGameHost;
  readonly router: HostRouter;
  /** The host's own context of the default world, which a test may write to. It throws unless that is loaded. */
  readonly ctx: GameContext;
  /** Like `ctx`, for any world of the game. */
  ctxOf(serverId: string): GameContext;
  /** A context that holds what a world's store does. It throws if nothing was stored. */
  saved(serverId?: string): Promise<GameContext>;
  /** Lets time pass until a user has joined. A refusal rejects, with its reason. */
  join(userId: string, options?: TestJoinOptions<TCommands>): Promise<TestClient<TCommands>>;
  /** Starts to join, as `connectWorld` does, and lets no time pass. */
  connect(userId: string, options?: TestJoinOptions<TCommands>): Promise<JoinOutcome<{ world: TestClient<TCommands> }>>;
  /** A link to set up or tap before a client joins over it. */
  createLink(changes?: Partial<LinkConditions>): TestLink;
  /** Changes every link, and those that are made later. */
  setLink(changes: Partial<LinkConditions>): void;
  setStore(changes: Partial<StoreConditions>): void;
  /** Ends the host with no chance to save. Another starts on the same stores after `downMs`, which defaults to 0. */
  crash(downMs?: number): void;
  /** Lets time pass until the host has saved and closed, and starts another. It rejects if the save failed. */
  restart(): Promise<void>;
  /** Blocks the host for the next `ms`. Its timers and messages wait. */
  stallHost(ms: number): void;
  /** Moves the host's wall clock. */
  jumpWallClock(ms: number): void;
  /** Ends every fault of the links, the store, the clients and the host. Latency and jitter stay. */
  heal(): void;
  /** Gives the errors that were reported since the last call, leaving out those that the simulated store made up. */
  takeErrors(): TestError[];
  /** Heals, and closes the clients and the host. It rejects if an error was not taken, or a timer is left. */
  close(): Promise<void>;
}
