import { expect } from "bun:test";
import { defineGame } from "@jgengine/core";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { connectWorld } from "@jgengine/ws";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { game } from "./testing/game.fixture.js";
import { waitForStatus } from "./testing/pages.fixture.js";
import { serveApp, serveWorld } from "./testing/serve.fixture.js";

browserTest(
  "a page makes a private room, shows its code, waits for a friend, and keeps its guest if refused",
  async (browser) => {
    const multiplayer = servers({
      maxServers: 4,
      slotsPerServer: 2,
      minPlayersToStart: 2,
      adapter: ws({ authority: "server" }),
    });
    const hosted = defineGame({ ...game, multiplayer });
    const { open, errors } = await serveApp(browser);
    const url = `ws://127.0.0.1:${(await serveWorld("the secret of this very test", 0, hosted)).port()}`;
    const props = JSON.stringify({ attributes: { visibility: "private" } });
    const page = await open(`?${new URLSearchParams({ ws: url, multiplayer: JSON.stringify(multiplayer), props })}`);
    await page.getByText("Waiting for players: 1 of 2").waitFor();

    const { world } = await connectWorld({ url, game: hosted, code: await page.textContent(".jg-room code") });
    await page.locator(".jg-waiting").waitFor({ state: "detached" });
    await world.close();

    await page.evaluate(
      (serverId) => render({ attributes: undefined, serverId: `${serverId}?`, code: "WRONG-CODE" }),
      world.serverId,
    );
    await waitForStatus(page, "closed");
    expect(await page.textContent(".jg-host")).toContain("needs its join code");
    expect(await page.getByRole("button").allTextContents()).toEqual(["Try again"]);
    expect(errors).toEqual([]);
  },
);
