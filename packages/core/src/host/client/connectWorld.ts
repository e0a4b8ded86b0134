import { checkChoice, checkNumber } from "../../base/checkOptions.js";
import { isOffline } from "../../game/adapter.js";
import type { GameCommandMap } from "../../game/defineCommand.js";
import { defineGame, type GameDefinition } from "../../game/defineGame.js";
import type { PlayableWorld } from "../../game/playableWorld.js";
import type { InputFrame } from "../../input/inputFrame.js";
import type { Vec3 } from "../../math/vec3.js";
import type { SessionAttributes } from "../../persist/records/hostRecords.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { GameContextContent } from "../../state/content.js";
import type { ClientPlatform } from "../platform.js";
import type { MultiplayerRole } from "../protocol/protocol.js";
import { isWaiting, type RoomView } from "../rooms/roomEntry.js";
import { HostLink, LINK_OPTIONS, type LinkOptions } from "./hostLink.js";
import { type JoinOutcome, joinRefused } from "./joinOutcome.js";
import { LiveMirror, type NetStats } from "./liveMirror.js";
import { Membership } from "./membership.js";
import { WorldConnection } from "./worldConnection.js";

/** The world to join, and how to reach it. */
export interface ConnectWorldOptions<TCommands extends GameCommandMap = GameCommandMap> extends LinkOptions {
  readonly game: GameDefinition<TCommands>;
  /** What the server's `resolveGame` is asked for. Defaults to the game's name. */
  readonly gameId?: string;
  /** Which world of the game. Without it the host picks a room, or in a game that has none, the one named `gameId`. */
  readonly serverId?: string;
  /** A private room's join code. It finds the room too. */
  readonly code?: string;
  /**
   * Makes a new room. With `serverId`, it counts only if that room does not exist.
   * @capability Make a private room
   */
  readonly attributes?: SessionAttributes;
  readonly role?: MultiplayerRole;
  /** Lookups that take the place of the game's own, as on the server. */
  readonly content?: GameContextContent;
  /** Whether `ctx.sim.renderPose` shows the player's body where their input is taking it. Defaults to true. */
  readonly predict?: boolean;
}

/** A hosted world as a client has it. `ctx` is a read-only mirror, which lasts through reconnections. */
export interface ConnectedWorld<TCommands extends GameCommandMap = GameCommandMap> extends PlayableWorld<TCommands> {
  readonly serverId: string;
  /** Its status, size and attributes, with the join code. Null if the game has no rooms. */
  readonly room: RoomView | null;
  /**
   * Calls `listener` when `room` changes, until the function that it gives is called.
   * @capability Tell players that a room is waiting for more
   */
  onRoom(listener: (room: RoomView) => void): () => void;
  /** Whether this is the user's first visit to the world. */
  readonly isNew: boolean;
  /** The credential in use. Keep one that the host issued to a guest, and pass it in to come back as the same user. */
  readonly token: string | undefined;
  /** The last round trip to the host, and an average of them, in milliseconds. */
  readonly rtt: { readonly sampleMs: number; readonly smoothedMs: number };
  readonly stats: NetStats;
  /** The host's clock, in milliseconds, as well as pings can tell. */
  serverNow(): number;
  /** Moves the point that a spectator sees from, which starts at the origin. For a player it throws. */
  setViewpoint(viewpoint: Vec3): void;
}

/** The keys of `ConnectWorldOptions`. */
export const CONNECT_OPTIONS: readonly (keyof ConnectWorldOptions)[] = [
  "game",
  "gameId",
  "serverId",
  "code",
  "attributes",
  "role",
  "content",
  "predict",
  ...LINK_OPTIONS,
];

const TIMER_MS = 1000 / 30;

/** `connectWorld` of `@jgengine/ws`, on any platform. The caller checks the options' keys, and may add its own. */
export async function connectWorld<TCommands extends GameCommandMap>(
  platform: ClientPlatform,
  options: ConnectWorldOptions<TCommands>,
): Promise<JoinOutcome<{ world: ConnectedWorld<TCommands> }>> {
  const { content, role, onError } = options;
  if (!options.game) throw new TypeError("connectWorld needs the game, from defineGame.");
  const game = defineGame(options.game);
  const { gameId = game.name, code, attributes } = options;
  const { serverId = isOffline(game.multiplayer) && code === undefined ? gameId : undefined } = options;
  const wanted = Membership.check({
    gameId,
    serverId,
    code,
    attributes,
    role,
    version: game.version,
    scene: game.scene?.digest,
  });
  // The host says who the player is, before any frame and so before anyone can read it here.
  const player = { userId: "", isNew: false };
  const predicts = checkChoice("predict", options.predict ?? true, [true, false]) && role !== "spectator";
  const connect = (): HostLink => new HostLink(platform, options);
  const live = new LiveMirror({ definition: game, content, onError, player }, predicts, connect, (frame) =>
    membership.sendInput(frame),
  );
  const { mirror, link } = live;
  let viewpoint: Vec3 | undefined;
  let cancelTimer: (() => void) | undefined;

  const connection: WorldConnection = new WorldConnection(link, wanted, {
    onJoin({ isNew, tickHz }) {
      Object.assign(player, { userId: link.userId, isNew });
      live.begin(tickHz);
      // It may have moved while the join was under way.
      if (viewpoint) membership.sendViewpoint(viewpoint);
    },
    onFrame(frame) {
      if (!live.apply(frame) || standing.closedBy) return;
      membership.establish();
      standing.setConnected(true);
    },
    stream: () => ({ heard: mirror.heard(), viewpoint }),
    onInterrupt: () => live.interrupt(),
    onEnd() {
      live.interrupt();
      cancelTimer?.();
      mirror.dispose();
    },
  });
  const { membership, standing } = connection;
  connection.room.subscribe((room) => live.setWaiting(isWaiting(room)));

  function runTimer(lastMs: number): void {
    cancelTimer = link.scheduler.after(TIMER_MS, () => {
      const nowMs = link.scheduler.now();
      runTimer(nowMs);
      live.advance((nowMs - lastMs) / 1000);
    });
  }

  const world: ConnectedWorld<TCommands> = connection.addTo({
    ctx: mirror.ctx,
    rtt: link.clock.rtt,
    serverNow: () => link.clock.serverNow(),
    get stats() {
      return live.stats;
    },
    get userId() {
      return player.userId;
    },
    get isNew() {
      return player.isNew;
    },
    run: (name: string, input?: unknown) => membership.run(name, input, mirror.view.sight()),
    setInput: (frame: Partial<InputFrame>) => live.setInput(frame),
    setViewpoint(point: Vec3) {
      if (role !== "spectator")
        throw new Error('A player sees from their body. To look around freely, join with role: "spectator".');
      viewpoint = [...checkPosition("a viewpoint", point)];
      membership.sendViewpoint(viewpoint);
    },
    advance(seconds: number) {
      cancelTimer?.();
      live.advance(checkNumber("The seconds to advance by", seconds, 0));
    },
    close: () => connection.leave(),
  });

  runTimer(link.scheduler.now());
  await standing.changed();
  return standing.closedBy ? joinRefused(standing.closedBy) : { ok: true, world };
}
