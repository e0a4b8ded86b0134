import { voxel } from "../../world/grids/voxel.js";
import type { PartCase } from "./partCase.fixture.js";

const world = voxel({ height: 8, groundLevel: 4, hills: 0 });

export const cases: PartCase[] = [
  {
    name: "voxel edits",
    game: { world },
    tables: { "voxel:edits": "all" },
    act(ctx) {
      world.fill(ctx, [5, 2, 5], [9, 3, 5], null);
      world.set(ctx, [-9, 6, 0], "wood");
    },
    more(ctx) {
      world.set(ctx, [-9, 6, 0], null);
      world.fill(ctx, [-2, 1, -2], [2, 3, 2], null);
    },
    read: (ctx) => [world.get(ctx, [-9, 6, 0]), ctx.world.groundHeightAt(8.5, 5.5), ctx.world.groundHeightAt(0, 0)],
    sees: { host: ["wood", 2, 4] },
  },
];
