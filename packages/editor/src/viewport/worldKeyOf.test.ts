import { expect, test } from "bun:test";
import { defineScene } from "@jgengine/core/scene";
import { building, environment, grass } from "@jgengine/core/world/features";
import { defineGame, withSceneDocument } from "@jgengine/shell";
import { worldKeyOf } from "./worldKeyOf.js";

const kinds = { house: ({ position: [x, , z] }) => ({ parts: [building({ position: [x, z] })] }) };
const gameOn = (world) => defineGame({ name: "keep", world, scene: defineScene({ version: 1 }, { kinds }) });
const [bare, meadow] = [gameOn(), gameOn(environment({ vegetation: grass() }))];
const marker = (kind, x) => ({ markers: [{ id: "m", kind, position: [x, 0, 0] }] });
const stroke = (x) => ({ terrain: { strokes: [{ brush: "raise", radius: 2, strength: 1, points: [[x, 0]] }] } });
const road = (x) => ({ paths: [{ id: "r", kind: "road", points: [0, 9].map((z) => [x, 0, z]) }] });

test.each([
  ["a spawn point moves", meadow, (x) => marker("spawn", x), false],
  ["bare ground is sculpted", bare, stroke, false],
  ["ground with grass is sculpted", meadow, stroke, true],
  ["a resolver's building moves", bare, (x) => marker("house", x), true],
  ["a road moves", bare, road, true],
  ["the hills grow", bare, (height) => ({ terrain: { height } }), true],
  ["the fog lifts", bare, (x) => ({ environment: { fogFar: 100 * x } }), true],
])("the world is drawn anew only if it must be: %s", (_, playable, partsAt, isRebuilt) => {
  const [before, after] = [1, 2].map((x) => worldKeyOf(withSceneDocument(playable, { version: 1, ...partsAt(x) })));
  expect(before !== after).toBe(isRebuilt);
});
