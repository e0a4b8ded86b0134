import type { LinkOptions } from "@jgengine/core/host";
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
  const { wsUrl, pipe, io, hosts, signalUrl, iceServers, code, ...joining } = target;
  const kept = guest?.read();
  const joined = await connectWorld({
    ...joining,
    ...(code !== undefined && { code }),
    ...way,
    token: target.token ?? kept,
  });
  if (joined.ok && joined.world.token !== undefined) guest?.write(joined.world.token);
  return guest?.read() === undefined ? joined : { ...joined, forgetGuest: guest.clear };
}
