import { expect, test } from "bun:test";
import { createGameContext } from "../../game/createGameContext.js";
import { defineGame } from "../../game/defineGame.js";
import { createNavMesh } from "../nav/createNavMesh.js";
import { meshOf, slab } from "../nav/plans.fixture.js";
import { findCoverPoints } from "./findCoverPoints.js";
import { scorePositions } from "./scorePositions.js";
import { solidBoxes } from "./solidBoxes.js";

const KINDS = { wall: { size: [4, 2, 1] }, low: { size: [4, 1.2, 1] }, bush: { size: [2, 2, 2], solid: false } };

function worldWith(...objects) {
  const ctx = createGameContext({ definition: defineGame({ name: "t", content: { objectById: (id) => KINDS[id] } }) });
  for (const [kind, x, z, rotation = 0] of objects) ctx.scene.object.place(kind, x, 0, z, { rotation });
  return ctx;
}

const flatly = (points) => points.map(({ position: [x, , z] }) => `${+x.toFixed(3)} ${+z.toFixed(3)}`);
const AROUND = { near: [0, 0, 9], radius: 20, spacing: 2, offset: 0.5 };

test("solid boxes leave out what is not solid", () => {
  const boxes = solidBoxes(worldWith(["wall", 3, 4, 1], ["bush", 0, 0]));
  expect(boxes).toEqual([{ position: [3, 0, 4], size: [4, 2, 1], rotationY: 1 }]);
});

test("cover points line each face of a turned wall, nearest first", () => {
  const points = findCoverPoints(worldWith(["wall", 0, 0, Math.PI / 2], ["bush", 5, 5]), AROUND);
  expect(flatly(points).sort()).toEqual(["-1 -1", "-1 1", "0 -2.5", "0 2.5", "1 -1", "1 1"]);
  expect(points[0]).toMatchObject({ height: 2, normal: [expect.closeTo(0), 0, 1] });
});

test("cover keeps to its height, radius, limit and mesh, and out of other objects", () => {
  const count = (ctx, options) => findCoverPoints(ctx, { ...AROUND, ...options }).length;
  const ctx = worldWith(["low", 0, 0]);
  const mesh = createNavMesh(meshOf([slab(-9, -9, 9, -0.8)]));
  expect([{}, { minHeight: 1.5 }, { radius: 8.5 }, { limit: 3 }, { mesh }].map((o) => count(ctx, o))).toEqual([
    6, 0, 2, 3, 2,
  ]);
  expect(count(worldWith(["wall", 0, 0], ["wall", 0, 1]), {})).toBe(8);
});

test("cover is what a threat cannot see, and a crouch hides behind what can be shot over", () => {
  const candidates = [1, -1].map((z) => [0, 0, z]);
  const query = { from: [0, 0, 3], radius: 10, candidates, threats: [[0, 0, 8]], target: [0, 0, 8] };
  expect(scorePositions(worldWith(["wall", 0, 0]), query)).toEqual([
    { position: [0, 0, -1], score: 2.6, distance: 4, cover: 1, seesTarget: false },
    { position: [0, 0, 1], score: 1.8, distance: 2, cover: 0, seesTarget: true },
  ]);
  const both = { ...query, require: ["cover", "sight"] };
  expect(scorePositions(worldWith(["low", 0, 0]), both)).toEqual([]);
  expect(flatly(scorePositions(worldWith(["low", 0, 0]), { ...both, coverHeight: 0.8 }))).toEqual(["0 -1"]);
});

test("a mesh drops what cannot be reached, the work is bounded, and weights can make it flee", () => {
  const mesh = createNavMesh(meshOf([slab(-10, -10, 10, 1), slab(-10, 2, 10, 10)]));
  let rays = 0;
  const raycast = () => (rays++ < 0 ? {} : null);
  const query = { from: [0, 0, 0], radius: 8, mesh, threats: [[-3, 0, 0]], weights: { near: 0, away: 1 } };
  const found = scorePositions({ scene: { object: { raycast } } }, { ...query, maxCandidates: 20 });
  expect(rays).toBe(20);
  expect(found.every(({ position }) => position[2] <= 1)).toBe(true);
  expect(found[0].position[0]).toBeGreaterThan(4);
});

test("mistakes are named", () => {
  const query = { from: [0, 0, 0], radius: 5 };
  expect(() => scorePositions(worldWith(), { ...query, threats: ["ann"] })).toThrow("threats[0]");
  expect(() => scorePositions(worldWith(), { ...query, require: ["sight"] })).toThrow("give a target");
  expect(() => findCoverPoints(worldWith(), { ...AROUND, spacing: 0 })).toThrow("findCoverPoints: spacing");
});
