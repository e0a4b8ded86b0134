import { defineAnimator } from "../../present/anim/defineAnimator.js";
import { locomotionGraph } from "../../present/anim/locomotionGraph.js";
import type { PartCase } from "./partCase.fixture.js";

const animator = defineAnimator("imp", {
  graph: locomotionGraph({ idle: "idle", oneShots: { attack: "swing" } }),
  clips: { idle: { duration: 1 }, swing: { duration: 3 } },
});

export const cases: PartCase[] = [
  {
    name: "an animator",
    game: { systems: [animator.system] },
    tables: { "entity:animators": "nobody" },
    act: (ctx) => void ctx.scene.entity.animate(ctx.scene.entity.spawn("imp", { id: "imp" }), "attack"),
    more: (ctx) => void ctx.scene.entity.animate("imp", "attack"),
    read: (ctx) => animator.stateOf(ctx, "imp"),
    sees: { host: "attack", ann: null, bob: null },
  },
];
