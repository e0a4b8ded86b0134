import { defineGame, type GameDefinition } from "@jgengine/core";
import type { Host, Scheduler } from "@jgengine/core/host";
import { isPresenceOnly, p2p, resolveAuthority, servers } from "@jgengine/core/runtime/adapter";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { createWorldGameHost } from "@jgengine/ws";
import { createPeerHost, type PeerOptions, peerPipe } from "@jgengine/ws/peer";
import { guestSlot } from "./guestSlot.js";
import { joinWorld } from "./joinWorld.js";
import type { Opened, PeerRoom } from "./openWorld.js";
import type { Route } from "./resolveRoute.js";
import { wakefulScheduler } from "./wakefulScheduler.js";
import type { WorldTarget } from "./worldTarget.js";

type OnRoom = (room: PeerRoom) => void;

/** Joins by `code`, or else hosts. A room with a name is hosted by whoever comes first, and joined by the rest. */
export async function openPeerWorld(
  { code, ...target }: WorldTarget,
  { signalUrl, room }: Extract<Route, { to: "peers" }>,
  onRoom: OnRoom,
): Promise<Opened> {
  const meeting = { signalUrl, gameId: target.game.name, iceServers: target.iceServers };
  if (code === undefined) {
    const hosted = await hostWorld(target, { ...meeting, room }, onRoom);
    if (hosted.ok || hosted.reason !== "room-taken" || target.hosts) return hosted;
  }
  const shown = code?.trim().toUpperCase() ?? (room as string);
  onRoom({ code: shown, isListed: true });
  const pipe = peerPipe(code === undefined ? { ...meeting, room } : { ...meeting, code });
  // Each tab is a player of its own, who outlasts a reload.
  return joinWorld(target, { pipe }, guestSlot(`${signalUrl}#${shown}`, target.userId, "sessionStorage"));
}

async function hostWorld(target: WorldTarget, meeting: PeerOptions, onRoom: OnRoom): Promise<Opened> {
  const scheduler = wakefulScheduler();
  const host = hostOf(target, scheduler);
  let closeRoom: (() => void) | undefined;
  let code = "";
  const shutDown = async (): Promise<void> => {
    closeRoom?.();
    await host.close().finally(scheduler.dispose);
  };
  try {
    const maxGuests = guestsOf(target.game);
    const opened = await createPeerHost({
      ...meeting,
      host,
      maxGuests,
      onListed: (isListed) => onRoom({ code, isListed }),
    });
    if (!opened.ok) return shutDown().then(() => opened);
    const { peerHost } = opened;
    closeRoom = peerHost.close;
    code = meeting.room ?? peerHost.code;
    onRoom({ code, isListed: true });
    host.start();
    const joined = await joinWorld({ ...target, userId: target.userId ?? "player" }, { pipe: peerHost.pipe });
    if (!joined.ok) return shutDown().then(() => joined);
    // A page that the browser brings back from its cache has lost its room, and should say so.
    addEventListener("pagehide", joined.world.close);
    joined.world.onStatus((status) => {
      if (status !== "closed") return;
      removeEventListener("pagehide", joined.world.close);
      void shutDown();
    });
    return joined;
  } catch (error) {
    await shutDown();
    throw error;
  }
}

/** A host of this game's one world, which lasts as long as the page. Its code is its only door. */
function hostOf({ game, role }: WorldTarget, scheduler: Scheduler): Host {
  const { multiplayer: config } = game;
  const adapter = p2p({ topology: "shared", authority: resolveAuthority(config) ?? undefined });
  const multiplayer =
    config && "adapter" in config ? servers({ ...config, topology: "shared", maxServers: 1, adapter }) : adapter;
  const definition = defineGame({ ...game, multiplayer });
  const lounge =
    isPresenceOnly(config) && createGameRuntime({ gameId: game.name, save: "none", commands: {}, multiplayer });
  return createWorldGameHost({
    scheduler,
    spectators: role === "spectator",
    gameOf: (gameId) => (gameId === game.name ? lounge || definition : null),
    session({ gameId, serverId, seed, onError }) {
      if (gameId !== game.name || serverId !== gameId) return null;
      return lounge || createHostedWorldSession({ definition, seed, onError });
    },
  });
}

function guestsOf({ multiplayer }: GameDefinition): number | undefined {
  // One more than can play, so that a guest whose old connection lingers can come back.
  return multiplayer && "adapter" in multiplayer ? Math.min(multiplayer.slotsPerServer, 255) : undefined;
}
