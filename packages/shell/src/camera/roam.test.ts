import { expect, test } from "bun:test";
import { Vector3 } from "three";
import { roam } from "./roam.js";

const slope = { kind: "slope", bounds: { w: 40, d: 40 }, groundHeightAt: (_x, z) => z / 4 };

test.each([
  ["walks over the ground without a pitch", ["moveForward", "jump"], undefined, [0, 3, 12]],
  ["flies the way that it looks", ["moveForward"], Math.PI / 2, [0, 12, 0]],
  ["does not dive under the ground", ["moveForward"], -Math.PI / 2, [0, 0, 0]],
  ["stops at the edge of the world", ["moveRight", "sprint"], 0, [-20, 0, 0]],
])("a spectator %s", (_name, held, pitch, expected) => {
  const place = new Vector3();
  roam(place, { held, yaw: 0, pitch }, slope, 1);
  expect(place.toArray()).toEqual(expected.map((part) => expect.closeTo(part)));
});
