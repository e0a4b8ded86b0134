import { expect, test } from "bun:test";
import { createMirroredWorld } from "../host/mirroredWorld.js";
import { defineGame } from "./defineGame.js";
import { createHeadlessRunner } from "./headlessRunner.js";

const ran = [];
const definition = defineGame({
  name: "mirrored",
  commands: { ring: { apply() {} } },
  systems: [{ id: "bell", create: () => void ran.push("create") }],
  loop: { onInit: (ctx) => void ctx.scene.entity.spawn("bell", { id: "b" }) },
});
const saved = createHeadlessRunner({ definition }).ctx.sim.snapshot();
const open = () => createMirroredWorld({ definition, player: { userId: "ann" } }).ctx;

test("a mirror knows the game's commands, and creates none of its systems", () => {
  ran.length = 0;
  expect(open().game.commands.has("ring")).toBe(true);
  expect(ran).toEqual([]);
});

test.each([
  ["time.after", (ctx) => ctx.time.after(1, () => {})],
  ["time.every", (ctx) => ctx.time.every(1, () => {})],
  ["sim.addStage", (ctx) => ctx.sim.addStage({ phase: "afterTick", run() {} })],
])("%s on a mirror points to the game's rules", (name, call) => {
  expect(() => call(open())).toThrow(`takes no steps, so ${name} belongs in the game's rules`);
});

test.each([
  ["time.schedule", (ctx) => ctx.time.schedule(1, "ring")],
  ["time.pause", (ctx) => ctx.time.pause()],
  ["hydrate", (ctx) => ctx.hydrate(saved.world)],
  ["sim.restore", (ctx) => ctx.sim.restore(saved)],
])("%s on a mirror points to commands", (_name, call) => {
  expect(() => call(open())).toThrow("read-only mirror of its host");
});

test("a mirror answers what only reads", () => {
  const ctx = open();
  expect(ctx.sim.asSeen(() => ctx.scene.entity.ids())).toEqual([]);
  expect(ctx.sim.snapshot()).toEqual({ world: ctx.snapshot(), accumulator: 0, poses: { poses: [] } });
  expect(ctx.time.cancel("timer-1")).toBe(false);
});
