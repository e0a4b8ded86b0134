import { expect, test } from "bun:test";
import { BOLT, play, QUIET } from "./spec.fixture.js";
import { leveled } from "./spec.js";

test("leveled reads numbers, lines with bounds, and tables", () => {
  const at = (value) => [1, 2, 5].map((level) => leveled(value, level));
  expect(at(4)).toEqual([4, 4, 4]);
  expect(at({ base: 10, perLevel: -3, min: 2 })).toEqual([10, 7, 2]);
  expect(at({ base: 1, perLevel: 2, max: 4 })).toEqual([1, 3, 4]);
  expect(at({ table: [5, 9] })).toEqual([5, 9, 9]);
});

test("a projectile holds its fire, then flies to the nearest enemy in range", () => {
  const { put, tick, health, run, cart, ctx } = play({ weapons: { bolt: BOLT } });
  const beyond = put("post", 9, 0);
  tick(0.5);
  expect(run.bolts).toEqual([]);
  const [far, near] = [put("post", 7, 0), put("post", 0, 4.5)];
  tick(0.5);
  expect([run.bolts.length, health(near)]).toEqual([1, 1000]);
  expect(cart.weaponKit(ctx)).toEqual([{ id: "bolt", label: "bolt", level: 1, cooldownFraction: expect.closeTo(0.6) }]);
  tick(0.1);
  expect([run.bolts.length, health(near), health(far), health(beyond)]).toEqual([0, 990, 1000, 1000]);
});

test("a volley takes several targets, and a bolt whose target goes turns to another", () => {
  const { put, tick, health, entity } = play({ weapons: { bolt: { ...BOLT, count: 2 } } });
  const [a, b] = [put("post", 4, 0), put("post", 0, 4)];
  tick(0.1);
  entity.despawn(a);
  tick(0.6);
  expect(health(b)).toBe(980);
});

test("blades hit what their arc passes, and nothing inside or outside it", () => {
  const orbit = {
    kind: "orbit",
    blades: 1,
    radius: 4,
    hitRadius: 0.5,
    angularSpeed: Math.PI,
    damage: 10,
    cooldownMs: 500,
    maxLevel: 1,
  };
  const { put, tick, health } = play({ weapons: { orbit } });
  const posts = [put("post", 2.8, 2.8), put("post", -2.8, -2.8), put("post", 2, 0), put("post", 5, 0)];
  tick(1);
  expect(posts.map(health)).toEqual([990, 1000, 1000, 1000]);
  tick(1);
  expect(posts.map(health)).toEqual([990, 990, 1000, 1000]);
});

test("a pulse falls off linearly, with the damage multiplier, and its ring ends", () => {
  const pulse = { kind: "pulse", radius: 8, durationSeconds: 0.5, damage: 40, cooldownMs: 5000, maxLevel: 1 };
  const { put, tick, health, run } = play({ weapons: { pulse }, fields: { damageMultiplier: 2 } });
  const posts = [put("post", 2, 0), put("post", 6, 0), put("post", 9, 0)];
  tick(0.1);
  expect([...posts.map(health), health(), run.pulses.length]).toEqual([940, 980, 1000, 100, 1]);
  tick(0.6);
  expect(run.pulses).toEqual([]);
});

test.each([0.1, 0.03])("a custom weapon fires at its own rate in steps of %d, and its kills count", (step) => {
  const calls = [];
  const fire = (ctx, _, { hit, level, damage }) => {
    calls.push([level, damage]);
    for (const id of ctx.scene.entity.inRadius("player", 20)) hit(id);
  };
  const zap = { kind: "custom", fire, damage: { table: [1, 10] }, cooldownMs: 250, startLevel: 2, maxLevel: 2 };
  const { put, tick, run } = play({ weapons: { zap }, enemies: QUIET.enemies });
  put("rat", 10, 0);
  tick(3, step);
  expect([calls, run.kills]).toEqual([Array(12).fill([2, 10]), 1]);
});
