import { expect, test } from "bun:test";
import { patrol } from "../ai/behaviors/behaviors.js";
import { defineStreaming } from "../game/defineStreaming.js";
import { seededRng } from "../math/rng.js";
import { exportWorld, importWorld } from "../persist/exportWorld.js";
import { asyncMemoryWorldStore } from "../persist/memoryWorldStore.js";
import { recordWorld } from "../replay/recordWorld.js";
import { replayRecording } from "../replay/replayRecording.js";
import { frontier, open } from "./frontier.fixture.js";

const farRows = async (store) =>
  ((await store.load()).snapshot.tables["host:farChunks"]?.rows ?? []).filter(([, chunk]) => chunk);
const plain = ({ load, save }) => ({ load, save });

test("a bot that builds along 100 km leaves the host's rows level, and finds it all on its way back from a restart", async () => {
  const [rules, store] = [frontier(), asyncMemoryWorldStore()];
  const stops = Array.from({ length: 1563 }, (_, stop) => 64 * stop + 5);
  const out = await open(rules, store);
  const counts = [];
  for (const x of stops) {
    await out.goTo(x, 1);
    out.object.place("cairn", x, 0, 1, { state: { x } });
    counts.push(out.rows());
  }
  expect(Math.max(...counts.slice(100))).toBeLessThanOrEqual(Math.max(...counts.slice(0, 100)));
  await out.session.close();

  const back = await open(rules, store);
  expect(back.rows()).toBeLessThan(60);
  const found = [];
  for (const x of [...stops].reverse()) {
    await back.goTo(x);
    found.push(...back.object.inBox([x, 0, 1], [x, 0, 1]).map(({ state }) => state.x));
  }
  expect([found.reverse(), out.failures, back.failures]).toEqual([stops, [], []]);
});

test.each([
  ["a store that reads chunks", (store) => store],
  ["one with only load and save", plain],
])("with %s, what changed comes back, and what did not is generated again", async (_, wrap) => {
  const store = asyncMemoryWorldStore();
  const world = await open(frontier(), wrap(store));
  const { object, entity } = world;
  await world.goTo(0, 5);
  object.remove("0,0#0");
  object.move("-1,0#0", 70, 0, 3);
  object.patchState("0,-1#0", { apples: 2 });
  entity.spawn("cow", { id: "cow", position: [5, 0, 5], meta: "brown" });
  entity.stats.delta("cow", "health", -4);
  entity.blackboard.set("cow", "name", "Daisy");
  const look = () => [
    object.list(),
    entity.get("cow"),
    entity.stats.get("cow", "health"),
    entity.blackboard.get("cow", "name"),
  ];
  const before = look();
  await world.goTo(5000, 20);
  expect([object.get("1,1#0"), entity.get("cow")]).toEqual([null, null]);
  await world.session.save();
  const { tables } = (await store.load()).snapshot;
  expect((tables["host:farChunks"] ?? tables["stream:packed"]).rows.map(([key]) => key)).toEqual([
    "-1,0",
    "0,-1",
    "0,0",
    "1,0",
  ]);
  await world.goTo(0, 20);
  expect([look(), world.failures]).toEqual([before, []]);
});

test("a chunk is populated once, and a walker that leaves the loaded land waits where it got to", async () => {
  const route = patrol({ waypoints: [[900, 0, 5]], speed: 100, loop: false });
  const populate = (ctx, { key }) =>
    void (key === "0,0" && ctx.scene.entity.spawn("elk", { position: [5, 0, 5], behaviors: [route] }));
  const world = await open(frontier({ populate, keep: ({ name }) => name === "boss" }), asyncMemoryWorldStore());
  world.entity.spawn("boss", { position: [-5000, 0, 0] });
  const kinds = () =>
    world.entity
      .list()
      .map(({ name }) => name)
      .sort();
  await world.goTo(0, 50);
  expect(kinds()).toEqual(["boss", "hero"]);
  for (const x of [200, 400, 600, 750, 900, 0, 900]) await world.goTo(x, 30);
  expect([kinds(), world.entity.list().find(({ name }) => name === "elk").position]).toEqual([
    ["boss", "elk", "hero"],
    [expect.closeTo(900), 0, 5],
  ]);
});

test("ticks go on while the store does not answer, and a failed read is reported and tried again", async () => {
  const store = asyncMemoryWorldStore();
  let answer = () => new Promise(() => {});
  const rules = frontier();
  const world = await open(rules, { ...store, far: { ...store.far, read: (key) => answer(key) } });
  await world.ticks(30);
  expect([world.ctx.sim.tick(), world.object.list()]).toEqual([30, []]);
  answer = () => Promise.reject(new Error("no disk"));
  world.entity.setPose("ann", { position: [999, 0, 0] });
  await world.ticks(15);
  expect([world.object.list(), world.failures[0]]).toEqual([[], "reading a chunk: no disk"]);
  answer = store.far.read;
  await world.goTo(999, 10);
  expect(world.object.list()).toHaveLength(9);
});

test("reads that have no answer after 10 s are reported and made again, however many steps have passed", async () => {
  const store = asyncMemoryWorldStore();
  let [reads, nowMs] = [0, 0];
  const read = (key) => (reads++ < 8 ? new Promise(() => {}) : store.far.read(key));
  const world = await open(frontier(), { ...store, far: { ...store.far, read } }, undefined, () => nowMs);
  await world.ticks(400);
  nowMs = 9999;
  await world.ticks(1);
  expect([reads, world.failures]).toEqual([8, []]);
  nowMs = 10_000;
  await world.goTo(0, 10);
  expect([world.object.list().length, world.failures[0]]).toEqual([9, expect.stringContaining("has not answered")]);
});

test("a session that is given no clock does not take its game's time for the store's", async () => {
  const store = asyncMemoryWorldStore();
  const world = await open(frontier(), { ...store, far: { ...store.far, read: () => new Promise(() => {}) } });
  await world.ticks(400);
  expect(world.failures).toEqual([]);
});

test.each([1, 2, 3, 4, 5, 6])("through crashes and failed writes, seed %d loses and doubles no coin", async (seed) => {
  const [rng, real] = [seededRng(seed), asyncMemoryWorldStore()];
  let life = 0;
  function flaky(own = ++life) {
    const write = (method) => async (data) => {
      const roll = rng();
      if (own === life && roll > 0.1) await method(data);
      if (own !== life || roll < 0.2) throw new Error("lost");
    };
    return { ...real, save: write(real.save), commit: write(real.commit) };
  }
  const populate = (ctx, { key, x }) =>
    void (/^\d+,0$/.test(key) && x < 1000 && ctx.scene.entity.spawn("coin", { position: [x + 1, 0, 1], meta: key }));
  const rules = frontier({ populate });
  let world = await open(rules, flaky());
  for (let move = 0; move < 60; move++) {
    await world.goTo(1000 * rng(), Math.floor(12 * rng()));
    const coin = world.entity.list().find(({ name }) => name === "coin");
    if (coin) world.entity.setPose(coin.id, { position: [1000 * rng(), 0, 1] });
    if (rng() < 0.15) world = await open(rules, flaky());
  }
  life++;
  const moved = asyncMemoryWorldStore();
  await importWorld(moved, await exportWorld(real));
  for (const store of [real, plain(moved)]) {
    const { goTo, entity } = await open(rules, store);
    const coins = new Map();
    for (let x = 0; x < 1024; x += 64) {
      await goTo(x, 12);
      for (const { id, name, meta } of entity.list()) if (name === "coin") coins.set(id, meta);
    }
    expect([coins.size, new Set(coins.values()).size]).toEqual([16, 16]);
  }
});

test("an id that was given again while its thing was unloaded costs neither of them", async () => {
  const store = asyncMemoryWorldStore();
  const world = await open(frontier(), store);
  world.entity.spawn("cow", { id: "cow", position: [900, 0, 0], meta: "first" });
  await world.goTo(0, 30);
  await world.session.save();
  expect(await farRows(store)).toMatchObject([["14,0", { populated: false, removed: [] }]]);
  world.entity.spawn("cow", { id: "cow", position: [900, 0, 0], meta: "second" });
  await world.goTo(900);
  expect([world.entity.get("cow'").meta, world.entity.get("cow").meta]).toEqual(["first", "second"]);
  expect(world.failures).toEqual([expect.stringContaining('unloaded entity "cow" was given to another')]);
});

test("a generator's mistake is named, and stops only its chunk", async () => {
  const world = await open(
    frontier({ generate: () => [{ catalogId: "tree", position: [1, 0, 1] }] }),
    asyncMemoryWorldStore(),
  );
  await world.goTo(0, 3);
  expect([world.object.list().length, world.failures[0]]).toEqual([
    1,
    expect.stringMatching(/^loading a chunk: .* outside its chunk/),
  ]);
  expect(() => defineStreaming({ radius: -1 })).toThrow("radius");
});

test("a recording replays without the store, with each chunk arriving when it did", async () => {
  const rules = frontier({ populate: (ctx, { x, z }) => void ctx.scene.entity.spawn("elk", { position: [x, 0, z] }) });
  const world = await open(rules, asyncMemoryWorldStore());
  for (const x of [0, 900]) await world.goTo(x, 20);
  const lines = [];
  const { stop } = recordWorld(world.session, { write: (line) => void lines.push(line) });
  for (const x of [0, 900, 0]) await world.goTo(x, 20);
  stop();
  expect(await replayRecording({ game: rules.game, recording: lines.join("") })).toMatchObject({
    ok: true,
    hash: world.ctx.sim.hash(),
  });
});
