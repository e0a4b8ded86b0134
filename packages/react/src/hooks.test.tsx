import { expect, jest, onTestFinished, test } from "bun:test";
import { createSoloWorld, defineGame, defineKeyedStore, defineStore } from "@jgengine/core";
import { act } from "react";
import { renderToString } from "react-dom/server";
import {
  GameProvider,
  useConnectionStatus,
  useCurrency,
  useEntityStat,
  useGame,
  useGameClock,
  useGameContext,
  useGameEvent,
  useGamePhase,
  useGameStore,
  useInventory,
  useKeyedStore,
  useNetStats,
  usePlayer,
  useStore,
} from "./index.js";
import { renderHook } from "./renderHook.fixture.js";

const weather = defineStore("weather", { sky: "clear" });
const scores = defineKeyedStore("scores", 0);
const game = defineGame({
  name: "hooks",
  simulation: { hz: 10 },
  content: { entityById: () => ({ stats: { health: { max: 10 }, mana: { max: 5 } } }) },
  inventories: { bag: { slots: 2 }, belt: { slots: 1 } },
  commands: { earn: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "gold", 3) } },
  loop: { onInit: (ctx) => void ctx.scene.entity.spawn("orc", { id: "orc" }) },
});

/** Mounts a hook in a new world. Each of `change`'s steps commits and renders by itself. */
function watch(useHook) {
  const world = createSoloWorld({ game, userId: "ann" });
  const change = (...steps) => steps.forEach((step) => void act(() => void step(world.ctx)));
  return { world, change, ...renderHook({ world }, useHook) };
}
const tick = (ctx) => ctx.sim.advance(0.1);

test("useCurrency follows only the local player's balance of its currency", () => {
  const { renders, change, world } = watch(() => useCurrency("gold"));
  change(
    tick,
    (ctx) => ctx.game.economy.grant("bob", "gold", 1),
    (ctx) => ctx.game.economy.grant("ann", "wood", 1),
    () => world.run("earn"),
  );
  expect(renders).toEqual([0, 3]);
});

test("useInventory follows one inventory of the local player, or of the owner that it is given", () => {
  const { renders, change } = watch(() => [useInventory("bag"), useInventory("bag", "bob")]);
  change(
    tick,
    (ctx) => ctx.player.inventory.put("belt", "rope"),
    (ctx) => ctx.game.inventories.of("bob").put("bag", "nail", 5),
    (ctx) => ctx.player.inventory.put("bag", "rope", 2, { slot: 1 }),
  );
  const empty = [null, null];
  const nails = [{ itemId: "nail", count: 5 }, null];
  const ropes = [null, { itemId: "rope", count: 2 }];
  expect(renders).toEqual([
    [empty, empty],
    [empty, nails],
    [ropes, nails],
  ]);
});

test("useEntityStat follows one stat, and gives null once the entity is gone", () => {
  const { renders, change } = watch(() => useEntityStat("orc", "health"));
  change(
    tick,
    (ctx) => ctx.scene.entity.stats.delta("orc", "mana", -1),
    (ctx) => ctx.scene.entity.stats.delta("orc", "health", -4),
    (ctx) => ctx.scene.entity.despawn("orc"),
  );
  expect(renders).toEqual([{ current: 10, max: 10, min: 0 }, { current: 6, max: 10, min: 0 }, null]);
});

test("useStore ignores a write of equal data", () => {
  const { renders, change } = watch(() => useStore(weather));
  change(
    tick,
    (ctx) => weather.write(ctx, { sky: "clear" }),
    (ctx) => weather.write(ctx, { sky: "rain" }),
  );
  expect(renders).toEqual([{ sky: "clear" }, { sky: "rain" }]);
});

test("useKeyedStore follows one slot, and another as soon as its id changes", () => {
  const { renders, change, render, world } = watch((id = "ann") => useKeyedStore(scores, id));
  change(
    (ctx) => scores.write(ctx, "bob", 7),
    (ctx) => scores.write(ctx, "ann", 2),
  );
  render({ world }, "bob");
  expect(renders).toEqual([0, 2, 7]);
});

test("useGameClock renders once a second, and when time is paused", () => {
  const { renders, change } = watch(() => useGameClock());
  change(...Array(20).fill(tick), (ctx) => ctx.time.pause());
  expect(renders.map(({ now, paused }) => `${now} ${paused}`)).toEqual(["0 false", "1 false", "2 false", "2 true"]);
});

test("usePlayer, useGame and useGameContext do not render as the world changes", () => {
  const { renders, change, world } = watch(() => [usePlayer(), useGame(), useGameContext()]);
  change(tick, () => world.run("earn"));
  expect(renders.length).toBe(1);
  expect(renders[0][0]).toEqual({ userId: "ann", isNew: true });
  expect(renders[0][1]).toBe(world);
  expect(renders[0][2]).toBe(world.ctx);
});

test("useGamePhase and useConnectionStatus do not render for other changes", () => {
  const { renders, change } = watch(() => [useGamePhase(), useConnectionStatus()]);
  change(
    tick,
    (ctx) => scores.write(ctx, "ann", 1),
    (ctx) => ctx.scene.entity.despawn("orc"),
  );
  expect(renders).toHaveLength(1);
});

test("a selector that builds nested data renders only when that data differs, and keeps its identity", () => {
  const { renders, change, render, world } = watch(() =>
    useGameStore((ctx) => ctx.scene.entity.list().map(({ id, position }) => ({ id, at: [...position] }))),
  );
  change(tick, tick, (ctx) => ctx.scene.entity.setPose("orc", { position: [1, 0, 0] }), tick);
  expect(renders).toEqual([[{ id: "orc", at: [0, 0, 0] }], [{ id: "orc", at: [1, 0, 0] }]]);
  render({ world });
  expect(renders[2]).toBe(renders[1]);
});

test("a selector whose results are never equal renders once for each commit", () => {
  const { renders, change } = watch(() => useGameStore((ctx) => new Set(ctx.scene.entity.ids())));
  change((ctx) => scores.write(ctx, "ann", 1));
  expect(renders.length).toBe(2);
});

test("isEqual decides what counts as a change", () => {
  const isNear = (a, b) => Math.abs(a - b) < 5;
  const { renders, change } = watch(() => useGameStore((ctx) => scores.read(ctx, "ann"), isNear));
  change(...[2, 4, 6].map((score) => (ctx) => scores.write(ctx, "ann", score)));
  expect(renders).toEqual([0, 6]);
});

test("hooks move to a new world, and stop reading when unmounted", () => {
  let reads = 0;
  const { renders, render, unmount, change } = watch(() => useGameStore((ctx) => ++reads && ctx.player.userId));
  const other = createSoloWorld({ game, userId: "bob" });
  render({ world: other });
  expect(renders).toEqual(["ann", "bob"]);
  unmount();
  reads = 0;
  change(tick, () => other.advance(0.1));
  expect(reads).toBe(0);
});

test("useConnectionStatus says when and why the world closed", () => {
  const { renders, change, world } = watch(useConnectionStatus);
  change(tick, () => world.close());
  expect(renders).toEqual([
    { status: "connected", closedBy: null },
    { status: "closed", closedBy: { reason: "left" } },
  ]);
});

test("a bare context renders on a server, and each misuse names its fix", () => {
  const world = createSoloWorld({ game });
  const Hud = () => `${useStore(weather).sky} ${useConnectionStatus().status}`;
  const Player = () => useGame().userId;
  const html = (props, child) => renderToString(<GameProvider {...props}>{child}</GameProvider>);
  expect(html({ context: world.ctx }, <Hud />)).toBe("clear connected");
  expect(() => html({ context: world.ctx }, <Player />)).toThrow("useGame needs <GameProvider world>");
  expect(() => html({})).toThrow("either a world or a context");
  expect(() => html({ world, context: world.ctx })).toThrow("either a world or a context");
  expect(() => renderToString(<Hud />)).toThrow("<GameProvider>");
});

test("useGameEvent calls the latest listener, for its own name, while it is mounted", () => {
  const heard = [];
  const { world, change, render, unmount } = watch((label = "first") =>
    useGameEvent("boom", (size) => heard.push([label, size])),
  );
  const emit = (name, size) => (ctx) => ctx.game.events.emit(name, size);
  change(emit("boom", 1), emit("fizz", 2));
  render({ world }, "second");
  change(emit("boom", 3));
  unmount();
  change(emit("boom", 4));
  expect(heard).toEqual([
    ["first", 1],
    ["second", 3],
  ]);
});

test("useNetStats renders when a reading differs from the last, and is null for a solo world", () => {
  jest.useFakeTimers();
  onTestFinished(() => jest.useRealTimers());
  const solo = createSoloWorld({ game });
  const world = { ctx: solo.ctx, stats: { corrections: 0 }, rtt: { smoothedMs: 150 } };
  const { renders, render } = renderHook({ world }, () => useNetStats(100));
  act(() => void jest.advanceTimersByTime(300));
  world.stats = { corrections: 1 };
  act(() => void jest.advanceTimersByTime(100));
  expect(renders).toEqual([0, 1].map((corrections) => ({ corrections, rttMs: 150 })));
  render({ world: solo });
  expect(renders.at(-1)).toBeNull();
});

test("useGamePhase follows the phase, and sets it in a solo game", () => {
  const { change, renders } = watch(useGamePhase);
  change(tick, () => renders[0].setPhase("menu"), tick);
  expect(renders.map(({ phase }) => phase)).toEqual(["playing", "menu"]);
});
