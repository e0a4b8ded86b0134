import { copyPose, findPoseFault } from "@jgengine/core/internal";
import type {
  PresenceActions,
  PresencePose,
  PresenceResidentRow,
  PresenceSession,
  PresenceTransport,
} from "@jgengine/core/multiplayer/presenceContract";
import { type ConvexReactClient, useConvex, useQueries } from "convex/react";
import type { FunctionReference } from "convex/server";
import { useMemo } from "react";
import { PoseUploader } from "./poseUploader.js";

/**
 * The functions that a game writes for presence under its own ids, usually over `createWorldPresenceStore`. Each takes
 * the session's `gameId` and `serverId`. Those of `createPresenceFunctions` are for `createConvexPresenceSync` instead.
 */
export interface ConvexPresenceFunctions {
  /** Also takes `viewerChunkKey`. Gives `{ actorExternalId, location, online }`: the caller, where they are, and the rows nearby. Or null. */
  readonly snapshot: FunctionReference<"query">;
  /** Also takes `viewerChunkKey`. Gives the rows to show while their actors are offline. It should read no poses. */
  readonly residents?: FunctionReference<"query">;
  /** Also takes `spawn`. Gives the pose to start at. */
  readonly join: FunctionReference<"mutation">;
  /** Also takes `pose`. Gives what the store's `sync` gave. */
  readonly tick: FunctionReference<"mutation">;
  readonly leave: FunctionReference<"mutation">;
}

interface Snapshot<TRawRow, TLocation> {
  readonly actorExternalId?: string;
  readonly location?: TLocation | null;
  readonly online: readonly TRawRow[];
}

/**
 * Presence as hooks, under a `ConvexProvider`. Its rows are the others who are online nearby, and then the residents of
 * whom neither the actor nor the owner is. That is worked out here, so that a step never runs the residents' query.
 * @capability Use your own Convex presence functions from React
 */
export function createConvexPresenceTransport<
  TRawRow extends PresenceResidentRow,
  TRow,
  TLocation,
  TGameId extends string = string,
>(functions: ConvexPresenceFunctions, mapRow: (row: TRawRow) => TRow): PresenceTransport<TRow, TLocation, TGameId> {
  const actionsOf = new WeakMap<ConvexReactClient, PresenceActions<TGameId>>();
  return {
    useFeeds({ gameId, serverId = gameId, viewerChunkKey }) {
      const queries = useMemo(() => {
        const args = { gameId, serverId, ...(viewerChunkKey !== undefined && { viewerChunkKey }) };
        const { snapshot, residents } = functions;
        return { snapshot: { query: snapshot, args }, ...(residents && { residents: { query: residents, args } }) };
      }, [gameId, serverId, viewerChunkKey]);
      const results = useQueries(queries);
      const snapshot = orThrow<Snapshot<TRawRow, TLocation>>(results.snapshot);
      const residents = orThrow<readonly TRawRow[]>(results.residents);
      return useMemo(() => {
        if (!snapshot) return { rows: [], location: null };
        const { actorExternalId: self, location = null, online } = snapshot;
        const awake = new Set([self, ...online.map((row) => row.actorExternalId)]);
        const isDormant = ({ actorExternalId, ownerActorId = actorExternalId }: TRawRow): boolean =>
          !awake.has(actorExternalId) && !awake.has(ownerActorId);
        const rows = [...online.filter((row) => row.actorExternalId !== self), ...(residents ?? []).filter(isDormant)];
        return { rows: rows.map((row) => mapRow(row)), location };
      }, [snapshot, residents]);
    },
    useActions() {
      const client = useConvex();
      const actions = actionsOf.get(client) ?? createActions(client, functions);
      actionsOf.set(client, actions);
      return actions;
    },
  };
}

function createActions(client: ConvexReactClient, functions: ConvexPresenceFunctions): PresenceActions {
  const visits = new Map<string, { held: PresencePose | null; readonly poses: PoseUploader }>();
  const addressOf = ({ gameId, serverId = gameId }: PresenceSession): object => ({ gameId, serverId });
  const keyOf = (session: PresenceSession): string => JSON.stringify(addressOf(session));
  return {
    async join(session, spawn) {
      const fault = findPoseFault(spawn);
      if (fault) throw new TypeError(fault);
      const poses = new PoseUploader(
        async (pose) => {
          const result = await client.mutation(functions.tick, { ...addressOf(session), pose });
          visit.held = result?.pose ?? null;
          return result;
        },
        () => true,
      );
      const visit = { held: null as PresencePose | null, poses };
      visits.get(keyOf(session))?.poses.stop();
      visits.set(keyOf(session), visit);
      const start: PresencePose = await client.mutation(functions.join, {
        ...addressOf(session),
        spawn: copyPose(spawn),
      });
      visit.held = start;
      return start;
    },
    async syncPose(session, pose) {
      const visit = visits.get(keyOf(session));
      await visit?.poses.take(pose);
      return visit?.held ?? null;
    },
    async leave(session) {
      visits.get(keyOf(session))?.poses.stop();
      visits.delete(keyOf(session));
      await client.mutation(functions.leave, addressOf(session));
    },
  };
}

function orThrow<T>(result: T | Error | null | undefined): T | null | undefined {
  if (result instanceof Error) throw result;
  return result;
}
