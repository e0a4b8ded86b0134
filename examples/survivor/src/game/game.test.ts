import { expect, test } from "bun:test";
import { bootCartridge, cartridgeSmokeTest, tickCartridge } from "@jgengine/shell/cartridge/testkit";
import { config } from "./game.config.js";

cartridgeSmokeTest(config);

test("standing still does not last the night", () => {
  const { ctx, cart } = bootCartridge(config);
  cart.begin(ctx);
  tickCartridge(ctx, cart, 184, 0.2);
  expect(cart.run(ctx).outcome).toBe("lost");
  expect(cart.run(ctx).playingSeconds).toBeGreaterThan(15);
});
