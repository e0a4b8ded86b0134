import { createSoloWorld, type GameDefinition, type Outcome, type PlayableWorld } from "@jgengine/core";
import { messageOf, refuse } from "@jgengine/core/host";
import { connectWorld, type MultiplayerRole, type TransportPipeFactory } from "@jgengine/ws";
import { guestSlot } from "./guestSlot.js";

/** Which world to play in, and as whom. */
export interface WorldTarget {
  readonly game: GameDefinition;
  readonly wsUrl?: string | readonly string[];
  readonly userId?: string;
  readonly token?: string;
  readonly pipe?: TransportPipeFactory;
  readonly predict?: boolean;
  readonly role?: MultiplayerRole;
}

/** Starts a solo world, or joins a hosted one. It never rejects: a mistake is logged and refused as `failed`. */
export async function openWorld(target: WorldTarget): Promise<Outcome<{ world: PlayableWorld }>> {
  const { game, wsUrl, userId, token, pipe, predict, role } = target;
  try {
    if (wsUrl === undefined && pipe === undefined) {
      if (role === "spectator") throw new TypeError("A solo game has nobody to watch. Give a spectator wsUrl or pipe.");
      return { ok: true, world: createSoloWorld({ game, userId }) };
    }
    if (pipe && typeof wsUrl === "object") throw new TypeError("A pipe leads to one host, so wsUrl cannot be a list.");
    const guest = token === undefined && wsUrl !== undefined ? guestSlot(wsUrl, userId) : undefined;
    const kept = guest?.read();
    const joined = await connectWorld({
      game,
      url: pipe ? undefined : wsUrl,
      pipe,
      userId,
      token: token ?? kept,
      predict,
      role,
    });
    if (joined.ok && joined.world.token !== undefined) guest?.write(joined.world.token);
    return joined;
  } catch (error) {
    console.error(error);
    return refuse("failed", messageOf(error));
  }
}
