import { createVehicleBody, defineRagdoll } from "../../entries/world.js";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";
import type { PartCase } from "./partCase.fixture.js";

const buggy = createVehicleBody();
const dummy = defineRagdoll("dummy");
const backend = () => createPhysicsWorldBackend({ onWarning() {} });
const PHYSICS = Object.fromEntries(
  [
    ...["rests", "joints", "touches"].map((name) => `physics:${name}`),
    ...["spins", "sleeps", "pushes"].map((name) => `entity:physics:${name}`),
  ].map((name) => [name, "nobody" as const]),
);

export const cases: PartCase[] = [
  {
    name: "vehicles that a player and a system drive",
    game: { physics: { backend, vehicles: { buggy } }, input: { moveForward: ["KeyW"] } },
    tables: { ...PHYSICS, "entity:vehicles": "nobody" },
    act(ctx) {
      ctx.scene.entity.spawn("buggy", { id: "own", position: [9, 1, 0], rotationZ: 0.3 });
      ctx.player.possession.own("ann", "own");
      ctx.player.possession.possess("ann", "own");
      buggy.drive(ctx, ctx.scene.entity.spawn("buggy", { id: "bot", position: [-9, 0, 0] }), { throttle: 1, steer: 1 });
    },
    more(ctx) {
      ctx.player.possession.possess("ann", "ann");
      buggy.drive(ctx, "own", { throttle: -1 });
    },
    read: (ctx) => (ctx.scene.entity.get("bot")?.position[2] ?? 0) > 0.2,
    sees: { host: true },
  },
  {
    name: "ragdolls",
    game: { physics: { backend } },
    tables: { ...PHYSICS, "ragdoll:dummy": "nobody" },
    act: (ctx) => void dummy.applyImpulse(ctx, dummy.spawn(ctx, { position: [5, 2, 5] }), [70, 0, 0]),
    more(ctx) {
      dummy.remove(ctx, "dummy-1");
      dummy.spawn(ctx, { position: [5, 0.5, 5] });
    },
    read: (ctx) => [dummy.ids(ctx), ctx.scene.entity.list().filter(({ name }) => name.startsWith("dummy.")).length],
    sees: { host: [["dummy-1"], 11], ann: [[], 11], bob: [[], 11] },
  },
];
