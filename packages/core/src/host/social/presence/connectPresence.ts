import type { GameCommandMap } from "../../../game/defineCommand.js";
import { defineGame } from "../../../game/defineGame.js";
import type { PlayableWorld } from "../../../game/playableWorld.js";
import { createSoloWorld } from "../../../game/soloWorld.js";
import type { SceneEntity } from "../../../state/sceneTypes.js";
import type { ConnectedWorld, ConnectWorldOptions } from "../../client/connectWorld.js";
import { HostLink } from "../../client/hostLink.js";
import { type JoinOutcome, joinRefused } from "../../client/joinOutcome.js";
import { Membership } from "../../client/membership.js";
import { WorldConnection } from "../../client/worldConnection.js";
import type { ClientPlatform } from "../../platform.js";
import { isWaiting } from "../../rooms/roomEntry.js";
import { socialOf } from "../client/socialOf.js";
import { shareBody } from "./shareBody.js";

/** The game to run, and the room in which to be seen. */
export type ConnectPresenceOptions<TCommands extends GameCommandMap = GameCommandMap> = Omit<
  ConnectWorldOptions<TCommands>,
  "role" | "predict"
>;

/**
 * A world that this client runs alone, in a room whose other members it sees. It goes on while it is reconnecting. Its
 * `userId` is the one that was given, or `"player"`, so that a save outlasts whatever name a host gives.
 */
export interface PresenceWorld<TCommands extends GameCommandMap = GameCommandMap>
  extends PlayableWorld<TCommands>,
    Pick<ConnectedWorld, "serverId" | "room" | "onRoom" | "token"> {
  /**
   * The bodies of the players nearby, where they should be drawn now. They are not in `ctx`, and have no velocity. Their
   * kind and `meta` are their players' own word.
   */
  others(): SceneEntity[];
}

/** `connectPresence` of `@jgengine/ws`, on any platform. The caller checks the options' keys, and may add its own. */
export async function connectPresence<TCommands extends GameCommandMap>(
  platform: ClientPlatform,
  options: ConnectPresenceOptions<TCommands>,
): Promise<JoinOutcome<{ world: PresenceWorld<TCommands> }>> {
  if (!options.game) throw new TypeError("connectPresence needs the game, from defineGame.");
  const game = defineGame(options.game);
  const { gameId = game.name, serverId, code, attributes, userId, content, onError } = options;
  const wanted = Membership.check({ gameId, serverId, code, attributes });
  const connection = new WorldConnection(new HostLink(platform, options), wanted);
  const { link, standing, room } = connection;

  // The game starts only once it has its room, so a refusal leaves its save untouched.
  await standing.changed();
  if (standing.closedBy) return joinRefused(standing.closedBy);
  let own: PlayableWorld<TCommands>;
  try {
    own = createSoloWorld({ game, userId, content, onError });
  } catch (error) {
    await connection.leave();
    throw error;
  }

  let leaving: Promise<void> | undefined;
  const world: PresenceWorld<TCommands> = connection.addTo({
    ctx: own.ctx,
    userId: own.userId,
    run: own.run,
    setInput: own.setInput,
    advance(seconds: number) {
      if (!room.value || !isWaiting(room.value)) own.advance(seconds);
      if (!standing.closedBy) body.send();
    },
    others: () => body.others(),
    close() {
      // Closed before the leave, whose end would close it too, so that its save is waited for.
      leaving ??= Promise.all([own.close(), connection.leave()]).then(() => {});
      return leaving;
    },
  });
  world.onStatus((status) => status === "closed" && void own.close());
  const seat = { serverId: world.serverId, userId: () => link.userId };
  const body = shareBody(own, socialOf(world).presenceSync, seat, link.scheduler);
  return { ok: true, world };
}
