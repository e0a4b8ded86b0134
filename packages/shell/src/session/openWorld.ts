import { createSoloWorld, type Outcome, type PlayableWorld } from "@jgengine/core";
import { messageOf, refuse } from "@jgengine/core/internal";
import { guestSlot } from "./guestSlot.js";
import { joinWorld } from "./joinWorld.js";
import { pausableWorld } from "./pausableWorld.js";
import { resolveRoute } from "./resolveRoute.js";
import type { WorldTarget } from "./worldTarget.js";

/** The room of a peer-to-peer game. */
export interface PeerRoom {
  /** What others type to join, or the room's name. */
  readonly code: string;
  /** False while its host has lost the signalling endpoint. */
  readonly isListed: boolean;
}

/** A world that a page is in, or why it is not. */
export type Opened = Outcome<{ world: PlayableWorld }> & {
  /** There if this browser keeps a guest for that host. */
  readonly forgetGuest?: () => void;
};

/** Starts a solo world, or joins a hosted one. It never rejects: a mistake is logged and refused as `failed`. */
export async function openWorld(target: WorldTarget, onRoom: (room: PeerRoom) => void): Promise<Opened> {
  const { game, userId, token } = target;
  try {
    const resolved = resolveRoute(target, location.href);
    if (!resolved.ok) return resolved;
    const { route } = resolved;
    if (route.to === "nobody") return { ok: true, world: pausableWorld(createSoloWorld({ game, userId })) };
    if (route.to === "backend") {
      const { serverId, code, attributes, role, predict } = target;
      return await route.connect({ game, serverId, code, attributes, role, predict });
    }
    // Only a game that may host in the page loads a host.
    if (route.to === "peers") return await (await import("./openPeerWorld.js")).openPeerWorld(target, route, onRoom);
    const guest = token === undefined && route.url !== undefined ? guestSlot(route.url, userId) : undefined;
    return await joinWorld(target, route.pipe ? { pipe: route.pipe } : { url: route.url }, guest);
  } catch (error) {
    console.error(error);
    return refuse("failed", messageOf(error));
  }
}
