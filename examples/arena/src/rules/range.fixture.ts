import { cos, defineGame, distanceBetween, sin } from "@jgengine/core";
import { EYE_HEIGHT, enlist, respawn } from "./fighters.js";
import { game } from "./game.js";
import { SPAWNS } from "./level.js";

export const TARGET = "target";

/** Arena without blocks or bots. A target that cannot die runs at 6 m/s round the first player, 8 m off. */
export const range = defineGame({
  ...game,
  systems: [],
  loop: {
    ...game.loop,
    onInit(ctx) {
      enlist(ctx, TARGET, "Target", "Ember");
      respawn(ctx, TARGET);
    },
    onTick(ctx) {
      const { entity } = ctx.scene;
      const [player] = ctx.game.players.ids();
      const [x, , z] = (player && entity.get(player)?.position) || SPAWNS[0];
      const angle = 0.75 * ctx.time.now();
      entity.setPose(TARGET, { position: [x + 8 * sin(angle), 0, z + 8 * cos(angle)] });
      entity.stats.delta(TARGET, "health", 100);
    },
  },
});

/** The direction from one fighter's eyes to a height on another, as both are drawn. */
export function aimAt(ctx, from, to, height) {
  const [own, other] = [from, to].map((id) => ctx.sim.renderPose(id));
  const way = [other[0] - own[0], other[1] + height - own[1] - EYE_HEIGHT, other[2] - own[2]];
  return way.map((part) => part / distanceBetween(way, [0, 0, 0]));
}
