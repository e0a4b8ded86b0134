import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import * as obstacles from "./solidObstacles.js";

const KINDS = { wall: { size: [10, 3, 1] }, kerb: { size: [10, 0.3, 1] }, bush: { solid: false } };
const content = { objectById: (kind) => KINDS[kind] };
const step = (stepX, stepZ) => ({ stepX: expect.closeTo(stepX), stepZ: expect.closeTo(stepZ) });

test("a step into a wall is cut across it and kept along it, for the walker's own build", () => {
  const { ctx, object } = play({ content });
  object.place("wall", 0, 0, 2);
  object.place("kerb", 0, 0, -2);
  expect(obstacles.resolveWalkerStep(ctx, [0, 0, 0], 1, 5)).toEqual(step(1, 1.15));
  expect(obstacles.resolveWalkerStep(ctx, [0, 0, 0], 1, 5, { radius: 1 })).toEqual(step(1, 0.5));
  expect(obstacles.resolveWalkerStep(ctx, [0, 0, 0], 0, -5)).toEqual(step(0, -5));
  expect(obstacles.resolveWalkerStep(ctx, [0, 0, 0], 0, -5, { stepUpHeight: 0.2 })).toEqual(step(0, -1.15));
  expect(() => obstacles.resolveWalkerStep(ctx, [0, 0, 0], NaN, 0)).toThrow("stepX");
});

test("only solid objects that overlap the box are near", () => {
  const { ctx, object } = play({ content });
  object.place("wall", 0, 0, 0, { instanceId: "slant", rotation: Math.PI / 4 });
  object.place("wall", 3, 2, 3, { instanceId: "above" });
  object.place("bush", 3, 0, 3);
  const ids = (...box) => obstacles.solidObstaclesNear(ctx, ...box).map(({ instanceId }) => instanceId);
  expect([ids([3, 0, 3], 1, 1), ids([3, 0, 3], 1, 1, 2.5), ids([3, 0, -3], 1, 1)]).toEqual([[], ["above"], ["slant"]]);
});

test("a source needs no world, and its cache follows its changes", () => {
  const wall = (z) => [{ instanceId: "w", catalogId: "wall", position: [0, -9, z], rotationY: 0 }];
  let objects = wall(2);
  const [source, cache] = [{ ...content, list: () => objects }, obstacles.createObstacleReachCache()];
  const walk = () => obstacles.resolveSourceWalkerStep(source, cache, [0, -9, 0], 0, 5);
  expect(walk()).toEqual(step(0, 1.15));
  objects = wall(3);
  expect(walk()).toEqual(step(0, 2.15));
  expect(obstacles.sourceObstaclesNear(source, cache, [0, -9, 0], 3, 3)).toMatchObject([{ position: [0, -7.5, 3] }]);
  objects = [];
  expect(walk()).toEqual(step(0, 5));
});

test("a step slides along boxes that were found before, and a tower's height is no part of its reach along the ground", () => {
  const objects = [{ instanceId: "t", catalogId: "tower", position: [2, 0, 0], rotationY: 0 }];
  const source = { list: () => objects, objectById: () => ({ size: [2, 90, 4] }) };
  const cache = obstacles.createObstacleReachCache();
  expect(obstacles.sourceObstacleReach(source, cache)).toEqual({ horizontal: 3, vertical: 90 });
  const boxes = obstacles.sourceObstaclesNear(source, cache, [0, 0, 0], 3, 3);
  expect(obstacles.slideStep([0, 0, 0], 1, 1, boxes)).toEqual({
    stepX: expect.closeTo(0.65),
    stepZ: expect.closeTo(1),
  });
  expect(() => obstacles.slideStep([0, 0, 0], 1, 1, [{ ...boxes[0], halfExtents: [1, -1, 1] }])).toThrow(
    "obstacles[0]",
  );
});
