import { expect, onTestFinished } from "bun:test";
import { connectWorld } from "@jgengine/ws";
import { openPage, waitForPixels } from "../../../packages/shell/src/testing/pages.fixture.js";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { spawnExample } from "../../server/src/spawnExample.fixture.js";
import { game } from "./rules/game.js";

const isRed = ([r, g, b]) => r > 120 && r > 2.2 * g && r > 2.2 * b;

browserTest(
  "a player drives through the crates into the tower, and another client sees it all fall",
  async (browser) => {
    const server = await spawnExample("playground", { DATA_DIR: tempTree({}) });
    const { world } = await connectWorld({ game, url: `ws://127.0.0.1:${server.port}/ws` });
    onTestFinished(() => world.close());
    const { entity, object } = world.ctx.scene;
    const ofKind = (kind) => entity.list().filter(({ name }) => name === kind);
    const until = (holds) => new Promise((resolve) => world.ctx.subscribe(() => holds() && resolve()));
    const errors = [];
    const page = await openPage(
      await browser.newContext({ viewport: { width: 240, height: 160 } }),
      server.url,
      errors,
    );
    await waitForPixels(page, isRed, 0.003);

    await page.getByText("Drive the buggy").waitFor();
    await page.keyboard.press("KeyE");
    await page.getByLabel("Speed").waitFor();
    await page.keyboard.down("KeyW");
    await until(() => ofKind("slab").length > 0);
    await page.keyboard.up("KeyW");
    await page.keyboard.down("Space");
    await until(() => ofKind("slab").some(({ position }) => position[1] < 3));

    expect(entity.get("buggy").position[2]).toBeGreaterThan(20);
    expect(object.list().filter(({ catalogId }) => catalogId === "slab")).toEqual([]);
    expect(ofKind("crate").some(({ position, rotationX }) => position[2] > 18 && Math.abs(rotationX) > 0.01)).toBe(
      true,
    );
    expect(Math.min(...ofKind("dummy.head").map(({ position }) => position[1]))).toBeLessThan(0.5);
    // The camera has come along, so the violet tower, which was a speck, is now a heap in front of it.
    await waitForPixels(page, ([r, g, b]) => b > g + 30 && r > g, 0.015);
    expect([...errors, server.output.stderr].filter(Boolean)).toEqual([]);
  },
);
