import type { GameDefinition } from "@jgengine/core";
import type { JoinOutcome } from "@jgengine/core/host";
import {
  checkOptions,
  checkString,
  connectSessionPresence,
  connectStatelessWorld,
  platformScheduler,
  type StatelessClientWorld,
  type StatelessLink,
} from "@jgengine/core/internal";
import { isPresenceOnly, multiplayerAdapterKind } from "@jgengine/core/runtime/adapter";
import type { MultiplayerSession, SessionWorldOptions } from "@jgengine/core/runtime/transport";
import { ConvexReactClient } from "convex/react";
import { anyApi } from "convex/server";
import { type ConvexGameApi, randomConvexPlayerId } from "../client/convexGameApi.js";
import type { ConvexGameClient } from "../client/convexGameClient.js";
import { type ConvexBackend, type ConvexBackendOptions, createConvexBackend } from "../client/createConvexBackend.js";
import { onPageHide } from "../client/surroundings.js";
import { type ConvexHostedApi, createHostedLink } from "./hostedLink.js";

/** A game, and the deployment to play it on. */
export interface ConvexMultiplayerOptions extends Pick<ConvexBackendOptions, "gameId" | "poseTuning"> {
  readonly game: GameDefinition;
  /** The deployment's address. A client is made for it, which cannot sign in. */
  readonly url?: string;
  /** A `ConvexReactClient`, which stays yours to sign in and to close. It takes the place of `url`. */
  readonly client?: ConvexGameClient;
  /** Where the functions are, if a file of `convex/` has another name than its key here. */
  readonly api?: Partial<ConvexGameApi> & { readonly hosted?: ConvexHostedApi };
  /** Counts only where `auth` is `anonymous`. Defaults to a new guest at each call. */
  readonly userId?: string;
  /** Gives a session even if the game's `multiplayer` is not Convex. */
  readonly force?: boolean;
  /** For a presence-only game: the events that are also added to the feed of the same name. Defaults to none. */
  readonly feedActions?: readonly string[];
}

/** A session whose backend is Convex. */
export type ConvexMultiplayerSession = Required<MultiplayerSession> & { backend: ConvexBackend };

const OPTIONS = ["game", "gameId", "url", "client", "api", "userId", "force", "feedActions", "poseTuning"];
const CONNECT_OPTIONS = ["game", "serverId", "code", "attributes", "role", "predict", "content", "onError"];

/**
 * What `GameHost` takes as `multiplayer` to play a game on Convex. It is null if the game asks for something else, or
 * there is neither `url` nor `client`. It joins nothing until `connect` is called.
 * @capability Connect a page to a live world on Convex
 */
export function resolveConvexMultiplayer(options: ConvexMultiplayerOptions): ConvexMultiplayerSession | null {
  checkOptions("resolveConvexMultiplayer", options, OPTIONS);
  const { game, url, poseTuning, userId = randomConvexPlayerId(), feedActions = [] } = options;
  const gameId = checkString("gameId", options.gameId);
  if (!game) throw new TypeError("resolveConvexMultiplayer needs the game, from defineGame.");
  if (!options.force && multiplayerAdapterKind(game.multiplayer) !== "convex") return null;
  if (!isPresenceOnly(game.multiplayer) && feedActions.length > 0) {
    throw new TypeError("feedActions is for presence-only games. In a live world, every client hears the events.");
  }
  const client = options.client ?? (url ? new ConvexReactClient(url) : undefined);
  if (!client) return null;
  const { hosted, runtime, presence, chat, leaderboard } = anyApi;
  const api = { hosted, runtime, presence, chat, leaderboard, ...options.api } as ConvexGameApi & {
    hosted: ConvexHostedApi;
  };
  const backend = createConvexBackend({ client, gameId, userId, api, poseTuning });
  let joinedAs: string | undefined;

  const session: ConvexMultiplayerSession = {
    gameId,
    get userId() {
      return joinedAs ?? backend.userId ?? userId;
    },
    backend,
    feedActions: [...feedActions],
    async connect(world) {
      checkOptions("connect", world, CONNECT_OPTIONS);
      if (isPresenceOnly(world.game?.multiplayer)) {
        forbid(world, ["role", "predict"], "a presence-only game");
        return connectSessionPresence(platformScheduler, session, world);
      }
      const joined = await connectLiveWorld(createHostedLink(client, api.hosted, { gameId, userId }), world);
      if (joined.ok) joinedAs = joined.world.userId;
      return joined;
    },
  };
  return session;
}

async function connectLiveWorld(
  link: StatelessLink,
  options: SessionWorldOptions,
): Promise<JoinOutcome<{ world: StatelessClientWorld }>> {
  forbid(options, ["code", "attributes"], "a live world on Convex, which is found by serverId or by matchmaking");
  if (options.role === "spectator") {
    return { ok: false, reason: "no-spectators", detail: "A live world on Convex has no spectators." };
  }
  const platform = { scheduler: platformScheduler, randomId: randomConvexPlayerId };
  const joined = await connectStatelessWorld(platform, link, options);
  if (!joined.ok) return joined;
  const { world } = joined;
  const stop = onPageHide(() => void world.close());
  world.onStatus((status) => status === "closed" && stop());
  return joined;
}

function forbid(options: SessionWorldOptions, names: readonly (keyof SessionWorldOptions)[], kind: string): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw new TypeError(`${given} means nothing to ${kind}.`);
}
