import { cos, defineSystem, type GameContext, type SystemDefinition, sin } from "@jgengine/core";
import type { Spot } from "./nearby.js";
import { heightAt, lengthOf, SHORE_HEIGHT } from "./terrain.js";
import { senses } from "./wariness.js";

/** Animals further than this from every player stand still, and so cost nothing to send or save. */
export const WAKE_RANGE = 36;
/** An animal picks a new place this often, walks there, and grazes for the rest of the time. */
const OUTING_SECONDS = 9;
const ROAMING_RADIUS = 5;

/** Metres per second. */
const SPEEDS = { sheep: 1, rabbit: 2.6, duck: 0.8 };

export interface Animal {
  readonly id: string;
  readonly kind: keyof typeof SPEEDS;
  readonly home: Spot;
}

/** Where an animal is headed follows from the time alone, so it needs no state but its pose. */
function destination({ home }: Animal, index: number, now: number): Spot {
  const outing = Math.floor(now / OUTING_SECONDS + index * 0.37);
  const angle = outing * 2.4 + index;
  const radius = ROAMING_RADIUS * Math.abs(sin(outing * 1.3 + index));
  return { x: home.x + radius * sin(angle), z: home.z + radius * cos(angle) };
}

function stroll(ctx: GameContext, animal: Animal, { x, z }: Spot, dt: number): void {
  const { id, kind } = animal;
  const { entity } = ctx.scene;
  if (entity.walking(id) || senses.memories(ctx, id).length > 0) return;
  const isSwimmer = kind === "duck";
  if (isSwimmer ? heightAt(x, z) > -SHORE_HEIGHT : heightAt(x, z) < SHORE_HEIGHT) return;
  const from = entity.get(id)?.position;
  if (!from || lengthOf(x - from[0], z - from[2]) < 0.2) return;
  const to = entity.moveTowardCommit(id, [x, 0, z], { speed: SPEEDS[kind], dt, face: true });
  if (to && isSwimmer) entity.setPose(id, { position: [to[0], Math.max(to[1], 0), to[2]] });
}

export function wandering(animals: readonly Animal[]): SystemDefinition {
  return defineSystem({
    id: "wandering",
    update(ctx, dt) {
      const players = ctx.game.players.ids().flatMap((userId) => ctx.scene.entity.get(userId) ?? []);
      for (const [index, animal] of animals.entries()) {
        const { x, z } = animal.home;
        if (!players.some(({ position }) => lengthOf(position[0] - x, position[2] - z) < WAKE_RANGE)) continue;
        stroll(ctx, animal, destination(animal, index, ctx.time.now()), dt);
      }
    },
  });
}
