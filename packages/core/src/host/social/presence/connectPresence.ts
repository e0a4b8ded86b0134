import type { Refusal } from "../../../base/result.js";
import type { GameCommandMap } from "../../../game/defineCommand.js";
import { defineGame } from "../../../game/defineGame.js";
import type { PlayableWorld, WorldStatus } from "../../../game/playableWorld.js";
import { createSoloWorld } from "../../../game/soloWorld.js";
import type { SceneEntity } from "../../../state/sceneTypes.js";
import {
  CONNECTION,
  type ConnectedWorld,
  type ConnectWorldOptions,
  type WorldConnection,
} from "../../client/connectWorld.js";
import { HostLink } from "../../client/hostLink.js";
import { type JoinOutcome, joinRefused } from "../../client/joinOutcome.js";
import { Membership } from "../../client/membership.js";
import { Observed } from "../../client/observed.js";
import { TopicBoard } from "../../client/topicBoard.js";
import type { ClientPlatform } from "../../platform.js";
import { isWaiting, type RoomView } from "../../rooms/roomEntry.js";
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
  const target = Membership.check({ gameId, serverId, code, attributes });
  const link = new HostLink(platform, options);
  const topics = new TopicBoard(link.onError);
  const status = new Observed<WorldStatus>("reconnecting", link.onError);
  const room = new Observed<RoomView, null>(null, link.onError);
  let closedBy: Refusal | null = null;
  let leaving: Promise<void> | undefined;

  const setRoom = (next: RoomView | null): void => void (next && room.set(next));

  const membership = new Membership(link, target, {
    topicsOf: () => topics,
    onJoin(joined) {
      if (joined.room && !room.value) topics.subscribe({ channel: "room" }, setRoom);
      setRoom(joined.room ?? null);
      status.set("connected");
    },
    onInterrupt: () => status.set("reconnecting"),
    onEnd(refusal) {
      closedBy = refusal;
      if (refusal.reason !== "left") link.close(refusal);
      topics.end();
      status.set("closed");
    },
  });
  const leave = (): Promise<void> => membership.leave().then(() => link.close({ reason: "left" }));

  // The game starts only once it has its room, so a refusal leaves its save untouched.
  await status.changed();
  if (closedBy) return joinRefused(closedBy);
  let own: PlayableWorld<TCommands>;
  try {
    own = createSoloWorld({ game, userId, content, onError });
  } catch (error) {
    await leave();
    throw error;
  }
  status.subscribe(() => closedBy && void own.close());

  const world: PresenceWorld<TCommands> & { [CONNECTION]: WorldConnection } = {
    [CONNECTION]: { link, topics },
    ctx: own.ctx,
    userId: own.userId,
    serverId: membership.serverId,
    get room() {
      return room.value;
    },
    get token() {
      return link.token;
    },
    get status() {
      return status.value;
    },
    get closedBy() {
      return closedBy;
    },
    onStatus: status.subscribe,
    onRoom: room.subscribe,
    run: own.run,
    setInput: own.setInput,
    advance(seconds) {
      if (!room.value || !isWaiting(room.value)) own.advance(seconds);
      if (!closedBy) body.send();
    },
    others: () => body.others(),
    close() {
      // Closed before the leave, whose end would close it too, so that its save is waited for.
      leaving ??= Promise.all([own.close(), leave()]).then(() => {});
      return leaving;
    },
  };
  const seat = { serverId: world.serverId, userId: () => link.userId };
  const body = shareBody(own, socialOf(world).presenceSync, seat, link.scheduler);
  return { ok: true, world };
}
