import { copyPose, findPoseFault, type PlayerPose } from "./playerPose.js";

/** A point in metres. */
export type PresencePosition = Pick<PlayerPose, "x" | "y" | "z">;

/** A pose, as presence transports take and give it. */
export type PresencePose = PlayerPose;

/** Someone who may be shown while offline. They are hidden while they, or the actor who owns them, are online. */
export interface PresenceResidentRow {
  readonly actorExternalId: string;
  /** Who answers for a bot. */
  readonly ownerActorId?: string;
}

/** One player's visit to a game. */
export interface PresenceSession<TGameId extends string = string> {
  readonly gameId: TGameId;
  /** Defaults to `gameId`. */
  readonly serverId?: string;
  /** The chunk whose neighbourhood to watch, from `chunkKeyAt`. */
  readonly viewerChunkKey?: string;
}

/** What a session sees. It is a new object whenever a pose in it changes. */
export interface PresenceFeeds<TRow, TLocation> {
  /** The other players nearby. */
  readonly rows: readonly TRow[];
  /** Where the backend has this player, or null if there is no backend or it has no record. */
  readonly location: TLocation | null;
}

/** What a session does. The object and its functions stay the same for as long as the transport does. */
export interface PresenceActions<TGameId extends string = string> {
  /** Enters, and gives the pose to start at: the one that the player left, or else `spawn`. */
  join(session: PresenceSession<TGameId>, spawn: PresencePose): Promise<PresencePose>;
  /** Gives the pose that the backend now holds, or null for a session that has not joined. */
  syncPose(session: PresenceSession<TGameId>, pose: PresencePose): Promise<PresencePose | null>;
  leave(session: PresenceSession<TGameId>): Promise<void>;
}

/**
 * Presence for a backend whose reads are React hooks. Components call its members as hooks, so a mounted one must
 * never be swapped for another: remount instead. Over a socket, use `presenceSync`.
 */
export interface PresenceTransport<TRow, TLocation, TGameId extends string = string> {
  useFeeds(session: PresenceSession<TGameId>): PresenceFeeds<TRow, TLocation>;
  useActions(): PresenceActions<TGameId>;
}

/** Presence for solo play and tests: nobody else is ever there, and the player's pose is remembered in memory. */
export function createLocalPresenceTransport<TRow, TLocation, TGameId extends string = string>(): {
  transport: PresenceTransport<TRow, TLocation, TGameId>;
  actions: PresenceActions<TGameId>;
} {
  const alone: PresenceFeeds<TRow, TLocation> = Object.freeze({ rows: Object.freeze([]), location: null });
  const poses = new Map<string, PresencePose>();
  const joined = new Set<string>();
  const keyOf = ({ gameId, serverId = gameId }: PresenceSession): string => JSON.stringify([gameId, serverId]);

  function hold(key: string, pose: PresencePose): PresencePose {
    const fault = findPoseFault(pose);
    if (fault) throw new TypeError(fault);
    const held = { ...poses.get(key), ...copyPose(pose) };
    poses.set(key, held);
    return held;
  }

  const actions: PresenceActions<TGameId> = {
    async join(session, spawn) {
      const pose = poses.get(keyOf(session)) ?? hold(keyOf(session), spawn);
      joined.add(keyOf(session));
      return pose;
    },
    syncPose: async (session, pose) => (joined.has(keyOf(session)) ? hold(keyOf(session), pose) : null),
    leave: async (session) => void joined.delete(keyOf(session)),
  };
  return { transport: { useFeeds: () => alone, useActions: () => actions }, actions };
}
