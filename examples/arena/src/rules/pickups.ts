import { defineKeyedStore, defineSystem, type GameContext, type Vec3 } from "@jgengine/core";
import { amend, isAlive, MAX_HEALTH } from "./fighters.js";
import { fourfold } from "./level.js";

const REACH = 1.4;
const HEALING = 50;
const CHARGE_SECONDS = 10;
const RESTOCK_SECONDS = { health: 12, overcharge: 25 };

export interface Pickup {
  readonly id: string;
  readonly kind: keyof typeof RESTOCK_SECONDS;
  readonly position: Vec3;
}

export const PICKUPS: readonly Pickup[] = [
  { id: "overcharge", kind: "overcharge", position: [0, 3, 0] },
  ...fourfold([20, 1.75, 20]).map((position, i): Pickup => ({ id: `deck-${i}`, kind: "health", position })),
  ...fourfold([0, 0, 18.5]).map((position, i): Pickup => ({ id: `screen-${i}`, kind: "health", position })),
];

/** By pickup, the game time at which it is back. */
export const restocks = defineKeyedStore("restocks", 0);

export const isStocked = (ctx: GameContext, { id }: Pickup): boolean => ctx.time.now() >= restocks.read(ctx, id);

export const collecting = defineSystem({
  id: "collecting",
  update(ctx) {
    const { entity } = ctx.scene;
    const now = ctx.time.now();
    const isHurt = (id: string): boolean => entity.stats.get(id, "health")?.current !== MAX_HEALTH;
    for (const pickup of PICKUPS) {
      if (!isStocked(ctx, pickup)) continue;
      const { kind, position } = pickup;
      const [taker] = entity.inRadius(position, REACH, (id) => isAlive(ctx, id) && (kind !== "health" || isHurt(id)));
      if (taker === undefined) continue;
      if (kind === "health") entity.stats.delta(taker, "health", HEALING);
      else amend(ctx, taker, { chargedUntil: now + CHARGE_SECONDS });
      restocks.write(ctx, pickup.id, now + RESTOCK_SECONDS[kind]);
      ctx.game.events.emit("collected", kind, { to: taker });
    }
  },
});
