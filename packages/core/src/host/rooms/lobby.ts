import { checkNumber, checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { UNLIMITED_SLOTS } from "../../game/roomCapacity.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import { type HostOutcome, refused, STORE_UNAVAILABLE } from "../hostRefusal.js";
import { MAX_ID_LENGTH } from "../protocol/messageLimits.js";
import { CodeGuesses } from "./codeGuesses.js";
import { Doorman, invalid, NO_SUCH_ROOM, type Visit } from "./doorman.js";
import { Entrance, type EntranceOptions, type Joined } from "./entrance.js";
import { GameCatalog, type GameCatalogOptions } from "./gameCatalog.js";
import { isServerMember, selectJoinTarget } from "./hostPolicy.js";
import {
  browseSessions,
  type MatchFilter,
  OPEN_SERVER_LISTING_LIMIT,
  OPEN_SERVER_LISTING_MAX,
  type SessionListing,
} from "./listings.js";
import { RoomDirectory, type RoomDirectoryOptions } from "./roomDirectory.js";
import { listingOf, type RoomEntry } from "./roomEntry.js";
import { faultOfAttributes, faultOfFilter } from "./roomFields.js";
import type { RoomRules } from "./roomRules.js";
import { isAtCapacity, NO_MORE_ROOMS, RoomSurvey } from "./roomSurvey.js";
import { RoomSweeper, type RoomSweeperOptions } from "./roomSweeper.js";
import { suitsChoice, wayIn } from "./wayIn.js";

/** A request for a seat. */
export interface JoinRequest extends Visit {
  /** Asked of each room that the host picks for a request without `serverId`. */
  vet?(serverId: string): Refusal | undefined | Promise<Refusal | undefined>;
}

/** Which rooms to list. */
export interface BrowseRequest {
  readonly gameId: string;
  readonly filter?: MatchFilter;
  /** Defaults to 20, and counts as 100 at most. */
  readonly limit?: number;
}

/** What a lobby takes from its host. */
export interface LobbyOptions
  extends GameCatalogOptions,
    RoomDirectoryOptions,
    EntranceOptions,
    Omit<RoomSweeperOptions, "records"> {
  readonly records: HostPersistence;
  randomId(): string;
}

/** How many rooms matchmaking tries for one request. */
const MAX_TRIES = 8;
/** Refusals of one room that say nothing of the next. */
const TRY_ANOTHER = ["full", "closed", "unauthorized", "wrong-host", "world-unavailable"];

/** Takes each join to its room: the one that it names, the one that its code opens, a new one, or a match. */
export class Lobby {
  readonly entrance: Entrance;
  private readonly games: GameCatalog;
  private readonly directory: RoomDirectory;
  private readonly survey: RoomSurvey;
  private readonly doorman: Doorman;

  constructor(private readonly options: LobbyOptions) {
    this.games = new GameCatalog(options);
    const sweeper = new RoomSweeper(options);
    this.directory = new RoomDirectory(options, (gameId, rooms) => sweeper.consider(gameId, rooms));
    this.survey = new RoomSurvey(options.keeper, options.scheduler);
    this.doorman = new Doorman(new CodeGuesses(options.joinCodeLimits, options.scheduler), options.randomId);
    this.entrance = new Entrance(options, this.directory, this.survey, this.doorman);
  }

  async join(request: JoinRequest): Promise<Joined> {
    const { gameId, serverId, attributes } = request;
    const fault = attributes === undefined ? undefined : faultOfAttributes(attributes);
    if (fault) return refused(invalid(fault));
    if (serverId !== undefined) return this.entrance.enter(request, serverId);
    return this.games.withRules(gameId, (rules) => this.place(request, rules));
  }

  browse(request: BrowseRequest): Promise<HostOutcome<{ listings: SessionListing[] }>> {
    const { gameId, filter, limit = OPEN_SERVER_LISTING_LIMIT } = request;
    const fault = faultOfFilter(filter ?? {});
    if (fault) throw new TypeError(`Bad ${fault}.`);
    const options = { limit: Math.min(checkNumber("limit", limit, 0), OPEN_SERVER_LISTING_MAX) };
    return this.games.withRules<{ listings: SessionListing[] }>(checkString("gameId", gameId), async (rules) => {
      const stored = rules.isListed ? await this.directory.read(gameId) : [];
      if (!stored) return refused(STORE_UNAVAILABLE);
      const all = this.survey.rooms(gameId, stored, rules).map((room) => listingOf(gameId, room));
      return { ok: true, listings: browseSessions(all, filter, options) };
    });
  }

  private place(request: JoinRequest, rules: RoomRules): Promise<Joined> {
    const { gameId, code } = request;
    if (code !== undefined) return this.joinByCode(request, code, rules);
    const way = wayIn(request, rules);
    if (way === "home" && this.hasFixedHome(rules)) return this.send(request, gameId, true);
    return way === "own" ? this.create(request, rules) : this.match(request, rules);
  }

  /** Whether everyone goes to the world that has the game's id, whatever the directory says. */
  private hasFixedHome({ isListed, topology, maxServers }: RoomRules): boolean {
    return !isListed || (topology === "shared" && maxServers === Infinity && !this.options.createServerId);
  }

  private async joinByCode(request: JoinRequest, code: string, rules: RoomRules): Promise<Joined> {
    const { gameId, userId } = request;
    const stored = rules.isListed ? await this.directory.read(gameId) : [];
    if (!stored) return refused(STORE_UNAVAILABLE);
    const found = this.doorman.find(userId, code, this.survey.rooms(gameId, stored, rules));
    return "reason" in found ? refused(found) : this.send(request, found.serverId);
  }

  private async create(request: JoinRequest, rules: RoomRules): Promise<Joined> {
    const { gameId, role } = request;
    if (role === "spectator") return refused(NO_SUCH_ROOM);
    const stored = await this.directory.read(gameId);
    if (!stored) return refused(STORE_UNAVAILABLE);
    const rooms = this.survey.forecast(gameId, stored, rules);
    const own = rooms.find((room) => this.isAskedForAgain(request, room));
    return own ? this.send(request, own.serverId) : this.open(request, rules, stored, rooms, false);
  }

  /** Whether the user is in a room that an earlier request like this one made, whose answer may have been lost. */
  private isAskedForAgain(request: JoinRequest, room: RoomEntry): boolean {
    const { gameId, userId, operations } = request;
    if (!isServerMember(room.memberUserIds, userId)) return false;
    if (suitsChoice(room, request)) return true;
    const founder = this.options.keeper.loadedAt({ gameId, serverId: room.serverId })?.door.founder;
    return founder !== undefined && founder === operations?.client;
  }

  private async match(request: JoinRequest, rules: RoomRules): Promise<Joined> {
    const { gameId, userId, role } = request;
    const { matchmaking: mode } = rules;
    const isHome = mode === "singleton";
    // A singleton's own door says whether it is full, as the directory may be behind.
    const slotsPerServer = isHome || role === "spectator" ? UNLIMITED_SLOTS : undefined;
    const tried = new Set<string>();
    while (true) {
      const stored = await this.directory.read(gameId);
      if (!stored) return refused(STORE_UNAVAILABLE);
      const rooms = this.survey.forecast(gameId, stored, rules);
      const mayBeEmpty = isHome || !isAtCapacity(rooms, rules);
      const isOwn = (room: RoomEntry): boolean => isServerMember(room.memberUserIds, userId);
      const candidates = rooms.filter(
        (room) =>
          !tried.has(room.serverId) &&
          (isOwn(room) || (room.status !== "closed" && (mayBeEmpty || room.memberCount > 0))),
      );
      const target = selectJoinTarget(tried.size < MAX_TRIES ? candidates : [], { userId, mode, slotsPerServer });
      if (target.kind !== "join") {
        return role === "spectator" && !isHome
          ? refused(NO_SUCH_ROOM)
          : this.open(request, rules, stored, rooms, isHome);
      }
      const { serverId } = target.row;
      const joined = await this.send(request, serverId, isHome);
      if (joined.ok || isHome || joined.url !== undefined || !TRY_ANOTHER.includes(joined.reason)) return joined;
      // Their place is kept there, so they wait for its host rather than take a second one.
      if (joined.reason === "wrong-host" && isOwn(target.row)) return joined;
      tried.add(serverId);
    }
  }

  private async open(
    request: JoinRequest,
    rules: RoomRules,
    stored: readonly RoomEntry[],
    rooms: readonly RoomEntry[],
    isHome: boolean,
  ): Promise<Joined> {
    const { gameId } = request;
    const { createServerId, randomId, onError } = this.options;
    this.survey.wakeAbandoned(gameId, stored);
    if (!isHome && isAtCapacity(rooms, rules)) return refused(NO_MORE_ROOMS);
    if (!createServerId) return this.send(request, isHome ? gameId : randomId(), isHome);
    try {
      return this.send(request, unusedId(createServerId, rooms), isHome);
    } catch (error) {
      onError(error, "createServerId");
      return refused({ reason: "world-unavailable", detail: "No room could be made. The server's log has the cause." });
    }
  }

  /** Enters a room that the host picked. Until then the player is booked, so that those who follow see it fuller. */
  private send(request: JoinRequest, serverId: string, isHome = false): Promise<Joined> {
    const { gameId, userId, role, attributes } = request;
    const enter = async (): Promise<Joined> => {
      const refusal = await request.vet?.(serverId);
      return refusal ? refused(refusal) : this.entrance.enter(request, serverId, isHome);
    };
    if (role === "spectator") return enter();
    return this.survey.book({ gameId, serverId, userId, isOpenToOthers: isHome || !attributes }, enter);
  }
}

/** A counter starts again with its process, so it is asked until it has passed the rooms of earlier ones. */
function unusedId(createServerId: () => string, rooms: readonly RoomEntry[]): string {
  const used = new Set(rooms.map((room) => room.serverId));
  for (let tries = 0; tries <= used.size; tries++) {
    const serverId = checkString("What createServerId gives", createServerId());
    if (serverId === "" || serverId.length > MAX_ID_LENGTH) {
      throw new RangeError(`createServerId must give 1 to ${MAX_ID_LENGTH} characters.`);
    }
    if (!used.has(serverId)) return serverId;
  }
  throw new Error("createServerId gives only ids that rooms have already.");
}
