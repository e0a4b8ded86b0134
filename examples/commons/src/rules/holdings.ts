import { defineKeyedStore, defineSystem, type GameContext, type SceneObject } from "@jgengine/core";
import { BUILDINGS, type BuildingKind, footprintOf } from "./catalog.js";
import { type Spot, spotOf } from "./nearby.js";
import { give } from "./purse.js";
import { isNearWater, lengthOf } from "./terrain.js";

export const HARVEST_SECONDS = 10;
const WINDMILL_RANGE = 16;
/** A garden this near to water yields twice as much. */
const WATERING_RANGE = 8;

interface Holding extends Spot {
  readonly kind: BuildingKind;
}

/** What each player has built. A building is out of the world while nobody is near, but still counts and still yields. */
export const holdings = defineKeyedStore<readonly Holding[]>("holdings", [], { serverOnly: true });

export function addHolding(ctx: GameContext, owner: string, kind: BuildingKind, { x, z }: Spot): void {
  holdings.update(ctx, owner, (owned) => [...owned, { kind, x, z }]);
}

export function removeHolding(ctx: GameContext, owner: string, building: SceneObject): void {
  const { x, z } = spotOf(building);
  holdings.update(ctx, owner, (owned) => owned.filter((each) => each.x !== x || each.z !== z));
}

/** Buildings produce for owners who are playing and have room, and twice over near anybody's windmill. */
export const harvest = defineSystem({
  id: "harvest",
  tick: { type: "interval", every: HARVEST_SECONDS },
  update(ctx) {
    const windmills = holdings
      .ids(ctx)
      .flatMap((id) => holdings.read(ctx, id).filter(({ kind }) => kind === "windmill"));
    const reach = WINDMILL_RANGE + footprintOf("windmill");
    for (const owner of ctx.game.players.ids()) {
      for (const { kind, x, z } of holdings.read(ctx, owner)) {
        const { produce } = BUILDINGS[kind];
        if (!produce) continue;
        const milling = windmills.some((mill) => lengthOf(mill.x - x, mill.z - z) < reach) ? 2 : 1;
        const watering = kind === "garden" && isNearWater(x, z, WATERING_RANGE) ? 2 : 1;
        for (let i = 0; i < milling * watering; i++) give(ctx, owner, produce);
      }
    }
  },
});
