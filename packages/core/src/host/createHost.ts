import { checkChoice, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { createConsoleReporter, type ErrorReporter } from "../base/errors.js";
import { refuse } from "../base/result.js";
import { MAX_DELAY_MS, type Scheduler } from "../base/scheduler.js";
import type { HostPersistence } from "../persist/records/hostPersistence.js";
import type { HostObserver } from "./hostObserver.js";
import { type HostOutcome, type HostRefusal, requireOk } from "./hostRefusal.js";
import type { DrainOptions, Host } from "./hostTypes.js";
import type { GameRuntimePlayerView, GameRuntimeServerView } from "./protocol/protocol.js";
import { type CommandRateLimit, checkRateLimit, RateWindow } from "./rateWindow.js";
import type { Room } from "./room.js";
import { RoomKeeper, type WorldLoader } from "./roomKeeper.js";
import { Lobby, type LobbyOptions } from "./rooms/lobby.js";
import { checkRoomPolicy, type RoomPolicy } from "./rooms/roomRules.js";
import { type MemberAddress, MemberRecall } from "./runtime/memberRecall.js";
import { createHostSocial } from "./social/hostSocial.js";
import type { SocialOptions } from "./social/roomSocial.js";
import { createSocialRules, SOCIAL_POLICY_KEYS, type SocialPolicy } from "./social/socialRules.js";
import { serverViewOf } from "./worldTopics.js";

/** How long a player whose connection dropped stays in a world, in milliseconds. */
export const DEFAULT_GRACE_MS = 15_000;
/** How long a host waits for a store, in milliseconds. */
export const DEFAULT_STORE_TIMEOUT_MS = 10_000;
const DEFAULT_CREATION_LIMIT: CommandRateLimit = { count: 100, perMs: 60_000 };
const IN_ANOTHER_WORLD: HostRefusal = { reason: "displaced", detail: "This user has joined another world." };
const CLOSING: HostRefusal = { reason: "server-closing" };

/** The rules that a host keeps for all of its worlds. */
export interface HostPolicy extends RoomPolicy, SocialPolicy {
  /** Defaults to 15,000. */
  readonly graceMs?: number;
  /** Steps per second for games without `simulation.hz`. Defaults to 30. */
  readonly tickHz?: number;
  /** The most worlds that may be loaded at once. Defaults to 1,000. */
  readonly maxWorlds?: number;
  /** How fast worlds that were never saved may be made, games' default ones aside. Defaults to 100 a minute. */
  readonly worldCreationLimit?: CommandRateLimit;
  /**
   * Lets clients join only to watch. Defaults to false.
   * @capability Let people watch
   */
  readonly spectators?: boolean;
  /**
   * The `ws:` or `wss:` URL of this very host. Hosts that share its store send clients there for the worlds it owns.
   * @capability Share worlds among several hosts
   */
  readonly publicUrl?: string;
  /** How long a load or a save may take, retries included, and so a command while the store is down. Defaults to 10,000. */
  readonly storeTimeoutMs?: number;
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
  "publicUrl",
  "storeTimeoutMs",
  "onError",
  ...SOCIAL_POLICY_KEYS,
  "slotsPerServer",
  "matchmaking",
  "createServerId",
  "joinCodeLimits",
  "keepEmptyRoomsMs",
];

/** A host's policy, and what it is given of the world outside. */
export interface HostOptions extends HostPolicy, Pick<LobbyOptions, "describeGame">, Pick<SocialOptions, "onFeed"> {
  readonly loadWorld: WorldLoader;
  readonly scheduler: Scheduler;
  readonly observer?: HostObserver;
  readonly records: HostPersistence;
  /** Milliseconds since 1970. */
  wallClock(): number;
  /** Gives 128 unguessable bits as text. */
  randomId(): string;
}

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
  const storeTimeoutMs = checkNumber(
    "storeTimeoutMs",
    options.storeTimeoutMs ?? DEFAULT_STORE_TIMEOUT_MS,
    1,
    MAX_DELAY_MS,
  );
  checkRoomPolicy(options);
  let running = false;
  /** Set once it drains: what every client is told. */
  let farewell: HostRefusal | undefined;
  let draining: Promise<void> | undefined;
  const rooms: RoomKeeper = new RoomKeeper({
    ...{ scheduler, randomId, onError, graceMs, maxWorlds, storeTimeoutMs },
    policy: options,
    loadWorld: options.loadWorld,
    observer: options.observer,
    records: options.records,
    socialRules: createSocialRules(options),
    onFeed: options.onFeed,
    wallClock: options.wallClock,
    async leaveOthers(room, userId) {
      const others = rooms.all().filter((other) => other !== room && other.gameId === room.gameId && other.has(userId));
      await Promise.all(others.map((other) => other.remove(userId, IN_ANOTHER_WORLD)));
    },
    publicUrl: checkHostUrl("publicUrl", options.publicUrl),
    objection({ gameId, serverId }, { isNew }) {
      if (farewell || !isNew || (serverId === gameId ? defaultCreations : creations).allow(scheduler.now())) {
        return farewell;
      }
      return { reason: "rate-limited", detail: "New worlds are being made too quickly." };
    },
  });

  const lobby = new Lobby({
    ...options,
    ...{ keeper: rooms, onError, storeTimeoutMs },
    farewell: () => farewell,
    admit(room, request) {
      if (running) room.start(tickHz);
      return room.admit(request);
    },
  });

  function roomOf({ userId, serverId, gameId }: MemberAddress): Room | undefined {
    return rooms
      .all()
      .find((room) => room.serverId === serverId && room.gameId === (gameId ?? room.gameId) && room.has(userId));
  }

  function view(member: MemberAddress): GameRuntimeServerView<unknown> | null {
    const room = roomOf(member);
    return room ? serverViewOf(room, { userId: member.userId }, null) : null;
  }

  function playerView(member: MemberAddress): GameRuntimePlayerView | null {
    return roomOf(member)?.world.paged?.playerView(member.userId) ?? null;
  }

  const recall = new MemberRecall({
    ...{ keeper: rooms, records: options.records, scheduler, storeTimeoutMs, onError },
    onLoad: (room) => running && room.start(tickHz),
  });

  async function reach(member: MemberAddress): Promise<HostOutcome<{ room: Room }>> {
    for (const name of ["userId", "serverId"] as const) checkString(name, member[name]);
    return farewell ? refuse("not-a-member") : recall.roomOf(member);
  }

  /** Acts at once if the member's world is loaded. Only a world that could not be read rejects. */
  async function withRoom<T>(member: MemberAddress, act: (room: Room | undefined) => T | Promise<T>): Promise<T> {
    const room = roomOf(member);
    if (room) return act(room);
    const found = await reach(member);
    const isElsewhere = !found.ok && ["not-a-member", "wrong-host"].includes(found.reason);
    return act(isElsewhere ? undefined : requireOk("Loading the world", found).room);
  }

  async function saveAll(save: (room: Room) => Promise<boolean>, all = rooms.all()): Promise<void> {
    const saved = await Promise.all(all.map(save));
    const lost = all.filter((_, index) => !saved[index]).map(({ serverId }) => JSON.stringify(serverId));
    if (lost.length > 0) throw new Error(`These worlds could not be saved: ${lost.join(", ")}.`);
    await rooms.released();
  }

  async function drain(drainOptions: DrainOptions = {}): Promise<void> {
    checkOptions("drain", drainOptions, ["to"]);
    const url = checkHostUrl("to", drainOptions.to);
    farewell ??= url ? { reason: "wrong-host", detail: `This host has handed over to ${url}.`, url } : CLOSING;
    const refusal = farewell;
    draining ??= saveAll((room) => room.shutDown(refusal)).finally(() => rooms.loaded());
    return draining;
  }

  return {
    ...createHostSocial(
      options.records,
      () => rooms.all(),
      (member) => withRoom(member, (room) => room),
    ),
    async join(request) {
      const { userId, gameId, serverId = "", code = "" } = request;
      for (const [name, id] of Object.entries({ userId, gameId, serverId, code })) checkString(name, id);
      if (request.role === "spectator" && !spectators) return refuse("no-spectators");
      return farewell ? { ok: false, ...farewell } : lobby.join(request);
    },
    browse: async (request) => (farewell ? { ok: false, ...CLOSING } : lobby.browse(request)),
    closeServer: async (address) => (farewell ? { ok: false, ...CLOSING } : lobby.entrance.shut(address)),
    async runCommand(request) {
      if (farewell) return { ok: false, ...CLOSING };
      checkString("command", request.command);
      const room = roomOf(request);
      const found = room ? { ok: true as const, room } : await reach(request);
      if (!found.ok) return found;
      return (await found.room.run(request.userId, request)) ?? refuse("outcome-unknown");
    },
    leaveServer: (member) => withRoom(member, (room) => room?.remove(member.userId)),
    view,
    playerView,
    getServerView: <TState>(member: MemberAddress) =>
      withRoom(member, () => view(member) as GameRuntimeServerView<TState> | null),
    getPlayerView: (member) => withRoom(member, () => playerView(member)),
    rewind({ serverId, gameId, agoMs }) {
      const atMs = scheduler.now() - checkNumber("The time to rewind by", agoMs);
      const room = rooms.all().find((room) => room.serverId === serverId && room.gameId === (gameId ?? room.gameId));
      return room?.world.live?.positionsAt(room.pacemaker.stepTimes.tickAt(atMs)) ?? [];
    },
    worlds: () => rooms.all().map(({ gameId, serverId }) => ({ gameId, serverId })),
    census: () => ({ isDraining: farewell !== undefined, worlds: rooms.all().map((room) => room.census()) }),
    start() {
      running = !farewell;
      for (const room of running ? rooms.all() : []) room.start(tickHz);
    },
    stop() {
      running = false;
      for (const room of rooms.all()) {
        room.pacemaker.stop();
        room.requestFrame();
      }
    },
    tick(seconds) {
      checkNumber("The seconds to tick by", seconds, 0);
      for (const room of rooms.all()) room.pacemaker.advance(seconds);
    },
    flush: () => saveAll((room) => room.flush()),
    unloadUnattended: (address) =>
      saveAll(
        (room) => room.shutDown({ reason: "world-restarting" }),
        rooms.all().filter((room) => room.isUnattended && (!address || room === rooms.loadedAt(address))),
      ),
    drain,
    close: () => drain(),
  };
}

function checkHostUrl(name: string, url: string | undefined): string | undefined {
  if (url === undefined || /^wss?:\/\/[^\s/?#]+[^\s#]*$/i.test(checkString(name, url))) return url;
  throw new TypeError(`${name} must be like "ws://host:port" or "wss://host/ws", not ${JSON.stringify(url)}.`);
}
