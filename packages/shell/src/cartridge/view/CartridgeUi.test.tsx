import { expect, test } from "bun:test";
import { createTestWorld } from "@jgengine/core/testing";
import { GameProvider, SettingsProvider } from "@jgengine/react";
import { act } from "react";
import { mountPage } from "../../../../react/src/hud/page.fixture.js";
import { settingsOfferOf } from "../../hud/settingsOfferOf.js";
import { openWorld } from "../../session/openWorld.js";
import { cartridge, standardCartridgePanels } from "../cartridge.js";
import { BOLT, drafting, QUIET } from "../spec.fixture.js";

const CONFIG = {
  ...QUIET,
  name: "horde",
  flow: { start: "gate", countdownSeconds: 2, restart: true },
  enemies: { ...QUIET.enemies, post: { ...QUIET.enemies.post, label: "a post" } },
  weapons: { bolt: { ...BOLT, label: "Bolt" } },
  progression: drafting({ maxStacks: 2, effect: { kind: "weaponLevel", weapon: "bolt" } }),
  rules: { win: { kind: "survive", seconds: 65 } },
};

async function mountUi(playable, world) {
  const page = mountPage();
  const { GameUI } = playable.presentation;
  await page.render(
    <GameProvider world={world}>
      <SettingsProvider game="horde" offer={settingsOfferOf(playable, world)}>
        <GameUI />
      </SettingsProvider>
    </GameProvider>,
  );
  return page;
}

async function open(patch = {}) {
  const playable = cartridge({ ...CONFIG, ...patch });
  globalThis.location = { href: "http://localhost/" };
  const opening = openWorld({ game: playable.game }, () => {});
  delete globalThis.location;
  const { world } = await opening;
  const page = await mountUi(playable, world);
  const pass = (seconds) => act(async () => Array.from({ length: seconds * 30 }, () => world.advance(1 / 30)));
  const put = (kind, meta?) => act(async () => world.ctx.scene.entity.spawn(kind, { meta }));
  return { ...page, world, pass, put };
}

test("the standard HUD and screens follow a run from its start to its loss and restart", async () => {
  const { press, pass, put, texts, named, key } = await open();
  expect(texts("h2")).toEqual(["horde"]);
  await press("Start");
  expect(texts(".jg-cart-countdown")).toEqual(["2"]);
  await pass(3);
  expect(texts(".jg-cart-figure")).toEqual(["Time 1:04", "Kills 0"]);
  await put("xp_gem", { xp: 10 });
  await pass(0.1);
  expect(texts("h2")).toEqual(["Level 2"]);
  await key("Digit1");
  expect([texts("h2"), named("Bolt").getAttribute("aria-label")]).toEqual([[], "Bolt, level 2"]);
  await put("post");
  await pass(0.5);
  expect(texts("[role=meter]").join()).toContain("90");
  await pass(9);
  expect(texts("[role=dialog] :is(h2, p, b)")).toEqual(["Game over", "Felled by a post.", "0:10", "2", "0"]);
  await press("Play again");
  expect([texts("h2"), texts(".jg-cart-countdown")]).toEqual([[], ["2"]]);
});

test("each of a config's panels takes the place of the standard one, and an undefined one does not", async () => {
  const given = {};
  const spy = (name) => (props) => {
    given[name] = props;
    return null;
  };
  const names = Object.keys(standardCartridgePanels);
  const panels = Object.fromEntries(names.map((name) => [name, name === "Timer" ? undefined : spy(name)]));
  const { pass, put, texts } = await open({
    panels,
    input: undefined,
    rules: { win: { kind: "survive", seconds: 1 } },
    screens: { win: { title: "Dawn", lines: [{ label: "Rank", value: "A" }] } },
  });
  await act(async () => given.StartScreen.onPress());
  await put("xp_gem", { xp: 10 });
  await pass(2.5);
  await act(async () => given.Draft.onChoose(given.Draft.offers[0].id));
  await pass(1);
  expect(Object.keys(given).sort()).toEqual(names.filter((name) => !/Timer|Lose/.test(name)).sort());
  expect([given.WinScreen, given.Vital]).toMatchObject([{ title: "Dawn", lines: [{ value: "A" }] }, { value: 100 }]);
  expect([texts("[role=timer]"), texts("h2")]).toEqual([["Time 0:00"], []]);
});

test.each([
  [undefined, "1:05"],
  [false, "1:03"],
])("with pauseInSettings %p, two seconds in the settings and moving panels leave %s", async (pauseInSettings, left) => {
  const { press, pass, texts } = await open({ flow: {}, pauseInSettings });
  await press("Settings");
  await pass(1);
  await press("Move panels");
  await pass(1);
  expect(texts("[role=timer] b")).toEqual([left]);
  await press("Done");
  await pass(1);
  expect(texts("[role=timer] b")).not.toEqual([left]);
});

test("a watcher follows the run's player, pauses nothing, and sees the end without its button", async () => {
  const playable = cartridge({ ...CONFIG, flow: { restart: true }, rules: { win: { kind: "survive", seconds: 1 } } });
  const world = createTestWorld({ game: playable.game, clientHz: 10 });
  await world.join("ann");
  const bob = await world.join("bob");
  const followed = [];
  bob.ctx.camera.follow = (id) => followed.push(id);
  const { press, texts } = await mountUi(playable, bob);
  await press("Settings");
  await act(() => world.advance(1500));
  expect([followed, texts(".jg-cart-screen :is(h2, button)")]).toEqual([["ann"], ["You win"]]);
  await act(() => world.close());
});

test("a config's defaults outlast a partial or undefined field, and what cannot work is refused", () => {
  const { game } = cartridge({ ...CONFIG, input: undefined, simulation: { maxCatchUpSteps: 3 } });
  expect([game.simulation.hz, "moveForward" in game.input]).toEqual([30, true]);
  const panel = { id: "a", items: [] };
  expect(() => cartridge({ ...CONFIG, hud: { panels: [panel, panel] } })).toThrow('id "a" twice');
  const director = { ...QUIET.spawning.director, alertBudgetPerSecond: 1 };
  expect(() => cartridge({ ...CONFIG, spawning: { ...QUIET.spawning, director } })).toThrow("raises no alert");
});
