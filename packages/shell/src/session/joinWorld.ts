import type { LinkOptions } from "@jgengine/core/host";
import { isPresenceOnly } from "@jgengine/core/runtime/adapter";
import { connectWorld } from "@jgengine/ws";
import type { GuestSlot } from "./guestSlot.js";
import type { Opened } from "./openWorld.js";
import type { WorldTarget } from "./worldTarget.js";

/** Joins a host, as the guest that `guest` keeps if there is one. */
export async function joinWorld(
  target: WorldTarget,
  way: Pick<LinkOptions, "url" | "pipe">,
  guest?: GuestSlot,
): Promise<Opened> {
  const { wsUrl, multiplayer, pipe, io, hosts, signalUrl, iceServers, ...joining } = target;
  const connect = isPresenceOnly(target.game.multiplayer)
    ? (await import("./connectPresence.js")).connectPresence
    : connectWorld;
  const joined = await connect({ ...joining, ...way, token: target.token ?? guest?.read() });
  if (joined.ok && joined.world.token !== undefined) guest?.write(joined.world.token);
  return guest?.read() === undefined ? joined : { ...joined, forgetGuest: guest.clear };
}
