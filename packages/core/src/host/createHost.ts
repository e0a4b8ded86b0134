import { checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { createConsoleReporter } from "../base/errors.js";
import { refuse } from "../base/result.js";
import type { Scheduler } from "../base/scheduler.js";
import type { HostPersistence } from "../persist/records/hostPersistence.js";
import type { HostObserver } from "./hostObserver.js";
import { type HostOutcome, type HostRefusal, requireOk } from "./hostRefusal.js";
import { checkHostUrl, DEFAULT_CREATION_LIMIT, type HostPolicy, resolveHostSettings } from "./hostSettings.js";
import type { DrainOptions, Host } from "./hostTypes.js";
import type { GameRuntimePlayerView, GameRuntimeServerView } from "./protocol/protocol.js";
import { RateWindow } from "./rateWindow.js";
import type { Room } from "./room.js";
import { RoomKeeper, type WorldLoader } from "./roomKeeper.js";
import { Lobby, type LobbyOptions } from "./rooms/lobby.js";
import { type MemberAddress, MemberRecall } from "./runtime/memberRecall.js";
import { createHostSocial } from "./social/hostSocial.js";
import type { SocialOptions } from "./social/roomSocial.js";
import { createSocialRules } from "./social/socialRules.js";
import { serverViewOf } from "./worldTopics.js";

const IN_ANOTHER_WORLD: HostRefusal = { reason: "displaced", detail: "This user has joined another world." };
const CLOSING: HostRefusal = { reason: "server-closing" };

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
  const { graceMs, tickHz, maxWorlds, worldCreationLimit, spectators, publicUrl, storeTimeoutMs } =
    resolveHostSettings(options);
  const creations = new RateWindow(worldCreationLimit);
  // Counted apart, so that no flood of other worlds locks players out. A host may take any text as a game's id.
  const defaultCreations = new RateWindow(DEFAULT_CREATION_LIMIT);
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
    publicUrl,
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
