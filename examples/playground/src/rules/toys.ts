// What can be knocked over, and the commands that do it.

import { defineCommand, type GameContext, type Vec3 } from "@jgengine/core";
import { defineRagdoll, defineStructure } from "@jgengine/core/world";
import { DECK_TOP, SIZES } from "./yard.js";

const dummy = defineRagdoll("dummy");
const tower = defineStructure("tower", { debris: () => ({ mass: 40 }) });
export const CRATE = {
  shape: { kind: "box", halfExtents: [0.45, 0.45, 0.45] },
  offset: [0, 0.45, 0],
  mass: 12,
} as const;

/** The crates and the tower are in line with the first car. */
export const LANE_X = -3;
const TOWER_Z = 32;
const POSTS = 4;
const BLAST_RADIUS = 5;
/** The speed in m/s that a blast gives to what is at its middle. */
const BLAST_SPEED = 11;

/** Clears away all that has a dynamic body, and sets it up again. */
export function setUpToys(ctx: GameContext): void {
  const { entity, object } = ctx.scene;
  for (const id of dummy.ids(ctx)) dummy.remove(ctx, id);
  for (const id of tower.ids(ctx)) object.remove(id);
  tower.settle(ctx);
  for (const id of entity.ids()) if (ctx.physics.properties(id)?.kind === "dynamic") entity.despawn(id);

  for (let row = 0; row < 4; row++) {
    for (let place = row; place < 4; place++)
      entity.spawn("crate", { position: [LANE_X + place - 1.5 - row / 2, row * 0.9, 13] });
  }
  const [x, y, z] = DECK_TOP;
  dummy.spawn(ctx, { position: [x, y + 0.3, z - 1.8], rotationY: Math.PI, velocity: [0, 1, -3.5] });
  dummy.spawn(ctx, { position: [2.2, 1.5, 3], rotationY: 2.5, velocity: [0.5, 0, 1] });
  buildTower(ctx);
}

/** One column, and a stepped roof that hangs on it. */
function buildTower(ctx: GameContext): void {
  const add = (kind: string, [x, y, z]: Vec3, holder?: string): string => {
    const id = ctx.scene.object.place(kind, LANE_X + x, y, TOWER_Z + z);
    tower.add(ctx, id, holder === undefined ? { anchored: true } : { links: [holder] });
    return id;
  };
  let top: string | undefined;
  for (let post = 0; post < POSTS; post++) top = add("post", [0, post * SIZES.post[1], 0], top);
  const [width, height] = SIZES.slab;
  for (const [layer, count] of [3, 2, 1].entries()) {
    const offsets = Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * width);
    for (const x of offsets) for (const z of offsets) add("slab", [x, POSTS * SIZES.post[1] + layer * height, z], top);
  }
}

/** Breaks a part of the tower, if that is what the object is. */
export function smash(ctx: GameContext, objectId: string): void {
  if (tower.ids(ctx).includes(objectId)) tower.remove(ctx, objectId);
}

export const blast = defineCommand({
  apply(ctx) {
    const from = ctx.scene.entity.get(ctx.player.possession.active(ctx.player.userId))?.position;
    if (!from) return;
    const targets = ctx.physics.overlap({ shape: { kind: "sphere", radius: BLAST_RADIUS }, position: from });
    for (const { kind, id } of targets) {
      if (kind === "object") smash(ctx, id);
      const [body, mass] = [ctx.physics.body(id), ctx.physics.properties(id)?.mass];
      if (kind !== "entity" || !body || !mass) continue;
      const [x, z] = [body.position[0] - from[0], body.position[2] - from[2]];
      const distance = Math.max(Math.sqrt(x * x + z * z), 0.5);
      const impulse = mass * BLAST_SPEED * Math.max(0.2, 1 - distance / (2 * BLAST_RADIUS));
      ctx.physics.applyImpulse(id, [(0.6 * impulse * x) / distance, impulse, (0.6 * impulse * z) / distance]);
    }
  },
});

export const rebuild = defineCommand({ apply: setUpToys });
