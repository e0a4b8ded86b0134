import { createHeadlessRunner } from "@jgengine/core";
import { createTestWorld } from "@jgengine/core/testing";
import { expect, test } from "vitest";
import { REGROW_SECONDS, spawnCrystal } from "./crystals.js";
import { game } from "./game.js";
import { LANTERN_COST, lanternsLit } from "./lanterns.js";

test("a crystal that a player touches is theirs, and grows back", () => {
  const { ctx, userId, step } = createHeadlessRunner({ definition: game });
  ctx.scene.entity.setPose(userId, { position: [0, 0, 0] });
  spawnCrystal(ctx, 0, 1);

  step(1 / 60);
  expect(ctx.game.economy.balance(userId, "crystals")).toBe(1);

  for (let tick = 0; tick < (REGROW_SECONDS + 1) * 60; tick++) step(1 / 60);
  expect(ctx.game.economy.balance(userId, "crystals")).toBe(2);
});

test("without the crystals there is no lantern", () => {
  const { ctx, command } = createHeadlessRunner({ definition: game });
  const before = ctx.scene.object.list();
  expect(command("lightLantern")).toMatchObject({ status: "rejected", reason: "insufficient-funds" });
  expect(ctx.scene.object.list()).toEqual(before);
});

test("another player sees a lantern, over a slow link and after a crash", async () => {
  const world = createTestWorld({ game, link: { rttMs: 150 } });
  const ann = await world.join("ann");
  world.ctx.game.economy.grant("ann", "crystals", LANTERN_COST);
  expect(await world.wait(ann.run("lightLantern"))).toEqual({ ok: true });

  world.crash();
  const bob = await world.join("bob");
  expect(lanternsLit.read(bob.ctx)).toBe(1);
  await world.close();
});
