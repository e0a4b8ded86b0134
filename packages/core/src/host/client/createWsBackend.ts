import { checkOptions, checkString } from "../../base/checkOptions.js";
import { type Outcome, refuse } from "../../base/result.js";
import { createWorldStates } from "../../base/worldStates.js";
import { requireOk, UNKNOWN_CODE } from "../hostRefusal.js";
import type { ClientPlatform } from "../platform.js";
import type { JoinServerResult, MultiplayerRole } from "../protocol/protocol.js";
import type { MatchFilter, SessionListing } from "../rooms/listings.js";
import type { RoomChoice } from "../rooms/roomEntry.js";
import { createSocialClient } from "../social/client/createSocialClient.js";
import type { SocialClient } from "../social/client/socialClient.js";
import { createPoseSyncGate, type PoseSyncTuning } from "../social/presence/poseSyncGate.js";
import { askLink } from "./askLink.js";
import { HostLink, type LinkOptions } from "./hostLink.js";
import { JoinedWorlds, type MembershipState } from "./joinedWorlds.js";
import { type JoinOutcome, joinRefused } from "./joinOutcome.js";
import { createRuntimeFeeds, type GameRuntimeFeeds } from "./runtimeFeeds.js";
import { TopicBoard } from "./topicBoard.js";

/** Joins worlds and runs commands, with no game definition at hand. */
export interface GameRuntimeTransport {
  /**
   * Joins the world that is named, a new room with `attributes`, or else the one that the host picks. Use the `serverId`
   * of the outcome from then on. The membership is resumed after each reconnection.
   */
  joinServer(
    request: RoomChoice & {
      role?: MultiplayerRole;
      /** The version of the game that this client is for. Given one, a host of another refuses with `reload-required`. */
      version?: number;
    },
  ): Promise<JoinOutcome<JoinServerResult>>;
  leaveServer(request: { serverId: string }): Promise<void>;
  /** Applies once, whatever happens to the connection. */
  runCommand(request: { serverId: string; command: string; input?: unknown }): Promise<Outcome>;
  /** Tells when a joined world's seat is lost, is back, or is gone for good. Gives a way to stop. */
  watchMembership?(serverId: string, onChange: (state: MembershipState) => void): () => void;
}

/**
 * A client of the JSON API. Its worlds share one connection, but for those that are at another host. A game's client
 * uses `connectWorld`, which gets binary frames.
 */
export interface WsBackend extends SocialClient {
  readonly transport: GameRuntimeTransport;
  readonly feeds: GameRuntimeFeeds & SocialClient["feeds"];
  /**
   * A game's public rooms, the fullest first: 20 by default, and 100 at most. A refusal rejects, as the error's `cause`.
   * @capability List rooms in a lobby
   */
  browse(request: { gameId: string; filter?: MatchFilter; limit?: number }): Promise<SessionListing[]>;
  /**
   * Joins the room that a code opens, or gives null if none has it.
   * @capability Join a friend's private room
   */
  joinByCode(request: {
    gameId: string;
    code: string;
    role?: MultiplayerRole;
    version?: number;
  }): Promise<JoinOutcome<JoinServerResult> | null>;
  /** Who the host takes this client to be, once it has answered. Until then, who it claims to be. */
  readonly userId: string | undefined;
  /** The credential in use. Keep one that the host issued to a guest, and pass it in to come back as the same user. */
  readonly token: string | undefined;
  /** The last round trip to the host, and an average of them, in milliseconds. */
  readonly rtt: { readonly sampleMs: number; readonly smoothedMs: number };
  /** The host's clock, in milliseconds, as well as pings can tell. NaN until the first is answered. */
  serverNow(): number;
  /** Drops the connection for good. Its players stay in their worlds for the grace period. */
  close(): void;
}

/** How a backend reaches its host, and how often it tells it where the player is. */
export interface BackendOptions extends LinkOptions {
  /** What it leaves out is as in `DEFAULT_POSE_SYNC_TUNING`. */
  readonly poseTuning?: Partial<PoseSyncTuning>;
}

/** `createWsBackend` of `@jgengine/ws`, on any platform. The caller checks the options' keys, and may add its own. */
export function createWsBackend(platform: ClientPlatform, options: BackendOptions): WsBackend {
  // A wrong tuning throws here, before there is a connection to close.
  createPoseSyncGate(options.poseTuning);
  const link = new HostLink(platform, options);
  const boardOf = createWorldStates(
    () => new TopicBoard(link.onError),
    (board) => board.isInUse,
  );
  const worlds = new JoinedWorlds(link, boardOf);

  const social = createSocialClient(link, boardOf, options.poseTuning);
  return {
    ...social,
    transport: {
      async joinServer(request) {
        checkOptions("joinServer", request, ["gameId", "serverId", "code", "attributes", "role", "version"]);
        const joined = await worlds.join(request);
        return joined.ok ? joined : joinRefused(joined);
      },
      leaveServer: async ({ serverId }) => worlds.at(serverId)?.leave(),
      runCommand: async ({ serverId, command, input }) =>
        worlds.at(serverId)?.run(command, input) ?? refuse("not-a-member"),
      watchMembership: (serverId, onChange) => worlds.watch(serverId, onChange),
    },
    async joinByCode(request) {
      checkOptions("joinByCode", request, ["gameId", "code", "role", "version"]);
      const joined = await worlds.join({ ...request, code: checkString("code", request.code) });
      if (joined.ok) return joined;
      return joined.reason === UNKNOWN_CODE.reason ? null : joinRefused(joined);
    },
    async browse(request) {
      checkOptions("browse", request, ["gameId", "filter", "limit"]);
      return requireOk("Browsing", await askLink(link, { t: "browse", ...request })).result as SessionListing[];
    },
    feeds: { ...createRuntimeFeeds(boardOf), ...social.feeds },
    get userId() {
      return link.userId;
    },
    get token() {
      return link.token;
    },
    rtt: link.clock.rtt,
    serverNow: () => link.clock.serverNow(),
    close: () => link.close({ reason: "closed" }),
  };
}
