import { expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { heightfield } from "../../world/worldFeature.js";
import { definePerception } from "./definePerception.js";

const senses = definePerception("deer", {
  kinds: ["deer"],
  sightRange: 20,
  fieldOfView: Math.PI,
  memorySeconds: 1,
  memoryLimit: 2,
});

/** A deer at the origin faces +Z. A wall stands at (5, 5), and a hill at (-5, 5). */
function meadow() {
  const heightAt = (x, z) => (Math.abs(x + 5) < 1 && Math.abs(z - 5) < 1 ? 3 : 0);
  const world = heightfield({ bounds: { w: 99, d: 99 }, heightAt });
  const { ctx, steps } = play({ world, content: { objectById: () => ({ size: [2, 3, 2] }) } });
  ctx.scene.object.place("wall", 5, 0, 5);
  ctx.scene.entity.spawn("deer", { id: "deer" });
  const put = (id, x, z, more) =>
    ctx.scene.entity.spawn("hero", { id, role: "player", position: [x, 0, z], onExisting: "replace", ...more });
  return { ctx, steps, put, known: () => senses.memories(ctx, "deer").map(({ id, sense }) => `${id} ${sense}`) };
}

test.each([
  ["ahead", 0, 20, {}, true],
  ["at the edge of view", 10, 0.1, {}, true],
  ["just behind", 10, -0.1, {}, false],
  ["too far", 0, 20.1, {}, false],
  ["behind a wall", 10, 10, {}, false],
  ["behind a hill", -10, 10, {}, false],
  ["hidden", 0, 5, { hidden: true }, false],
])("one who is %s is seen or not", (_, x, z, more, isSeen) => {
  const { ctx, put } = meadow();
  put("ann", x, z, more);
  expect([senses.canSee(ctx, "deer", "ann"), senses.look(ctx, "deer").length]).toEqual([isSeen, Number(isSeen)]);
});

test("a noise carries half as far through a wall, and only to those with ears", () => {
  const { ctx, put, known } = meadow();
  put("bob", 1, 1);
  const hearers = (position, range) => senses.noise(ctx, { position, range, source: "ann" });
  expect([hearers([0, 0, -14], 13), hearers([10, 0, 10], 28), known()]).toEqual([[], [], []]);
  expect([hearers([0, 0, -14], 14), hearers([10, 0, 10], 29), known()]).toEqual([["deer"], ["deer"], ["ann hearing"]]);
});

test("memory holds the last known place of the latest few, for a while", () => {
  const { ctx, steps, put, known } = meadow();
  for (const [id, z] of Object.entries({ far: 9, near: 3, middle: 6 })) put(id, 0, z);
  put("rock", 0, 1, { role: "prop" });
  senses.look(ctx, "deer");
  expect(known()).toEqual(["near sight", "middle sight"]);
  steps(10);
  put("near", 0, -3);
  senses.noise(ctx, { position: [1, 0, 0], range: 5 });
  expect([known(), senses.memories(ctx, "deer")[1].position]).toEqual([
    ["null hearing", "near sight"],
    [0, 0, 3],
  ]);
  steps(11);
  expect(known()).toEqual(["null hearing"]);
  senses.forget(ctx, "deer");
  expect(known()).toEqual([]);
});

test("a field of view in degrees is refused", () => {
  expect(() => definePerception("a", { kinds: ["a"], fieldOfView: 90 })).toThrow("fieldOfView, in radians");
});
