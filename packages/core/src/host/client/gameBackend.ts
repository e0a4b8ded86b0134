import type { Outcome } from "../../base/result.js";
import type { GameDefinition } from "../../game/defineGame.js";
import type { PlayableWorld } from "../../game/playableWorld.js";
import type { JoinServerResult } from "../protocol/protocol.js";
import type { ChatSync } from "../social/chat/chatPolicy.js";
import type { SocialClient } from "../social/client/socialClient.js";
import type { PresenceSync } from "../social/presence/playerPose.js";
import type { PresenceTransport } from "../social/presence/presenceContract.js";
import type { ConnectWorldOptions } from "./connectWorld.js";
import type { GameRuntimeTransport } from "./createWsBackend.js";
import type { JoinOutcome } from "./joinOutcome.js";
import type { GameRuntimeFeeds } from "./runtimeFeeds.js";

/** How a transport's `joinServer` ended. A refusal is a value, so that a page can offer another try. */
export type JoinServerOutcome = JoinOutcome<JoinServerResult>;

/** A command for a world that the client has joined. */
export type RunCommandArgs = Parameters<GameRuntimeTransport["runCommand"]>[0];

/** How a transport's `runCommand` ended. */
export type TransportRunCommandResult = Outcome;

/** What a client has of any host, be that a server of one's own or a hosted service. */
export type GameBackend<TPresenceRow = unknown, TPresenceLocation = unknown, TGameId extends string = string> = {
  transport: GameRuntimeTransport;
  feeds?: GameRuntimeFeeds & Partial<SocialClient["feeds"]>;
  presence?: PresenceTransport<TPresenceRow, TPresenceLocation, TGameId>;
};

/** A backend that also carries poses, feed entries and perhaps chat. */
export type LiveGameBackend<
  TPresenceRow = unknown,
  TPresenceLocation = unknown,
  TGameId extends string = string,
> = GameBackend<TPresenceRow, TPresenceLocation, TGameId> & {
  presenceSync: PresenceSync;
  pushFeedEntry: SocialClient["pushFeedEntry"];
  chatSyncFor?: (serverId: string) => ChatSync;
};

/** The game to play through a session, and the world of it to enter. */
export interface SessionWorldOptions
  extends Pick<ConnectWorldOptions, "serverId" | "code" | "attributes" | "role" | "predict" | "content" | "onError"> {
  readonly game: GameDefinition;
}

/** One player's way to a game's backend. `GameHost` takes it as `multiplayer`. */
export type MultiplayerSession = {
  gameId: string;
  userId: string;
  backend: LiveGameBackend;
  /** The events of a presence-only game that are also added to the feed of the same name. */
  feedActions: string[];
  /** Joins a world, and resolves once it can be drawn. `GameHost` needs it. */
  connect?(options: SessionWorldOptions): Promise<JoinOutcome<{ world: PlayableWorld }>>;
};
