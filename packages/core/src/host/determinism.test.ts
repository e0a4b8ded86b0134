import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createHeadlessRunner } from "../game/headlessRunner.js";
import { play } from "../game/play.fixture.js";
import { asyncMemoryWorldStore } from "../persist/memoryWorldStore.js";
import { createHostedWorldSessionAsync } from "./hostedWorldSession.js";
import { scenario, TICKS } from "./scenario.fixture.js";

const definition = defineGame(scenario.game);
const onError = (error) => {
  throw error;
};

function headless(from = 0, to = TICKS, state = undefined, seed = "fixed") {
  const runner = createHeadlessRunner({ definition, player: { userId: "ann" }, seed, onError });
  if (state) runner.restore(state);
  for (let tick = from; tick < to; tick++) {
    scenario.act(tick, runner);
    runner.step(0.05);
  }
  return runner;
}

const expected = headless().ctx.sim.hash();

test("the scenario does enough to be worth comparing, and depends on its seed", () => {
  const { ctx } = headless();
  expect(ctx.game.economy.balance("ann", "gold")).toBeGreaterThan(0);
  expect(ctx.scene.object.list().length).toBeGreaterThan(12);
  expect(ctx.game.store.get("beats")).toBe(42);
  expect(ctx.game.store.get("dawn")).toBe(1);
  expect(headless(0, TICKS, undefined, "other").ctx.sim.hash()).not.toBe(expected);
});

test("the hash is the same after a snapshot, through JSON, at any point of the run", () => {
  for (const cut of [0, 1, 57, 200, 333]) {
    const state = JSON.parse(JSON.stringify(headless(0, cut).snapshot()));
    expect(headless(cut, TICKS, state, "replaced").ctx.sim.hash()).toBe(expected);
  }
});

test.each([
  ["never restarted", TICKS, asyncMemoryWorldStore],
  ["restarted from incremental commits every 37 ticks", 37, asyncMemoryWorldStore],
  ["restarted from a store with only load and save, in JSON", 101, jsonStore],
])("the hash is the same hosted, %s", async (_, lifetime, createStore) => {
  const store = createStore();
  let session = null;
  for (let tick = 0; tick < TICKS; tick++) {
    if (tick % lifetime === 0) {
      await session?.close();
      session = await createHostedWorldSessionAsync({ definition, store, seed: tick === 0 ? "fixed" : tick, onError });
      session.join("ann");
    }
    scenario.act(tick, {
      input: (frame) => session.input("ann", frame),
      command: (...args) => session.command("ann", ...args),
    });
    session.tick(0.05);
    if (tick % 3 === 0) await session.save();
  }
  expect(session.runner().context().sim.hash()).toBe(expected);
});

function jsonStore() {
  let json = "null";
  return {
    load: async () => JSON.parse(json),
    async save(record) {
      json = JSON.stringify(record);
    },
  };
}

test("the hash ignores the order of keys and slots, and notices any value", () => {
  const hashOf = (ids, value, x = 0) => {
    const { ctx, entity } = play();
    for (const id of ids) entity.spawn("x", { id, position: [x, 0, 0] });
    ctx.game.store.set("k", value);
    return ctx.sim.hash();
  };
  expect(hashOf(["a", "b"], { p: 1, q: 2 })).toBe(hashOf(["b", "a"], { q: 2, p: 1 }));
  const values = [1, "1", [1], [[1]], [[], 1], { 1: null }, true, false, null, 1 + Number.EPSILON];
  const hashes = [...values.map((value) => hashOf(["a"], value)), hashOf(["b"], 1), hashOf(["a"], 1, Number.MIN_VALUE)];
  expect(new Set(hashes).size).toBe(hashes.length);
});
