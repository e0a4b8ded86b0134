import { expect, test } from "bun:test";
import { rotate } from "../../math/quat.js";
import { distanceBetween } from "../../math/vec3.js";
import { solveFabrik, solveLookAt, solveTwoBone } from "./ik.js";

const near = (point) => point.map((value) => expect.closeTo(value, 6));
const lengthsOf = (joints) => joints.slice(1).map((joint, i) => distanceBetween(joints[i], joint));
const down = (y) => [0, -y, 0];
const LEG = { root: down(0), mid: down(3), tip: down(7) };
/** Points all around the origin, on its axes and on it too. */
const TARGETS = Array.from({ length: 125 }, (_, i) => [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)]).map((point) =>
  point.map((value) => 2.3 * (value - 2)),
);

test("a limb of 3 and 4 reaches 5 away with a right angle toward its pole", () => {
  const solved = solveTwoBone({ ...LEG, target: down(5), pole: [0, 0, 9] });
  expect(solved).toEqual({ mid: near([0, -1.8, 2.4]), tip: near(down(5)), reached: true });
});

test("a limb keeps its lengths, and misses only by what is out of reach", () => {
  for (const target of [...TARGETS, down(0.5)]) {
    const { mid, tip, reached } = solveTwoBone({ ...LEG, target });
    const span = Math.hypot(...target);
    const miss = Math.max(0, span - 7, 1 - span);
    expect([...lengthsOf([LEG.root, mid, tip]), distanceBetween(tip, target)]).toEqual(near([3, 4, miss]));
    expect(reached).toBe(miss === 0);
  }
});

test("a straight chain keeps its root and lengths, and reaches all that it can", () => {
  const chain = [0, 2, 3.5, 5, 6].map(down);
  for (const target of TARGETS) {
    const { joints, reached } = solveFabrik({ joints: chain, target });
    const miss = Math.max(0, Math.hypot(...target) - 6);
    expect([joints[0], lengthsOf(joints)]).toEqual([chain[0], near([2, 1.5, 1.5, 1])]);
    expect(Math.abs(distanceBetween(joints[4], target) - miss)).toBeLessThanOrEqual(0.001);
    expect(reached).toBe(miss === 0);
  }
});

test("a look turns as far as its limit and weight allow, and stays upright to look behind", () => {
  const look = (target, more) => solveLookAt({ from: [1, 0, 0], forward: [0, 0, 2], target, ...more });
  expect(rotate(look([4, 4, 0]), [0, 0, 1])).toEqual(near([0.6, 0.8, 0]));
  expect(rotate(look([9, 0, 0], { maxAngle: 1, weight: 0.5 }), [0, 0, 1])).toEqual(
    near([Math.sin(0.5), 0, Math.cos(0.5)]),
  );
  expect(rotate(look([1, 0, -5]), [0, 1, 1])).toEqual(near([0, 1, -1]));
  expect(look([1, 0, 0])).toEqual([0, 0, 0, 1]);
});

test("bad input is named", () => {
  expect(() => solveTwoBone({ ...LEG, target: [0, NaN, 0] })).toThrow("solveTwoBone: target");
  expect(() => solveFabrik({ joints: [down(0)], target: down(1) })).toThrow("at least 2");
  expect(() => solveLookAt({ from: down(0), forward: down(0), target: down(1) })).toThrow("forward");
});
