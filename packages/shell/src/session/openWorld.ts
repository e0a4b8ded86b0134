import { createSoloWorld, type GameDefinition, type Outcome, type PlayableWorld } from "@jgengine/core";
import { messageOf, refuse } from "@jgengine/core/host";
import { connectWorld } from "@jgengine/ws";
import { guestSlot } from "./guestSlot.js";

/** Which world to play in, and as whom. */
export interface WorldTarget {
  readonly game: GameDefinition;
  readonly wsUrl?: string | readonly string[];
  readonly userId?: string;
  readonly token?: string;
}

/** Starts a solo world, or joins a hosted one. It never rejects: a mistake is logged and refused as `failed`. */
export async function openWorld(target: WorldTarget): Promise<Outcome<{ world: PlayableWorld }>> {
  const { game, wsUrl, userId, token } = target;
  try {
    if (wsUrl === undefined) return { ok: true, world: createSoloWorld({ game, userId }) };
    const guest = token === undefined ? guestSlot(wsUrl, userId) : undefined;
    const kept = guest?.read();
    const joined = await connectWorld({ game, url: wsUrl, userId, token: token ?? kept });
    if (joined.ok && joined.world.token !== undefined) guest?.write(joined.world.token);
    return joined;
  } catch (error) {
    console.error(error);
    return refuse("failed", messageOf(error));
  }
}
