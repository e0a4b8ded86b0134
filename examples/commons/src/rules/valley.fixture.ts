import { expect } from "bun:test";
import { createHostedGameRunner } from "@jgengine/core/runtime/hostedGameRunner";
import { game } from "./game.js";
import { heightAt } from "./terrain.js";

export const onError = (error) => expect.unreachable(error);

/** A world with Ann and Bob in it, and the nine chunks about them loaded. */
export function valley(restore, definition = game) {
  const runner = createHostedGameRunner({ definition, restore, onError });
  for (const userId of ["ann", "bob"]) runner.join(userId);
  const world = handleOn(runner);
  world.wait(0.4);
  return world;
}

export function handleOn(runner) {
  const ctx = runner.context();
  return {
    runner,
    ctx,
    put: (userId, x, z) => ctx.scene.entity.setPose(userId, { position: [x, heightAt(x, z), z] }),
    run(userId, name, input) {
      const { status, reason } = runner.command(userId, name, input);
      return reason ?? status;
    },
    wait(seconds) {
      for (let i = 0; i < seconds * 20; i++) runner.tick(0.05);
    },
    has: (userId, good) =>
      good === "coins" ? ctx.game.economy.balance(userId, good) : ctx.game.inventories.of(userId).count("bag", good),
    at: (x, z) => ctx.scene.object.inBox([x, -9, z], [x, 99, z])[0],
  };
}
