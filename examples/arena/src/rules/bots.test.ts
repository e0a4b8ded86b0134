import { expect, test } from "bun:test";
import { createHeadlessRunner } from "@jgengine/core";
import { bakeLevel } from "../bake/bakeLevel.js";
import { BOT_NAMES, legs } from "./bots.js";
import { amend, bench, feetOf, respawn } from "./fighters.js";
import { game } from "./game.js";
import { NAV_DATA } from "./navData.js";

const BOT = "bot-Ember";

/** The arena with one bot in the fight. */
function duel(position) {
  const { ctx, step, userId } = createHeadlessRunner({ definition: game });
  for (const name of BOT_NAMES) bench(ctx, `bot-${name}`, 1e9);
  respawn(ctx, BOT);
  ctx.scene.entity.setPose(BOT, { position });
  return { ctx, userId, tick: () => step(1 / 30) };
}

function walk({ ctx, tick }) {
  const trail = [];
  do {
    tick();
    trail.push(feetOf(ctx, BOT));
  } while (legs.status(ctx, BOT) === "moving" && trail.length < 600);
  expect(legs.status(ctx, BOT)).toBe("arrived");
  return trail;
}

test("the navmesh is that of the level as it stands", async () => {
  expect((await bakeLevel()) === NAV_DATA, "Run `npm run bake`.").toBe(true);
});

test("a bot goes round a wall, and up the steps to a deck", () => {
  const world = duel([0, 0, 14]);
  legs.moveTo(world.ctx, BOT, [0, 0, 21]);
  const beside = walk(world).filter(([, , z]) => Math.abs(z - 16.5) < 0.4);
  expect(beside.length).toBeGreaterThan(2);
  for (const [x] of beside) expect(Math.abs(x)).toBeGreaterThan(3.3);

  legs.moveTo(world.ctx, BOT, [20, 1.75, 20]);
  expect(walk(world).at(-1)).toEqual([20, expect.closeTo(1.75, 1), 20]);
});

test("a hurt bot takes cover from the one it faces, and waits there", () => {
  const world = duel([5, 0, 15]);
  const { ctx, userId } = world;
  respawn(ctx, userId);
  amend(ctx, userId, { shieldedUntil: 1e9 });
  ctx.scene.entity.setPose(userId, { position: [0, 0, 7] });
  ctx.scene.entity.stats.set(BOT, "health", { current: 20 });
  expect(ctx.scene.entity.hasLineOfSight(userId, BOT)).toBe(true);
  const hidden = walk(world).at(-1);
  for (let ticks = 0; ticks < 30; ticks++) world.tick();
  expect([ctx.scene.entity.hasLineOfSight(userId, BOT), feetOf(ctx, BOT)]).toEqual([false, hidden]);
});
