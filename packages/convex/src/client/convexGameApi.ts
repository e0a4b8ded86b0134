import type {
  GameRuntimePlayerView,
  GameRuntimeServerView,
  Outcome,
  RoomView,
  SessionListing,
} from "@jgengine/core/host";
import type { GameRuntimeFeedView } from "@jgengine/core/multiplayer";
import type { RuntimeChunkRow, RuntimeServerRow } from "@jgengine/core/runtime/snapshot";
import { anyApi, type DefaultFunctionArgs, type FunctionReference } from "convex/server";
import type {
  BrowseArgs,
  CallerArgs,
  CommandArgs,
  FeedEntryArgs,
  JoinServerArgs,
  JoinServerOutcome,
  RunCommandOutcome,
  SeatArgs,
  SeatStatus,
  WorldArgs,
} from "../rooms/roomWire.js";
import type { ConvexSocialApi } from "../social/socialApi.js";

type Mutation<TArgs extends DefaultFunctionArgs, TResult> = FunctionReference<"mutation", "public", TArgs, TResult>;
type Query<TArgs extends DefaultFunctionArgs, TResult> = FunctionReference<"query", "public", TArgs, TResult | null>;

/** The public functions of `createGameServerFunctions`. */
export type ConvexRuntimeApi = {
  joinServer: Mutation<JoinServerArgs, JoinServerOutcome>;
  leaveServer: Mutation<SeatArgs, null>;
  keepAlive: Mutation<SeatArgs, null>;
  runCommand: Mutation<CommandArgs, RunCommandOutcome>;
  pushFeedEntry: Mutation<FeedEntryArgs, Outcome>;
  getServer: Query<WorldArgs, GameRuntimeServerView<RuntimeServerRow>>;
  getServerCapacity: Query<WorldArgs, RoomView>;
  getPlayerProfile: Query<CallerArgs & { serverId?: string; gameId?: string }, GameRuntimePlayerView>;
  getChunks: Query<WorldArgs & { chunkKeys: string[] }, RuntimeChunkRow[]>;
  getFeed: Query<WorldArgs & { action: string }, GameRuntimeFeedView>;
  getMembership: Query<SeatArgs, SeatStatus>;
  browseServers: Query<BrowseArgs, SessionListing[]>;
};

/** Where a deployment has the engine's functions. Convex's generated `api` fits, if the files have these names. */
export type ConvexGameApi = { runtime: ConvexRuntimeApi } & ConvexSocialApi;

/** The functions as they are named when each file of `convex/` has the name that `ConvexGameApi` gives it. */
export function defaultConvexGameApi(): ConvexGameApi {
  return anyApi as unknown as ConvexGameApi;
}

/** A new id for a guest. It is no secret, as other players see it. Store it, to come back as the same player. */
export function randomConvexPlayerId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
