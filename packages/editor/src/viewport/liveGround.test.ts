import { expect, test } from "bun:test";
import { createSculptedGround } from "@jgengine/core/scene";
import { LiveGround } from "./liveGround.js";

const hills = (x, z) => Math.sin(x / 3) + z / 10;
const stroke = (brush, ...xs) => ({ brush, radius: 3, strength: 0.5, points: xs.map((x) => [x, 1]) });
const built = (terrain) => createSculptedGround(hills, terrain).heightAt;

test("dabs on a built world give the ground that building it again would, and say where", () => {
  const ground = new LiveGround();
  const first = stroke("raise", 0, 1);
  ground.restOn(built({ strokes: [first] }), { strokes: [first] });
  const steps = [
    [
      [first, stroke("flatten", 2)],
      [-2, -3, 6, 5],
    ],
    [
      [first, stroke("flatten", 2, 3, 4)],
      [-1, -3, 8, 5],
    ],
    [
      [first, stroke("flatten", 2, 3, 4), stroke("smooth", 1)],
      [-3, -3, 5, 5],
    ],
  ];
  for (const [strokes, area] of steps) {
    expect(ground.follow({ strokes })).toEqual(area);
    for (let x = -4; x < 8; x += 0.7) expect(ground.heightAt(x, 1.3)).toBeCloseTo(built({ strokes })(x, 1.3), 9);
  }
});

test("an undone stroke waits for the next world, and only its area is then meshed again", () => {
  const ground = new LiveGround();
  const strokes = [stroke("raise", 0), stroke("lower", 20)];
  ground.restOn(built({ strokes }), { strokes });
  const undone = { strokes: [strokes[0]] };
  expect(ground.follow(undone)).toBeNull();
  expect(ground.restOn(built(undone), undone)).toEqual([16, -3, 24, 5]);
  expect(ground.heightAt(20, 1)).toBe(hills(20, 1));
});
