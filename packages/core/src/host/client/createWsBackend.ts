import { checkOptions } from "../../base/checkOptions.js";
import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import type { ClientPlatform } from "../platform.js";
import type { JoinServerResult, MultiplayerRole } from "../protocol/protocol.js";
import { createSocialClient } from "../social/client/createSocialClient.js";
import type { SocialClient } from "../social/client/socialClient.js";
import { createPoseSyncGate, type PoseSyncTuning } from "../social/presence/poseSyncGate.js";
import { HostLink, type LinkOptions } from "./hostLink.js";
import { type JoinOutcome, joinRefused } from "./joinOutcome.js";
import { type JoinTarget, Membership } from "./membership.js";
import { notifyAll } from "./notifyAll.js";
import { createRuntimeFeeds, type GameRuntimeFeeds } from "./runtimeFeeds.js";
import { TopicBoard } from "./topicBoard.js";

/** What has become of a membership since it was joined. */
export type MembershipState =
  { readonly status: "joined" | "reconnecting" } | { readonly status: "ended"; readonly refusal: Refusal };

/** Joins worlds and runs commands, with no game definition at hand. */
export interface GameRuntimeTransport {
  /** `serverId` defaults to `gameId`. The membership is resumed after each reconnection. */
  joinServer(request: {
    gameId: string;
    serverId?: string;
    role?: MultiplayerRole;
    /** The version of the game that this client is for. Given one, a host of another refuses with `reload-required`. */
    version?: number;
  }): Promise<JoinOutcome<JoinServerResult>>;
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

interface Joined {
  readonly gameId: string;
  readonly role: MultiplayerRole;
  readonly membership: Membership;
  readonly outcome: Promise<JoinOutcome<JoinServerResult>>;
}

/** `createWsBackend` of `@jgengine/ws`, on any platform. The caller checks the options' keys, and may add its own. */
export function createWsBackend(platform: ClientPlatform, options: BackendOptions): WsBackend {
  // A wrong tuning throws here, before there is a connection to close.
  createPoseSyncGate(options.poseTuning);
  const link = new HostLink(platform, options);
  const worlds = new Map<string, Joined>();
  const boards = new Map<string, TopicBoard>();
  const watchers = new Set<(news: { serverId: string; state: MembershipState }) => void>();
  const tell = (serverId: string, state: MembershipState): void =>
    notifyAll(watchers, { serverId, state }, link.onError);

  function boardOf(serverId: string): TopicBoard {
    const board = boards.get(serverId) ?? new TopicBoard(link.onError);
    boards.set(serverId, board);
    return board;
  }

  function join(target: JoinTarget & { role: MultiplayerRole }): Joined {
    const { gameId, serverId, role } = target;
    let settle: (outcome: JoinOutcome<JoinServerResult>) => void;
    const outcome = new Promise<JoinOutcome<JoinServerResult>>((resolve) => {
      settle = resolve;
    });
    const membership = new Membership(link, Membership.check(target), {
      topics: boardOf(serverId),
      onJoin(result) {
        settle({ ok: true, ...result });
        tell(serverId, { status: "joined" });
      },
      onInterrupt: () => tell(serverId, { status: "reconnecting" }),
      onEnd(refusal) {
        worlds.delete(serverId);
        settle(joinRefused(refusal));
        boardOf(serverId).end();
        tell(serverId, { status: "ended", refusal });
      },
    });
    return { gameId, role, membership, outcome };
  }

  const social = createSocialClient(link, boardOf, options.poseTuning);
  return {
    ...social,
    transport: {
      async joinServer(request) {
        checkOptions("joinServer", request, ["gameId", "serverId", "role", "version"]);
        const { gameId, serverId = gameId, role = "player", version } = request;
        if (link.closedBy) return joinRefused(link.closedBy);
        const joined = worlds.get(serverId) ?? join({ gameId, serverId, role, version });
        worlds.set(serverId, joined);
        return joined.gameId === gameId && joined.role === role
          ? joined.outcome
          : joinRefused({ reason: "already-joined" });
      },
      leaveServer: async ({ serverId }) => worlds.get(serverId)?.membership.leave(),
      runCommand: async ({ serverId, command, input }) =>
        worlds.get(serverId)?.membership.run(command, input) ?? refuse("not-a-member"),
      watchMembership(serverId, onChange) {
        const watcher: Parameters<typeof watchers.add>[0] = (news) =>
          news.serverId === serverId && onChange(news.state);
        watchers.add(watcher);
        if (!worlds.has(serverId)) onChange({ status: "ended", refusal: link.closedBy ?? { reason: "not-a-member" } });
        return () => void watchers.delete(watcher);
      },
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
