import { expect, onTestFinished } from "bun:test";
import { distanceBetween } from "@jgengine/core";
import { connectWorld } from "@jgengine/ws";
import { openPage, readPixels, waitForStatus } from "../../../packages/shell/src/testing/pages.fixture.js";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { spawnExample } from "../../server/src/spawnExample.fixture.js";
import { race } from "./rules/circuit.js";
import { game } from "./rules/game.js";

const isRed = ([r, g, b]) => r > 90 && r > 2.5 * g && r > 2.5 * b;

browserTest(
  "a player drives off the grid, and a latecomer watches",
  async (browser) => {
    const server = await spawnExample("racer", { DATA_DIR: tempTree({}) });
    const errors = [];
    const context = await browser.newContext({ viewport: { width: 240, height: 160 } });
    const page = await openPage(context, server.url, errors);
    await page.getByLabel("Place").getByText("of 6").waitFor();
    await waitForStatus(page, "connected");

    const { world } = await connectWorld({ game, url: `ws://127.0.0.1:${server.port}/ws` });
    onTestFinished(() => world.close());
    const { entity } = world.ctx.scene;
    const until = (holds) => new Promise((resolve) => world.ctx.subscribe(() => holds() && resolve()));
    const { id, position } = entity.list().find(({ role }) => role === "player");
    expect(entity.get(world.userId)).toBeNull();
    await page.keyboard.down("KeyW");
    await until(() => distanceBetween(entity.get(id).position, position) > 10);
    expect((await readPixels(page)).filter(isRed).length).toBeGreaterThan(20);
    expect([...errors, server.output.stderr].filter(Boolean)).toEqual([]);

    expect(race.standings(world.ctx).map((standing) => standing.id)).not.toContain(world.userId);
  },
  120_000,
);
