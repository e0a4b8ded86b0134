import { expect, test } from "bun:test";
import { distanceBetween } from "../../math/vec3.js";
import { defineCinematic } from "./cinematic.js";
import { pointAtHeight, stage } from "./stage.fixture.js";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));
const LEVEL = { tilt: 0, distance: 10, targetHeight: 1 };
const keyframes = [
  { time: 0, position: [0, 9, 9], lookAt: [0, 0, 0], fov: 30 },
  { time: 1, position: [9, 9, 0], lookAt: "ann" },
  { time: 3, position: [0, 9, -9], lookAt: "ann" },
];

test("it blends to another entity, and back to the player when that despawns", () => {
  const { ctx, run } = stage(LEVEL);
  run(0);
  ctx.camera.follow(ctx.scene.entity.spawn("boss", { id: "boss", position: [8, 0, 0] }), { blendSeconds: 1 });
  expect(run(0.5).position).toEqual(near([4, 1, -10]));
  expect(run(0.6)).toMatchObject({ position: near([8, 1, -10]), focus: [8, 0, 0] });
  ctx.scene.entity.despawn("boss");
  expect(run(0.3).position).toEqual(near([4, 1, -10]));
  expect(run(0.4).position).toEqual(near([0, 1, -10]));
});

test("it cuts to a point, takes what was asked before it opened, and ignores what is for another player", () => {
  const { ctx, run } = stage(LEVEL, {}, (ctx) => ctx.camera.follow([5, 0, 5], { to: "ann" }));
  ctx.camera.follow([9, 0, 9], { to: ["bob"] });
  expect(run(0).position).toEqual(near([5, 1, -5]));
  ctx.camera.release({ blendSeconds: 0 });
  expect(run(0).position).toEqual(near([0, 1, -10]));
});

test("a spectator's camera keeps to their place, though they have left a body in the world", () => {
  const { frame, run } = stage(LEVEL);
  Object.assign(frame, { isSpectator: true, home: [7, 0, 0] });
  expect(run(0).position).toEqual(near([7, 1, -10]));
});

test("in first person it shows another entity from outside, and keeps the player's heading", () => {
  const { ctx, camera, run } = stage({ rig: "first", yaw: 1 });
  ctx.camera.follow([5, 0, 5]);
  expect(distanceBetween(run(0).position, [5, 1.6, 5])).toBeCloseTo(12);
  expect([camera.yaw, camera.pitch]).toEqual([1, 0]);
});

test("a cinematic passes smoothly through its keyframes, then gives the camera back", () => {
  const { ctx, move, run } = stage(LEVEL);
  ctx.camera.setCinematic({ keyframes });
  expect(run(0)).toMatchObject({ position: [0, 9, 9], fov: 30 });
  move([2, 0, 0]);
  const [before, at, after] = [run(0.99, undefined, 100), run(0.01, undefined, 100), run(0.01, undefined, 100)];
  expect(at).toMatchObject({ position: near([9, 9, 0]), fov: expect.closeTo(50) });
  expect(pointAtHeight(at, 1)).toEqual(near([2, 1, 0]));
  // Its velocity there is that between its neighbours, from both sides.
  expect(near([before.position[2], after.position[2]])).toEqual([0.06, -0.06]);
  expect(run(2.3).position[1]).toBeWithin(2, 8);
  expect(run(1).position).toEqual(near([2, 1, -10]));
});

test("a cinematic that holds stays at its end", () => {
  const { ctx, run } = stage(LEVEL);
  ctx.camera.setCinematic({ keyframes, hold: true });
  expect(run(5).position).toEqual([0, 9, -9]);
  ctx.camera.setCinematic(null);
  expect(run(1).position).toEqual(near([0, 1, -10]));
});

test("a kind brings its rig, and tuning lies over that until it is taken off", () => {
  const { ctx, camera, run } = stage({ ...LEVEL, rigByKind: { car: "chase" }, chase: { distance: 5 } });
  run(0);
  ctx.scene.entity.spawn("car", { id: "car", rotationY: Math.PI / 2 });
  ctx.player.possession.own("ann", "car");
  ctx.player.possession.possess("ann", "car");
  expect(run(1).position).toEqual(near([-5, 3, 0]));
  ctx.camera.setChaseTuning({ height: 6, fov: 90 });
  expect(run(3)).toMatchObject({ position: near([-5, 6, 0]), fov: expect.closeTo(90) });
  ctx.camera.setChaseTuning(null);
  expect(run(3).position).toEqual(near([-5, 3, 0]));
  ctx.player.possession.possess("ann", "ann");
  expect(run(1).position).toEqual(near([-10, 1, 0]));
  expect(camera.yaw).toBeCloseTo(Math.PI / 2);
});

function sway(trauma, options, reducedMotion = false) {
  const { ctx, frame, run } = stage(LEVEL);
  frame.reducedMotion = reducedMotion;
  ctx.camera.shake(trauma, { decayPerSecond: 0.01, ...options });
  const shots = Array.from({ length: 9 }, () => run(1 / 30));
  for (const { steady } of shots) expect(steady.yaw).toBe(0);
  return Math.max(...shots.map(({ yaw }) => Math.abs(yaw)));
}

test("shake goes with the square of trauma, weakens with distance, decays, and spares the aim", () => {
  expect(sway(1)).toBeGreaterThan(0.02);
  expect(sway(0.5) / sway(1)).toBeCloseTo(0.25);
  expect(sway(1, { near: [5, 0, 0], radius: 10 })).toBeCloseTo(sway(0.5), 6);
  expect(sway(1, { decayPerSecond: 31 })).toBe(0);
  expect(sway(1, {}, true)).toBe(0);
});

test("a refused command directs nothing", () => {
  const { ctx } = stage(LEVEL);
  ctx.game.commands.define("boom", {
    apply(ctx) {
      ctx.camera.shake(1);
      throw new Error("no");
    },
  });
  ctx.game.commands.run("boom", {});
  expect(ctx.camera.recent()).toEqual([]);
  for (let i = 0; i < 40; i++) ctx.camera.shake(i / 40);
  expect(ctx.camera.recent()).toHaveLength(32);
  expect(ctx.camera.recent().at(-1)).toEqual({ call: "shake", value: 0.975 });
});

test.each([
  [(camera) => camera.shake(2), "camera.shake's trauma"],
  [(camera) => camera.follow([1, 2]), "camera.follow's point"],
  [(camera) => camera.follow("x", { seconds: 1 }), 'no option "seconds"'],
  [(camera) => camera.setChaseTuning({ height: 1 }), "needs a chase rig"],
  [(camera) => camera.setCinematic({ keyframes: [] }), "at least 1"],
  [(camera) => camera.screenEffect({ kind: "flash", color: "red" }), "screenEffect.color"],
])("a wrong call is reported, and changes nothing: %#", (call, message) => {
  const { ctx, errors, run } = stage(LEVEL);
  call(ctx.camera);
  expect(errors).toEqual([expect.stringContaining(message)]);
  expect(run(0.1).position).toEqual(near([0, 1, -10]));
});

test("keyframes must be in order", () => {
  expect(() => defineCinematic({ keyframes: [keyframes[1], keyframes[1]] })).toThrow("keyframes[1].time");
});
