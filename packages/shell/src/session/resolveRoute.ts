import type { Outcome } from "@jgengine/core";
import { refuse } from "@jgengine/core/internal";
import { adapterOf, isPresenceOnly, socketIo, ws } from "@jgengine/core/runtime/adapter";
import type { MultiplayerSession } from "@jgengine/core/runtime/transport";
import { resolveHostUrl, socketIoPipe, type TransportPipeFactory } from "@jgengine/ws";
import type { PlayOptions, WorldTarget } from "./worldTarget.js";

/** How a page reaches its world. */
export type Route =
  | { readonly to: "nobody" }
  | { readonly to: "server"; readonly url?: string | readonly string[]; readonly pipe?: TransportPipeFactory }
  | { readonly to: "backend"; readonly connect: NonNullable<MultiplayerSession["connect"]> }
  | { readonly to: "peers"; readonly signalUrl: string; readonly room?: string };

const PEER_PROPS = ["hosts", "signalUrl", "iceServers"] as const;

/** Whether a target is played between browsers. A server, pipe or backend that the page names comes first. */
export function isPeerToPeer({ game, wsUrl, pipe, multiplayer }: WorldTarget): boolean {
  return adapterOf(game.multiplayer)?.kind === "p2p" && wsUrl === undefined && pipe === undefined && !multiplayer;
}

/**
 * Joins a game's `multiplayer` to its page's props. Only a game that asks for no multiplayer is played solo: one that
 * cannot have it is refused. It throws for a prop that would have no effect.
 */
export function resolveRoute(target: WorldTarget, pageUrl: string): Outcome<{ route: Route }> {
  const { game, wsUrl, pipe, io, signalUrl, multiplayer } = target;
  const adapter = adapterOf(game.multiplayer) ?? { kind: "offline" };
  const by = (route: Route): Outcome<{ route: Route }> => ({ ok: true, route });
  if (isPresenceOnly(adapter)) forbid(target, ["role", "predict"], 'a game that lacks authority: "server"');
  if (multiplayer) {
    forbid(target, ["wsUrl", "pipe", "io", "userId", "token", ...PEER_PROPS], "a game that is given multiplayer");
    if (multiplayer.connect) return by({ to: "backend", connect: multiplayer.connect.bind(multiplayer) });
    return refuse("no-backend", "GameHost's multiplayer has no connect, so it cannot join a world.");
  }
  if (adapter.kind !== "socketio") forbid(target, ["io"], "a game whose multiplayer is not socketIo()");
  if (adapter.kind === "p2p" && isPeerToPeer(target)) {
    forbid(target, ["token"], "a p2p() game, whose host names its guests");
    forbid(target, ["serverId", "attributes"], "a p2p() game, whose host has one world");
    if (target.hosts && target.code !== undefined) throw new TypeError("Give GameHost hosts or code, not both.");
    const found = resolveHostUrl(signalUrl === undefined ? adapter : ws({ url: signalUrl }), pageUrl);
    return found.ok ? by({ to: "peers", signalUrl: found.url, room: adapter.room }) : found;
  }
  forbid(target, PEER_PROPS, "a game that is not played peer to peer");
  if ((pipe || io) && typeof wsUrl === "object")
    throw new TypeError("A pipe leads to one host, so wsUrl cannot be a list.");
  if (pipe || (wsUrl !== undefined && adapter.kind !== "socketio")) return by({ to: "server", url: wsUrl, pipe });
  if (adapter.kind === "offline") {
    if (target.role === "spectator")
      throw new TypeError("A solo game has nobody to watch. Give a spectator wsUrl or pipe.");
    forbid(target, ["serverId", "code", "attributes"], "a solo game");
    return by({ to: "nobody" });
  }
  if (adapter.kind === "convex")
    return refuse(
      "no-backend",
      "The game is played through Convex, and this page has no backend. Give GameHost multiplayer, from resolveConvexMultiplayer.",
    );
  if (adapter.kind === "socketio" && !io)
    return refuse("no-backend", 'The game is played over socket.io. Give GameHost io, from "socket.io-client".');
  const found = resolveHostUrl(typeof wsUrl === "string" ? socketIo({ url: wsUrl }) : adapter, pageUrl);
  if (!found.ok) return refuse(found.reason, `${found.detail} Give it one, or give GameHost wsUrl.`);
  return by({ to: "server", url: found.url, pipe: io && socketIoPipe(found.url, io) });
}

function forbid(target: PlayOptions, names: readonly (keyof PlayOptions)[], kind: string): void {
  const given = names.find((name) => target[name] !== undefined);
  if (given) throw new TypeError(`GameHost's ${given} means nothing to ${kind}.`);
}
