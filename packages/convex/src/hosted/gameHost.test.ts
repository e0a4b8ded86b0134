import { expect, onTestFinished, test } from "bun:test";
import { convex } from "@jgengine/core/runtime/adapter";
import { useGame } from "@jgengine/react";
import { act, createElement, StrictMode } from "react";
import { mount } from "../../../react/src/mount.fixture.js";
import { defineGame, GameHost } from "../../../shell/src/index.js";
import { resolveConvexMultiplayer } from "../index.js";
import { hostOnConvex, yard } from "./hosted.fixture.js";

test("GameHost plays a Convex world with the game unchanged, as one player in StrictMode, and leaves when unmounted", async () => {
  const host = hostOnConvex();
  const page = mount();
  const { document, location, screen, ResizeObserver } = page.window;
  const globals = { document, location, screen, ResizeObserver };
  Object.assign(globalThis, globals);
  onTestFinished(() => Object.keys(globals).forEach((name) => void delete globalThis[name]));
  function GameUI() {
    const world = useGame();
    return createElement("button", { type: "button", id: "tap", onClick: () => world.run("tap") }, world.userId);
  }
  const playable = defineGame({ ...yard, multiplayer: convex({ authority: "server" }), GameUI });
  async function show(props) {
    await page.render(createElement(StrictMode, null, createElement(GameHost, { playable, ...props })));
    await act(() => host.settle());
  }

  await show({ multiplayer: null });
  expect(page.container.textContent).toContain("resolveConvexMultiplayer. (no-backend)");

  const multiplayer = resolveConvexMultiplayer({ game: playable.game, gameId: "game", client: host.client("ann") });
  await show({ multiplayer });
  expect([page.find(".jg-host").dataset.status, page.find("#tap").textContent]).toEqual(["connected", "ann"]);
  await page.click("#tap");
  await show({ multiplayer });
  await page.render(null);
  await host.settle();
  const counts = await host.inspect(
    ({ game }) => ["joins", "taps", "leaves"].map((key) => game.store.get(key)),
    "game",
  );
  expect(counts).toEqual([1, 1, 1]);
});
