import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { asyncMemoryWorldStore, memoryWorldStore } from "../persist/memoryWorldStore.js";
import { defineKeyedStore } from "../state/defineKeyedStore.js";
import { createHostedGameRunner, INPUT_COMMAND } from "./hostedGameRunner.js";
import { createHostedWorldSession, createHostedWorldSessionAsync } from "./hostedWorldSession.js";

const game = (config = {}) => defineGame({ name: "test", simulation: { hz: 20 }, ...config });
const open = (store, config, rest) => createHostedWorldSessionAsync({ definition: game(config), store, ...rest });
const ctxOf = (session) => session.runner().context();

/** A store that lists its writes, and whose writes can be held back or made to fail. */
function spyStore() {
  const inner = asyncMemoryWorldStore();
  const spy = { writes: [], gate: undefined, load: inner.load };
  for (const kind of ["save", "commit"]) {
    spy[kind] = async (written) => {
      spy.writes.push({ kind, ...written });
      await spy.gate;
      await inner[kind](written);
    };
  }
  return spy;
}

test("saved state replaces what onInit wrote, so what was removed stays removed", async () => {
  const onInit = (ctx) => {
    for (const id of ["a", "b"]) ctx.scene.entity.spawn("coin", { id });
    ctx.scene.object.place("wall", 0, 0, 0, { instanceId: "wall" });
    ctx.game.store.set("k", 1);
  };
  const store = asyncMemoryWorldStore();
  const first = await open(store, { loop: { onInit } });
  await first.save();
  ctxOf(first).scene.entity.despawn("a");
  ctxOf(first).scene.object.remove("wall");
  ctxOf(first).game.store.delete("k");
  await first.close();
  const second = await open(store, { loop: { onInit } });
  expect(ctxOf(second).snapshot()).toEqual(ctxOf(first).snapshot());
  expect([ctxOf(second).scene.entity.ids(), second.revision()]).toEqual([["b"], first.revision()]);
});

test("a commit holds only what changed, by chunk, and an unchanged world writes nothing", async () => {
  const store = spyStore();
  const session = await open(store);
  const { entity } = ctxOf(session).scene;
  for (let i = 0; i < 1000; i++) entity.spawn("x", { id: `e${i}` });
  await session.save();
  entity.spawn("x", { id: "first" });
  await session.save();
  entity.setPose("e7", { position: [100, 0, -1] });
  entity.despawn("e8");
  entity.despawn(entity.spawn("x", { id: "brief" }));
  await session.save();
  await session.save();
  expect(store.writes.map(({ kind }) => kind)).toEqual(["save", "commit", "commit"]);
  expect(store.writes[2].rows).toEqual([
    { table: "entities", key: "e8", chunk: "", value: undefined },
    { table: "entities", key: "e7", chunk: "1,-1", value: entity.get("e7") },
  ]);
});

test("saves that wait together share one write, and none resolves before its own changes are stored", async () => {
  const store = spyStore();
  const session = await open(store);
  const { promise, resolve } = Promise.withResolvers();
  store.gate = promise;
  const storedWhenDone = Array.from({ length: 10 }, async (_, i) => {
    ctxOf(session).game.store.set(`k${i}`, i);
    await session.save();
    return (await store.load()).snapshot.store.some(([key]) => key === `k${i}`);
  });
  resolve();
  expect(await Promise.all(storedWhenDone)).toEqual(Array(10).fill(true));
  expect(store.writes).toHaveLength(2);
});

test("a save asked for inside a command waits for its end, so it never holds half of one", async () => {
  const store = asyncMemoryWorldStore();
  let saving = null;
  const apply = (ctx) => {
    ctx.game.store.set("half", true);
    saving = session.save();
    return { reason: "no" };
  };
  const session = await open(store, { commands: { go: { apply } } });
  ctxOf(session).game.commands.run("go");
  await saving;
  expect((await store.load()).snapshot.store).toEqual([]);
});

test("after a failed write, the next one is whole", async () => {
  const store = spyStore();
  const session = await open(store);
  await session.save();
  ctxOf(session).game.store.set("k", 1);
  store.gate = Promise.reject(new Error("disk full"));
  await expect(session.save()).rejects.toThrow("disk full");
  store.gate = undefined;
  await session.save();
  expect(store.writes.map(({ kind }) => kind)).toEqual(["save", "commit", "save"]);
  expect((await store.load()).snapshot.store).toEqual([["k", 1]]);
});

test.each([
  [{}, 10],
  [{ save: { auto: "2s" } }, 5],
  [{ save: "none" }, 0],
])("ten seconds of ticks with %j make %d writes", async (config, writes) => {
  const store = spyStore();
  const session = await open(store, config);
  for (let tick = 0; tick < 200; tick++) {
    session.tick(0.05);
    await new Promise(setImmediate);
  }
  expect(store.writes).toHaveLength(writes);
});

test("a sync store is saved by each tick, and an async one is refused", () => {
  const store = memoryWorldStore();
  const session = createHostedWorldSession({ definition: game(), store });
  expect(session.tick(0.05)).toBe(store.load().revision);
  expect(ctxOf(createHostedWorldSession({ definition: game(), store })).sim.tick()).toBe(1);
  expect(() => createHostedWorldSession({ definition: game(), store: asyncMemoryWorldStore() })).toThrow(
    "SessionAsync",
  );
});

test.each([
  [undefined, "not a saved world"],
  [{ revision: 3, snapshot: {} }, "not a saved world"],
  [{ revision: 3, snapshot: { entities: [] } }, "not a saved world"],
  [{ revision: 3, snapshot: { entities: [{ id: "a" }], stats: {}, store: [], tables: {} } }, 'entity "a"'],
])("a record that is no world is refused, and the store is closed unwritten: %j", async (record, message) => {
  const calls = [];
  const store = {
    load: async () => record,
    save: async () => calls.push("save"),
    close: async () => calls.push("close"),
  };
  await expect(open(store)).rejects.toThrow(message);
  expect(calls).toEqual(["close"]);
});

test("a saved table keeps its privacy until the game says otherwise, and is kept though the game drops it", async () => {
  const store = asyncMemoryWorldStore();
  const seen = (session, userId) =>
    Object.keys(session.runner().snapshot({ userId }).tables).filter((name) => name.startsWith("keyed:"));
  const reopen = async (config) => {
    const session = await open(store, config);
    session.tick(0.05);
    await session.save();
    return [seen(session, "ann"), seen(session, "bob")];
  };
  const first = await open(store);
  defineKeyedStore("hand", 0, { private: true }).write(ctxOf(first), "ann", 1);
  defineKeyedStore("score", 0).write(ctxOf(first), "ann", 2);
  await first.close();

  const asSaved = [["keyed:hand", "keyed:score"], ["keyed:score"]];
  expect(await reopen({})).toEqual(asSaved);
  expect(await reopen({ stores: [] })).toEqual([[], []]);
  expect(await reopen({})).toEqual(asSaved);
  expect(await reopen({ stores: [defineKeyedStore("score", 0, { private: true })] })).toEqual([["keyed:score"], []]);
  expect(await reopen({})).toEqual([["keyed:hand", "keyed:score"], []]);
});

test("a saved table of a feature that is gone is kept, and sent to nobody", () => {
  const saved = createHostedGameRunner({ definition: game() }).snapshot();
  saved.tables.quests = { visibility: "all", rows: [["ann", 1]] };
  const runner = createHostedGameRunner({ definition: game(), restore: saved });
  expect(runner.snapshot().tables.quests).toEqual(saved.tables.quests);
  expect(runner.snapshot({ userId: "ann" }).tables.quests).toBeUndefined();
});

test("join and leave hooks run as the player, once each, and the world alone says who is new", () => {
  const log = [];
  const note = (what) => (ctx, player) => log.push(`${what} ${ctx.player.userId} ${player.isNew}`);
  const runner = createHostedGameRunner({
    definition: game({ loop: { onNewPlayer: note("in"), onPlayerLeave: note("out") } }),
  });
  for (let visit = 0; visit < 2; visit++) {
    runner.join("ann", true);
    runner.join("ann");
    expect(runner.context().game.players.list()).toEqual([{ userId: "ann", isNew: visit === 0 }]);
    runner.leave("ann");
    runner.leave("ann");
  }
  expect(log).toEqual(["in ann true", "out ann true", "in ann false", "out ann false"]);
});

test("a returning player keeps an avatar that was left behind, and nobody takes over another entity", () => {
  const loop = {
    onInit: (ctx) => ctx.scene.entity.spawn("dragon", { id: "boss" }),
    onNewPlayer: (ctx, { userId }) => ctx.scene.entity.spawn("hero", { id: userId }),
  };
  const runner = createHostedGameRunner({ definition: game({ loop }) });
  runner.join("ann");
  expect(runner.command("ann", INPUT_COMMAND, { held: ["moveForward"] }).status).toBe("applied");
  runner.tick(0.2);
  runner.leave("ann");
  expect(runner.join("ann")).toEqual({ ok: true, isNew: false });
  runner.tick(0.2);
  expect(runner.context().scene.entity.get("ann").position).toEqual([0, 0, 1]);
  expect(runner.join("boss")).toMatchObject({ ok: false, reason: "id-taken" });
  expect(runner.command("boss", "anything")).toMatchObject({ reason: "not-a-member" });
});

test("an entity with the role player waits for the user of its id, and one of any other role is nobody's", () => {
  const onInit = (ctx) => {
    for (const role of ["player", "npc"]) ctx.scene.entity.spawn("hero", { id: role, role });
  };
  const runner = createHostedGameRunner({ definition: game({ loop: { onInit } }) });
  expect([runner.join("player").ok, runner.join("npc").reason]).toEqual([true, "id-taken"]);
});

test("a join whose hook throws is undone, and a leave whose hook throws still leaves", () => {
  const sources = [];
  const fail = (ctx, { userId }) => {
    ctx.game.store.set(userId, 1);
    throw new Error("no");
  };
  const loop = { onNewPlayer: (ctx, player) => player.userId === "bob" && fail(ctx, player), onPlayerLeave: fail };
  const runner = createHostedGameRunner({ definition: game({ loop }), onError: (_, source) => sources.push(source) });
  expect([runner.join("ann").ok, runner.join("bob")]).toEqual([true, { ok: false, reason: "join-failed" }]);
  runner.leave("ann");
  expect([runner.members(), runner.snapshot().store, sources]).toEqual([[], [], ["onNewPlayer", "onPlayerLeave"]]);
});

test("a closed session writes no more, from the moment that close is called", async () => {
  const store = spyStore();
  const session = await open(store, {}, { saveIntervalMs: 0 });
  const closing = session.close();
  session.tick(0.05);
  await closing;
  session.tick(0.05);
  await expect(session.save()).rejects.toThrow("This session is closed");
  await session.close();
  expect(store.writes).toHaveLength(1);
});
