import { describe, expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { seededRng } from "../math/rng.js";
import { defineKeyedStore } from "../state/defineKeyedStore.js";
import { expectMirrored, replicated } from "./replicator.fixture.js";

/** 1,000 walkers within sight of Ann, which without a budget is about 70,000 bytes a second. */
function crowd(budgetBytesPerSecond) {
  const shift = { apply: (ctx) => ctx.scene.entity.setPose("far", { position: [0, 7, 60] }) };
  const rig = replicated({ replication: { aoiRadius: 64, budgetBytesPerSecond }, commands: { shift } });
  const { entity } = rig.ctx.scene;
  const rng = seededRng("crowd");
  rig.session.join("ann");
  entity.spawn("hero", { id: "ann", role: "player", position: [8, 0, 8] });
  entity.spawn("post", { id: "far", position: [0, 0, 60] });
  const walkers = Array.from({ length: 1000 }, (_, n) => ({ id: `w${n}`, x: rng() * 88 - 36, z: rng() * 88 - 36 }));
  for (const { id, x, z } of walkers) entity.spawn("walker", { id, position: [x, 0, z] });
  const ann = rig.watch("ann");
  let turn = 0;
  function walk() {
    turn += 0.1;
    for (const { id, x, z } of walkers) entity.setPose(id, { position: [x + Math.sin(turn), 0, z + Math.cos(turn)] });
    rig.tick();
  }
  const isCurrent = (id) => Math.abs(ann.ctx.scene.entity.get(id)?.position[0] - entity.get(id).position[0]) <= 1 / 256;
  for (let i = 0; i < 20; i++) walk();
  return { ...rig, ann, walkers, walk, isCurrent };
}

const bytesOf = (frames) => frames.reduce((sum, frame) => sum + frame.length, 0);

describe("a byte budget", () => {
  test("holds, while near entities are always current and far ones never starve", () => {
    const { ann, ctx, walkers, walk, isCurrent } = crowd(40_000);
    const currentAt = new Map(walkers.map(({ id }) => [id, 0]));
    let longestWait = 0;
    ann.frames.length = 0;
    for (let tick = 1; tick <= 200; tick++) {
      walk();
      for (const { id } of walkers) {
        if (isCurrent(id)) currentAt.set(id, tick);
        else expect(ctx.scene.entity.distance("ann", id)).toBeGreaterThan(8);
        longestWait = Math.max(longestWait, tick - currentAt.get(id));
      }
    }
    expect(bytesOf(ann.frames)).toBeWithin(0.9 * 400_000, 1.03 * 400_000);
    expect(longestWait).toBeWithin(2, 20);
  });

  test("that is far too small still brings every entity up to date, and all else at once", () => {
    const { ann, ctx, walkers, walk, tick, isCurrent } = crowd(4000);
    ctx.scene.entity.despawn("far");
    ctx.game.economy.grant("ann", "gold", 5);
    walk();
    expect([ann.ctx.scene.entity.get("far"), ann.ctx.game.economy.balance("ann", "gold")]).toEqual([null, 5]);
    expect(walkers.every(({ id }) => isCurrent(id))).toBe(false);
    for (let i = 0; i < 100; i++) tick();
    expectMirrored(ctx, ann);
  });

  test.each([
    [1, 1],
    [15, 1],
    [1, 15],
    [15, 15],
  ])("of almost nothing still sends every move within 8 m of a viewer at %d, %d", (x, z) => {
    const { ctx, walkers, walk, isCurrent } = crowd(100);
    ctx.scene.entity.setPose("ann", { position: [x, 0, z] });
    for (let tick = 0; tick < 3; tick++) walk();
    const near = walkers.filter(({ id }) => ctx.scene.entity.distance("ann", id) <= 8);
    expect(near.length).toBeGreaterThan(10);
    expect(near.filter(({ id }) => !isCurrent(id))).toEqual([]);
    // Four cells of 16 m hold about an eighth of the walkers, and a few more have just come into a cell.
    expect(walkers.filter(({ id }) => isCurrent(id)).length).toBeLessThan(200);
  });

  test("that is ample skips nothing", () => {
    const { ann, ctx, walk } = crowd(200_000);
    walk();
    expectMirrored(ctx, ann);
  });

  test("does not keep a command's moves from its sender", () => {
    const { ann, ctx, world, walk } = crowd(4000);
    expect(world.command("ann", "shift", {})).toEqual({ ok: true });
    walk();
    expectMirrored(ctx, ann);
  });

  test("has a late entity glide rather than jump", () => {
    const { ann, walkers, walk } = crowd(40_000);
    const drawn = () => walkers.map(({ id }) => ann.ctx.sim.renderPose(id)[0]);
    let before = drawn();
    let longest = 0;
    for (let tick = 0; tick < 100; tick++) {
      walk();
      ann.ctx.sim.advance(0.05);
      const after = drawn();
      // One that changes cell is placed outright, so only those in the middle of a cell are measured.
      const stays = ({ x, z }) => [x, z].every((at) => Math.abs(((at + 160) % 16) - 8) < 6);
      const strides = walkers.map((walker, n) => (stays(walker) ? Math.abs(after[n] - before[n]) : 0));
      if (tick > 40) longest = Math.max(longest, ...strides);
      before = after;
    }
    expect(longest).toBeLessThan(0.35);
  });

  test("needs a radius", () => {
    expect(() => defineGame({ name: "x", replication: { budgetBytesPerSecond: 1000 } })).toThrow("aoiRadius");
  });
});

test("a throttled store goes out at most once in its time, but to a command's sender at once", () => {
  const scores = defineKeyedStore("scores", 0, { throttleMs: 500 });
  const score = { apply: (ctx) => scores.write(ctx, "ann", -1) };
  const { ctx, session, world, watch, tick } = replicated({ commands: { score } });
  session.join("ann");
  const [ann, bob] = [watch("ann"), watch("bob")];
  tick();
  const seen = new Set();
  for (let n = 1; n <= 25; n++) {
    scores.write(ctx, "ann", n);
    tick();
    seen.add(scores.read(bob.ctx, "ann"));
  }
  expect([...seen]).toEqual([1, 11, 21]);
  world.command("ann", "score", {});
  tick();
  expect([scores.read(ann.ctx, "ann"), scores.read(bob.ctx, "ann")]).toEqual([-1, 21]);
  for (let n = 0; n < 5; n++) tick();
  expectMirrored(ctx, bob);
  expect(() => defineKeyedStore("x", 0, { private: true, throttleMs: 1 })).toThrow("throttleMs");
});
