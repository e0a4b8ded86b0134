import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { measureProfile, tunable } from "@jgengine/core/devtools/devtools";
import { createNavMesh, defineNavAgents } from "@jgengine/core/nav/navMesh";

export const WOLF = { height: 0, coat: "#8a6f55", den: [4, 0, 6], rest: { min: 2, max: 5 }, isWild: true };
export const burdenMs = tunable("Wolves/burden", 0, { min: 0, max: 2000, integer: true });
export const sight = tunable("Wolves/sight", Math.PI / 2, { unit: "rad" });
export const mood = tunable("Wolves/mood", "calm", { options: ["calm", "hungry"] });

const vertices = [-6, 0, 2, 0, 0, 2, 0, 0, 9, -6, 0, 9, 7, 0, 3, 7, 0, 8];
const polygons = [
  [0, 1, 2, 3],
  [1, 4, 5, 2],
];

export const game = defineGame({
  name: "pack",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  replication: { aoiRadius: 24 },
  content: { entityById: () => ({ stats: { health: { max: 30 } } }), objectById: () => ({ size: [2, 1.5, 2] }) },
  commands: {
    shove: {
      apply({ scene: { entity }, player: { userId } }) {
        const [x, y, z] = entity.get(userId).position;
        entity.setPose(userId, { position: [x + 1, y, z] });
      },
    },
  },
  systems: [
    defineNavAgents({ mesh: createNavMesh({ version: 1, vertices, polygons }) }).system,
    {
      id: "wolves",
      update(ctx) {
        const until = performance.now() + burdenMs.value;
        while (performance.now() < until);
        burdenMs.reset();
        measureProfile("wolf poses", () => ctx.scene.entity.setPose("wolf", { position: [3, WOLF.height, 5] }));
      },
    },
  ],
  loop: {
    onInit(ctx) {
      console.warn("<b>The pack wakes</b>");
      ctx.scene.object.place("crate", -3, 0, 0);
      ctx.scene.object.place("crate", 4, 0, 11, { rotation: 0.5 });
      ctx.scene.entity.spawn("wolf", { id: "wolf", position: [3, 0, 5] });
    },
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
  },
});
