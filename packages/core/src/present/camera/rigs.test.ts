import { expect, test } from "bun:test";
import { screenAxes } from "./cameraPose.js";
import { pixelPerfectFrustum, snapToPixelGrid } from "./pixelPerfect.js";
import { resolveCamera } from "./resolveCamera.js";
import { pointAtHeight, stage } from "./stage.fixture.js";

const near = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits));
const { PI, sin, cos } = Math;

test("options mean the same beside the rig and in its block", () => {
  const flat = resolveCamera({ rig: "chase", distance: 9, bank: 0 });
  expect(flat.options.chase).toMatchObject({ distance: 9, bank: 0, height: 3 });
  expect(resolveCamera({ rig: "chase", distance: 9, chase: { bank: 0 } })).toEqual(flat);
});

test.each([
  [{ rig: "drone" }, "camera.rig must be one of"],
  [{ rig: "chase", chase: { distanse: 3 } }, 'nearest is "distance"'],
  [{ rig: "chase", chase: { velocityYaw: 2 } }, "camera.chase.velocityYaw"],
  [{ rig: "chase", fov: { base: 50, max: 70 } }, "camera.fov.speedForMax"],
  [{ rig: "chase", distance: 3, chase: { distance: 4 } }, "given in both"],
  [{ chase: {} }, "camera.chase is not used"],
  [{ collision: "walls" }, "camera.collision"],
  [{ rig: "side", projection: "perspective", pixelsPerUnit: 16 }, "need an orthographic projection"],
  [{ rig: "side", viewHeight: 9, fov: 30 }, "not both"],
  [{ rig: "side", viewHeight: 9, rigByKind: { car: "chase" } }, "same projection"],
  [{ rigByKind: { car: "first" } }, "camera.rigByKind.car"],
  [{ rig: "inspection", target: [0, 1] }, "camera.target"],
])("%j is refused", (config, message) => expect(() => resolveCamera(config)).toThrow(message));

test("an orbit stays above the walls of a pit at every angle and zoom", () => {
  const groundHeightAt = (x, z) => Math.hypot(x, z);
  const { camera, run } = stage({}, { world: { kind: "pit", groundHeightAt } });
  for (let step = 0; step < 60; step++) {
    camera.drag(70, -10);
    camera.zoom(50);
    const [x, y, z] = run(0).position;
    expect(y).toBeGreaterThan(groundHeightAt(x, z));
  }
  const [x, , z] = run(0).position;
  expect(Math.hypot(x, z)).toBeCloseTo(30 * cos(0.2));
});

test("an orbit comes in front of a wall at once, and eases out when it is gone", () => {
  const { ctx, run } = stage({ tilt: 0 });
  const wall = ctx.scene.object.place("wall", 0, 0, -5);
  expect(run(0).position).toEqual(near([0, 1.6, -4.2]));
  ctx.scene.object.remove(wall);
  expect(run(0.1).position[2]).toBeWithin(-8, -5);
  expect(run(3).position[2]).toBeCloseTo(-12);
});

test.each([
  ["a wall without collision", "wall", -5, "ground", -12],
  ["what is not solid", "fern", -5, true, -12],
  ["a post on the way", "post", -5, true, -12],
  ["a post that it would stand in", "post", -12, true, -11.5],
  ["a wall at the player's back", "wall", -0.7, true, -0.1],
])("an orbit and %s", (_name, kind, z, collision, expected) => {
  const { ctx, run } = stage({ tilt: 0, collision });
  ctx.scene.object.place(kind, 0, 0, z);
  expect(run(0).position[2]).toBeCloseTo(expected);
});

test.each([20, 144])("at %d frames a second, a chase trails by speed over damping, leads, and widens", (hz) => {
  const { move, run } = stage({
    rig: "chase",
    springDamping: 10,
    lead: 0.2,
    fov: { base: 50, max: 70, speedForMax: 30 },
  });
  expect(run(0)).toMatchObject({ position: near([0, 3, -7]), fov: 50 });
  const shot = run(3, (time) => move([0, 0, 15 * time]), hz);
  expect(shot.position).toEqual(near([0, 3, 45 - 7 - 1.5]));
  expect(pointAtHeight(shot, 1.2)).toEqual(near([0, 1.2, 48]));
  expect(shot.fov).toBeCloseTo(60);
});

function driving(config) {
  const world = stage({ rig: "chase", ...config }, {}, (ctx) =>
    ctx.camera.follow(ctx.scene.entity.spawn("car", { id: "car" })),
  );
  world.run(0);
  return { ...world, drive: (seconds, poseAt) => world.run(seconds, (time) => world.move(...poseAt(time), "car")) };
}

test("a chase leans into a turn, unless the player wants less motion", () => {
  const leftTurn = (time) => [[10 - 10 * cos(time), 0, 10 * sin(time)], time];
  const { camera, drive } = driving({ bank: 0.1, velocityYaw: 0 });
  expect(drive(3, leftTurn).roll).toBeCloseTo(0.1);
  expect(camera.yaw).toBeCloseTo(3 - 1 / 4, 1);
  const calm = driving({ bank: 0.1 });
  calm.frame.reducedMotion = true;
  expect(calm.drive(3, leftTurn)).toMatchObject({ roll: 0, fov: 55 });
});

test.each([
  ["a drift, by velocityYaw", 0.6, 0.3],
  ["reverse, behind the nose", PI, 0],
])("a chase shows %s", (_name, travel, expected) => {
  const { camera, drive } = driving({ velocityYaw: 0.5 });
  drive(3, (time) => [[9 * time * sin(travel), 0, 9 * time * cos(travel)], 0]);
  expect(camera.yaw).toBeCloseTo(expected);
});

test("a chase shakes with speed", () => {
  const shot = driving({ shakePerSpeed: 0.05 }).drive(1, (time) => [[0, 0, 15 * time], 0]);
  expect(Math.abs(shot.yaw - shot.steady.yaw)).toBeGreaterThan(0.001);
});

test("a chase does not spin round a walker who comes toward it, and cuts after a teleport", () => {
  const { camera, move, run } = stage({ rig: "chase" });
  run(0);
  run(2, (time) => move([0, 0, -5 * time], PI));
  expect(camera.yaw).toBe(0);
  move([100, 0, 0], PI / 2);
  expect(run(1 / 30).position).toEqual(near([93, 3, 0]));
});

test("top-down looks down on the player with +X to the right, does not turn, and zooms", () => {
  const { camera, move, run } = stage({ rig: "topDown", tilt: PI / 2, distance: 20, targetHeight: 0 });
  run(0);
  camera.drag(200, 200);
  move([3, 0, 4]);
  expect(run(0.1).position[0]).toBeWithin(1, 2);
  const shot = run(2);
  expect(shot.position).toEqual(near([3, 20, 4]));
  expect(screenAxes(shot.yaw, shot.pitch)).toEqual([near([1, 0, 0]), near([0, 0, -1])]);
  expect([camera.yaw, shot.frustum]).toEqual([PI, undefined]);
  camera.zoom(9000);
  expect(run(0).position[1]).toBeCloseTo(48);
});

test("an orthographic side view spans viewHeight, and zooming scales it", () => {
  const { camera, run } = stage({ rig: "side", viewHeight: 9 });
  expect(run(0)).toMatchObject({ position: near([0, 2, 16]), frustum: { left: -8, right: 8, top: 4.5, bottom: -4.5 } });
  camera.zoom(9000);
  expect(run(0).frustum.top).toBeCloseTo(9);
});

test("a pixel-perfect frustum has a whole scale, and edges on whole pixels of an odd canvas", () => {
  const frustum = { left: -10, right: 481 / 48, bottom: -5.625, top: 271 / 48, scale: 3 };
  const actual = pixelPerfectFrustum({ width: 961, height: 541 }, 16, 12);
  for (const key in frustum) expect(actual[key]).toBeCloseTo(frustum[key], 9);
  expect(pixelPerfectFrustum({ width: 10, height: 10 }, 16, 12).scale).toBe(1);
  expect(snapToPixelGrid([1.03, 2.04, 7.77], 16)).toEqual(near([1, 2.0625, 7.77], 9));
  expect(snapToPixelGrid([1.03, 7.77, 2.04], 16, PI, -PI / 2)).toEqual(near([1, 7.77, 2.0625], 9));
});

test("a pixel-perfect camera keeps to the grid while it moves and shakes", () => {
  const { ctx, move, run } = stage({ rig: "side", pixelsPerUnit: 16 });
  ctx.camera.shake(1);
  for (let i = 0; i < 9; i++) {
    move([i * 0.37, i * 0.11, 0]);
    const { position, roll } = run(1 / 30);
    for (const part of position.slice(0, 2)) expect(part * 16).toBeCloseTo(Math.round(part * 16), 6);
    expect(roll).toBe(0);
  }
});

test.each([
  ["cursor", 2],
  ["target", 0],
  ["center", 0],
])("inspection zooms toward the %s, and ignores the player", (zoomAnchor, x) => {
  // The view is 16 m tall at the target, so a quarter of that to the right is x = 4. Halving must keep it there.
  const { camera, move, run } = stage({
    rig: "inspection",
    zoomAnchor,
    target: [0, 0, 0],
    tilt: 0,
    distance: 8,
    fov: 90,
  });
  move([5, 0, 5]);
  camera.zoom(-1000 * Math.LN2, 0.25, 0);
  expect(run(0).position).toEqual(near([x, 0, 4]));
});

test.each([
  [true, [-4, -2, 8]],
  [false, [0, 0, 8]],
])("inspection with pan %p", (pan, expected) => {
  const { camera, run } = stage({ rig: "inspection", pan, target: [0, 0, 0], tilt: 0, distance: 8, fov: 90 });
  camera.pan(0.25, 0.125);
  expect(run(0).position).toEqual(near(expected));
});
