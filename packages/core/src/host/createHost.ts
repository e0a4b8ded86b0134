import { checkChoice, checkNumber, checkString } from "../base/checkOptions.js";
import { createConsoleReporter, type ErrorReporter } from "../base/errors.js";
import { type Outcome, refuse } from "../base/result.js";
import { MAX_DELAY_MS, type Scheduler } from "../base/scheduler.js";
import type { HostedWorld } from "./hostedWorld.js";
import { type CommandRateLimit, checkRateLimit, RateWindow } from "./rateWindow.js";
import { Room } from "./room.js";
import { type CommandRequest, type Seat, type SeatRequest, type SeatView, viewOf } from "./seat.js";

/** How long a player whose connection dropped stays in a world, in milliseconds. */
export const DEFAULT_GRACE_MS = 15_000;
const DEFAULT_CREATION_LIMIT: CommandRateLimit = { count: 100, perMs: 60_000 };

/** Names one world. */
export interface WorldAddress {
  readonly gameId: string;
  readonly serverId: string;
}

/** A member of a loaded world. `gameId` is needed only if they are in two games' worlds with one `serverId`. */
export interface MemberAddress {
  readonly userId: string;
  readonly serverId: string;
  readonly gameId?: string;
}

/** The rules that a host keeps for all of its worlds. */
export interface HostPolicy {
  /** Defaults to 15,000. */
  readonly graceMs?: number;
  /** Steps per second for games without `simulation.hz`. Defaults to 30. */
  readonly tickHz?: number;
  /** The most worlds that may be loaded at once. Defaults to 1,000. */
  readonly maxWorlds?: number;
  /** How fast worlds that were never saved may be made, games' default ones aside. Defaults to 100 a minute. */
  readonly worldCreationLimit?: CommandRateLimit;
  /** Lets clients join only to watch. Defaults to false. */
  readonly spectators?: boolean;
  /** Hears of each failure in a game, a store or the host. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

/** The keys of `HostPolicy`. */
export const HOST_POLICY_KEYS: readonly (keyof HostPolicy)[] = [
  "graceMs",
  "tickHz",
  "maxWorlds",
  "worldCreationLimit",
  "spectators",
  "onError",
];

/** A host's policy, and what it is given of the world outside. */
export interface HostOptions extends HostPolicy {
  /** Loads a world, or gives null for a game that is not hosted here. `report` names the world in what it is told. */
  loadWorld(address: WorldAddress, report: ErrorReporter): Promise<HostedWorld | null>;
  readonly scheduler: Scheduler;
  /** Gives 128 unguessable bits as text. */
  randomId(): string;
}

/** Many worlds, each loaded on its first join and unloaded when it is empty and saved. */
export interface Host {
  /** Seats a client. `serverId` defaults to `gameId`. It resolves once the membership is stored. */
  join(
    request: SeatRequest & { readonly gameId: string; readonly serverId?: string },
  ): Promise<Outcome<{ seat: Seat }>>;
  /** Runs a command for a member as if they had sent it, and resolves once it is stored. */
  runCommand(request: MemberAddress & CommandRequest): Promise<Outcome>;
  /** Takes a member out of a world, connected or not. */
  leaveServer(member: MemberAddress): Promise<void>;
  /** What a member sees, or null if they are not in that world. */
  view(member: MemberAddress): (SeatView & WorldAddress) | null;
  /** The worlds that are loaded. */
  worlds(): WorldAddress[];
  /** Steps every world in real time from now on. */
  start(): void;
  stop(): void;
  /** Steps every loaded world by hand. */
  tick(seconds: number): void;
  /** Resolves once every world is stored, and rejects if one could not be. */
  flush(): Promise<void>;
  /** Saves and unloads every world, and refuses later joins. Players keep their places for the next start. */
  close(): Promise<void>;
}

type Loaded = Outcome<{ room: Room }>;

/** Makes a host over any kind of world. `createWorldGameHost` is the one for games made with `defineGame`. */
export function createHost(options: HostOptions): Host {
  const { scheduler, randomId, onError = createConsoleReporter() } = options;
  const graceMs = checkNumber("graceMs", options.graceMs ?? DEFAULT_GRACE_MS, 0, MAX_DELAY_MS);
  const tickHz = checkNumber("tickHz", options.tickHz ?? 30, 0.001, 1000);
  const maxWorlds = checkNumber("maxWorlds", options.maxWorlds ?? 1000, 1);
  const spectators = checkChoice("spectators", options.spectators ?? false, [true, false]);
  const creations = new RateWindow(
    checkRateLimit("worldCreationLimit", options.worldCreationLimit ?? DEFAULT_CREATION_LIMIT),
  );
  // Counted apart, so that no flood of other worlds locks players out. A host may take any text as a game's id.
  const defaultCreations = new RateWindow(DEFAULT_CREATION_LIMIT);
  const rooms = new Map<string, Room>();
  const loading = new Map<string, Promise<Loaded>>();
  const releasing = new Map<string, Promise<void>>();
  let running = false;
  let closing: Promise<void> | undefined;

  async function load(key: string, address: WorldAddress): Promise<Loaded> {
    const { gameId, serverId } = address;
    const name = `world ${JSON.stringify(serverId)} of game ${JSON.stringify(gameId)}`;
    const report: ErrorReporter = (error, source) => onError(error, `${source} in ${name}`);
    try {
      await releasing.get(key);
      const world = await options.loadWorld(address, report);
      if (!world) return refuse("unknown-game", `This server has no game ${JSON.stringify(gameId)}.`);
      if (closing || (world.isNew && !(serverId === gameId ? defaultCreations : creations).allow(scheduler.now()))) {
        await world.release();
        return closing ? refuse("server-closing") : refuse("rate-limited", "New worlds are being made too quickly.");
      }
      const onClose = (released: Promise<void>): void => {
        rooms.delete(key);
        releasing.set(key, released);
        void released.then(() => releasing.delete(key));
      };
      const room = new Room(gameId, serverId, world, { scheduler, graceMs, report, randomId, onClose });
      rooms.set(key, room);
      return { ok: true, room };
    } catch (error) {
      onError(error, `loading ${name}`);
      return refuse("world-unavailable", "The world could not be loaded. The server's log has the cause.");
    } finally {
      loading.delete(key);
    }
  }

  async function roomAt(address: WorldAddress): Promise<Loaded> {
    const key = JSON.stringify([address.gameId, address.serverId]);
    const room = rooms.get(key);
    if (room) return { ok: true, room };
    if (!loading.has(key) && rooms.size + loading.size >= maxWorlds) return refuse("too-many-worlds");
    const loaded = loading.get(key) ?? load(key, address);
    loading.set(key, loaded);
    return loaded;
  }

  function roomOf({ userId, serverId, gameId }: MemberAddress): Room | undefined {
    for (const room of rooms.values()) {
      if (room.serverId === serverId && room.gameId === (gameId ?? room.gameId) && room.has(userId)) return room;
    }
    return undefined;
  }

  async function saveAll(save: (room: Room) => Promise<boolean>): Promise<void> {
    const all = [...rooms.values()];
    const saved = await Promise.all(all.map(save));
    await Promise.all(releasing.values());
    const lost = all.filter((_, index) => !saved[index]).map(({ serverId }) => JSON.stringify(serverId));
    if (lost.length > 0) throw new Error(`These worlds could not be saved: ${lost.join(", ")}.`);
  }

  return {
    async join({ gameId, serverId = gameId, ...request }) {
      for (const [name, id] of Object.entries({ userId: request.userId, gameId, serverId })) checkString(name, id);
      if (request.role === "spectator" && !spectators) return refuse("no-spectators");
      while (!closing) {
        const found = await roomAt({ gameId, serverId });
        if (!found.ok) return found;
        if (found.room.closed || closing) continue;
        if (running) found.room.pacemaker.start(tickHz);
        return found.room.admit(request);
      }
      return refuse("server-closing");
    },
    async runCommand(request) {
      if (closing) return refuse("server-closing");
      checkString("command", request.command);
      const room = roomOf(request);
      if (!room) return refuse("not-a-member");
      return (await room.run(request.userId, request)) ?? refuse("outcome-unknown");
    },
    leaveServer: async (member) => roomOf(member)?.remove(member.userId),
    view(member) {
      const room = roomOf(member);
      return room ? { gameId: room.gameId, serverId: room.serverId, ...viewOf(room.world, null, member) } : null;
    },
    worlds: () => [...rooms.values()].map(({ gameId, serverId }) => ({ gameId, serverId })),
    start() {
      running = !closing;
      for (const room of running ? rooms.values() : []) room.pacemaker.start(tickHz);
    },
    stop() {
      running = false;
      for (const room of rooms.values()) {
        room.pacemaker.stop();
        room.requestFrame();
      }
    },
    tick(seconds) {
      checkNumber("The seconds to tick by", seconds, 0);
      for (const room of rooms.values()) room.pacemaker.advance(seconds);
    },
    flush: () => saveAll((room) => room.flush()),
    close() {
      closing ??= Promise.all(loading.values()).then(() => saveAll((room) => room.shutDown()));
      return closing;
    },
  };
}
