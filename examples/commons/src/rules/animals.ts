import { cos, defineSystem, type GameContext, type SceneEntity, sin } from "@jgengine/core";
import type { Spot } from "./nearby.js";
import { heightAt, lengthOf, SHORE_HEIGHT, surfaceAt } from "./terrain.js";
import { senses, wariness } from "./wariness.js";

/** Animals further than this from every player stand still, and so cost nothing to send or save. */
const WAKE_RANGE = 36;
/** An animal picks a new place this often, walks there, and grazes for the rest of the time. */
const OUTING_SECONDS = 9;
const ROAMING_RADIUS = 5;

/** Metres per second. */
const SPEEDS = { sheep: 1, rabbit: 2.6, duck: 0.8 };
type AnimalKind = keyof typeof SPEEDS;

/** An animal's home is in its `meta`, and so is unloaded and saved with it. */
export function spawnAnimal(ctx: GameContext, kind: AnimalKind, home: Spot): void {
  const position = [home.x, surfaceAt(home.x, home.z), home.z] as const;
  const behaviors = kind === "duck" ? [] : [wariness.behavior];
  ctx.scene.entity.spawn(kind, { role: "npc", position, behaviors, meta: { home } });
}

/** Where an animal is headed follows from its home and the time alone. */
function destination(home: Spot, now: number): Spot {
  const outing = Math.floor(now / OUTING_SECONDS + home.x);
  const angle = outing * 2.4 + home.z;
  const radius = ROAMING_RADIUS * Math.abs(sin(outing * 1.3 + home.z));
  return { x: home.x + radius * sin(angle), z: home.z + radius * cos(angle) };
}

function stroll(ctx: GameContext, { id, name, position, meta }: SceneEntity, dt: number): void {
  const { entity } = ctx.scene;
  const home = (meta as { home?: Spot } | null)?.home;
  if (!home || entity.walking(id) || senses.memories(ctx, id).length > 0) return;
  const { x, z } = destination(home, ctx.time.now());
  if (lengthOf(x - position[0], z - position[2]) < 0.2) return;
  const isSwimmer = name === "duck";
  if (isSwimmer ? heightAt(x, z) > -SHORE_HEIGHT : heightAt(x, z) < SHORE_HEIGHT) return;
  const to = entity.moveTowardCommit(id, [x, 0, z], { speed: SPEEDS[name as AnimalKind], dt, face: true });
  if (to && isSwimmer) entity.setPose(id, { position: [to[0], surfaceAt(to[0], to[2]), to[2]] });
}

export const wandering = defineSystem({
  id: "wandering",
  update(ctx, dt) {
    const { entity } = ctx.scene;
    const avatars = ctx.game.players.ids().flatMap((userId) => entity.get(userId) ?? []);
    for (const id of new Set(avatars.flatMap(({ position }) => entity.inRadius(position, WAKE_RANGE)))) {
      const found = entity.get(id);
      if (found?.role === "npc") stroll(ctx, found, dt);
    }
  },
});
