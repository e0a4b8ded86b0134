import { describe, expect, test } from "bun:test";
import { createTestWorld } from "../../entries/testing.js";
import { createHostedGameRunner } from "../../host/hostedGameRunner.js";
import { createHostedWorldSession } from "../../host/hostedWorldSession.js";
import { withStatelessWorld } from "../../host/stateless/statelessWorld.js";
import { createHeadlessRunner, seededRng } from "../../index.js";
import { memoryWorldStore } from "../../persist/memoryWorldStore.js";
import { memorySaveBackend } from "../../persist/saveBackend.js";
import { manualTimers } from "../../persist/timers.fixture.js";
import { recordWorld } from "../../replay/recordWorld.js";
import { replayRecording } from "../../replay/replayRecording.js";
import { defineStreaming } from "../defineStreaming.js";
import { createSoloWorld } from "../soloWorld.js";
import { gameOf, piece, start } from "./authored.fixture.js";

const ids = ["kept", "edited", "cut", "pushed", "felled", "opened", "orphan"];
const BEFORE = { objects: ids.map((id, at) => piece(id, 10 * at, 10, { meta: { open: false, loot: 1 } })) };
// The author moves all but one, changes their loot, cuts two and adds one.
const AFTER = {
  objects: [
    BEFORE.objects[0],
    ...["edited", "pushed", "felled", "opened", "added"].map((id) =>
      piece(id, 5, 20, { meta: { open: false, loot: 2 } }),
    ),
  ],
};
const PLAY = [
  ["move", "pushed", 1, 0, 1],
  ["remove", "felled"],
  ["patchState", "opened", { open: true }],
  ["rotate", "orphan", 1],
  ["place", "wall", 7, 0, 7, { instanceId: "built" }],
];
const EXPECTED = {
  added: [5, 20, 0, { open: false, loot: 2 }],
  built: [7, 7, 0, undefined],
  edited: [5, 20, 0, { open: false, loot: 2 }],
  kept: [0, 10, 0, { open: false, loot: 1 }],
  opened: [5, 20, 0, { open: true, loot: 2 }],
  orphan: [60, 10, 1, { open: false, loot: 1 }],
  pushed: [1, 1, 0, { open: false, loot: 2 }],
};
const seen = (ctx) =>
  Object.fromEntries(
    ctx.scene.object.list().map((it) => [it.instanceId, [it.position[0], it.position[2], it.rotationY, it.state]]),
  );
const play = (ctx) => PLAY.map(([method, ...args]) => ctx.scene.object[method](...args));
const RULES = { hz: 20, maxSteps: 20, graceMs: 1000, minPlayersToStart: 1 };

describe("an edit of the document reaches a world, which keeps what its game changed", () => {
  test("in a snapshot", () => {
    const first = start(BEFORE);
    play(first.ctx);
    const second = start(AFTER);
    second.restore(JSON.parse(JSON.stringify(first.snapshot())));
    expect(seen(second.ctx)).toEqual(EXPECTED);
  });

  test("in a solo save", async () => {
    const persist = { backend: memorySaveBackend(), scheduler: manualTimers() };
    const first = createSoloWorld({ game: gameOf(BEFORE, { persist }) });
    for (const step of PLAY) await first.run("do", step);
    await first.close();
    const second = createSoloWorld({ game: gameOf(AFTER, { persist }) });
    await second.run("do", ["get", "kept"]);
    expect(seen(second.ctx)).toEqual(EXPECTED);
    await second.close();
  });

  test("on a host that crashed, and on its clients", async () => {
    const replication = { aoiRadius: 16 };
    let game = gameOf(BEFORE, { replication });
    const world = createTestWorld({ game, resolveGame: () => ({ game }) });
    const ann = await world.join("ann");
    for (const step of PLAY) expect(await world.wait(ann.run("do", step))).toEqual({ ok: true });
    expect(seen(ann.ctx)).toEqual(seen(world.ctx));
    expect(() => ann.ctx.scene.object.remove("kept")).toThrow("read-only mirror");

    game = gameOf(AFTER, { replication });
    world.crash();
    const bob = await world.join("bob", { game });
    expect([seen(world.ctx), seen(bob.ctx)]).toEqual([EXPECTED, EXPECTED]);
    await world.until(() => ann.status === "closed");
    for (const stale of [gameOf(BEFORE), { ...game, scene: undefined }])
      await expect(world.join("cat", { game: stale })).rejects.toThrow(/reload-required.*another scene document/);
    await world.close();
  });

  test("on a stateless host", () => {
    let pages = [];
    const call = (parts, work) =>
      withStatelessWorld({ definition: gameOf(parts), ...RULES }, pages, 0, (world) => {
        const result = work(world);
        const next = [...pages];
        for (const { index = next.length, page } of world.finish()) next[index] = page;
        pages = next.filter(Boolean);
        return result;
      });
    call(BEFORE, (world) => world.join("ann", "page", 0));
    call(BEFORE, (world) => play(world.ctx));
    expect(call(AFTER, (world) => seen(world.ctx))).toEqual(EXPECTED);
    const view = call(AFTER, (world) => world.view("ann", "page"));
    expect(view.scene).toBe(gameOf(AFTER).scene.digest);
    const mirror = start(AFTER).ctx;
    mirror.hydrate(view.snapshot);
    expect(seen(mirror)).toEqual(EXPECTED);
  });

  test("in a streamed world, whose chunks come and go around it", () => {
    const generate = ({ x, z }) => [{ catalogId: "tree", position: [x + 1, 0, z + 1] }];
    const systems = [defineStreaming({ radius: 1, generate }).system];
    const visit = (runner, x) => {
      runner.ctx.scene.entity.setPose(runner.userId, { position: [x, 0, 0] });
      for (let tick = 0; tick < 50; tick++) runner.step(1 / 20);
    };
    const first = start(BEFORE, { systems });
    visit(first, 0);
    play(first.ctx);
    visit(first, 1000);
    expect(["built", "0,0#0", "kept"].map((id) => first.ctx.scene.object.get(id) !== null)).toEqual([
      false,
      false,
      true,
    ]);
    const second = start(AFTER, { systems });
    second.restore(first.snapshot());
    visit(second, 0);
    const all = Object.entries(seen(second.ctx));
    expect(Object.fromEntries(all.filter(([id]) => !id.includes("#")))).toEqual(EXPECTED);
    expect(second.ctx.scene.object.get("0,0#0")).not.toBeNull();
  });
});

test("a recording replays on its own document, and is refused on another", async () => {
  const runner = createHostedGameRunner({ definition: gameOf(BEFORE) });
  let recording = "";
  const { stop } = recordWorld(runner, { write: (line) => (recording += line) });
  runner.join("ann");
  for (const step of PLAY) runner.command("ann", "do", step);
  runner.context().scene.object.remove("kept");
  runner.tick(0.05);
  stop();
  const replayed = await replayRecording({ game: gameOf(BEFORE), recording });
  expect(replayed).toMatchObject({ ok: true, hash: runner.context().sim.hash() });
  expect(seen(replayed.ctx)).toEqual(seen(runner.context()));
  expect(await replayRecording({ game: gameOf(AFTER), recording })).toMatchObject({ reason: "wrong-version" });
});

test("10,000 untouched objects store no more than none do", async () => {
  const stored = async (count) => {
    const objects = Array.from({ length: count }, (_, at) => piece(`w${at}`, at % 100, at / 100));
    const store = memoryWorldStore();
    const session = createHostedWorldSession({ definition: gameOf({ objects }), store, seed: 1 });
    expect(session.runner().context().scene.object.list()).toHaveLength(count);
    await session.close();
    return store.load().snapshot;
  };
  expect(await stored(10_000)).toEqual(await stored(0));
});

test("any writes give what they give on placed objects, and a refusal undoes them", () => {
  const rng = seededRng(1);
  const pick = (list) => list[Math.floor(rng() * list.length)];
  const commands = {
    refuse: { apply: (ctx, [method, ...args]) => [ctx.scene.object[method](...args), { reason: "no" }][1] },
  };
  const layered = start(BEFORE, { commands });
  const plain = createHeadlessRunner({ definition: { name: "plain" } }).ctx;
  for (const { id, position, meta } of BEFORE.objects)
    plain.scene.object.place("wall", ...position, { instanceId: id, state: meta });
  for (let turn = 0; turn < 300; turn++) {
    const id = pick(ids);
    const write = plain.scene.object.get(id)
      ? pick([
          ["remove", id],
          ["move", id, pick([0, 10, 20]), 0, 10],
          ["rotate", id, pick([0, 1])],
          ["patchState", id, { [pick(["open", "__proto__", "more"])]: pick([false, true]) }],
          ["setState", id, { loot: pick([1, 2]) }],
        ])
      : ["place", pick(["wall", "rock"]), 10, 0, 10, { instanceId: id }];
    expect(layered.command("refuse", write).status).toBe("rejected");
    expect(seen(layered.ctx)).toEqual(seen(plain));
    for (const { scene } of [layered.ctx, plain]) scene.object[write[0]](...write.slice(1));
    const near = ({ scene }) => scene.object.inBox([5, 0, 5], [15, 0, 15]).map((it) => [it.instanceId, it.catalogId]);
    expect(near(layered.ctx)).toEqual(near(plain));
  }
});

test("a piece that is put back as it was follows the document again", () => {
  const { ctx } = start({ objects: [piece("a", 1, 2, { scale: 2 })] });
  const [hash, before] = [ctx.sim.hash(), ctx.scene.object.get("a")];
  ctx.scene.object.remove("a");
  expect(ctx.sim.hash()).not.toBe(hash);
  ctx.scene.object.place("wall", 1, 0, 2, { instanceId: "a" });
  expect([ctx.sim.hash(), ctx.scene.object.get("a")]).toEqual([hash, before]);
});

test("an authored container keeps its items when the author moves it, or cuts it", () => {
  const content = { objectById: () => ({ slotInventory: { slots: 2 } }) };
  const first = start({ objects: [piece("chest", 1, 2)] }, { content });
  first.ctx.scene.object.slots.put("chest", "gem", 3);
  for (const objects of [[piece("chest", 8, 9)], []]) {
    const { ctx } = start({ objects }, { content });
    ctx.hydrate(first.ctx.snapshot());
    expect(ctx.scene.object.get("chest")).toMatchObject({
      position: objects[0]?.position ?? [1, 0, 2],
      slots: { slots: [{ itemId: "gem", count: 3 }, null] },
      body: { collider: { bounds: { halfExtents: [2, 2, 0.5] } } },
    });
  }
});

test("a piece that was cut and comes back keeps all that the game did to it meanwhile", () => {
  const [first, cut, back] = [[piece("a", 1, 2)], [], [piece("a", 5, 5, { scale: 2 })]].map(
    (objects) => start({ objects }).ctx,
  );
  first.scene.object.rotate("a", 1);
  cut.hydrate(first.snapshot());
  cut.scene.object.patchState("a", { open: true });
  back.hydrate(cut.snapshot());
  expect(back.scene.object.get("a")).toMatchObject({
    position: [5, 0, 5],
    scale: 2,
    rotationY: 1,
    state: { open: true },
  });
});

test("a damaged change is refused by name, and the world is left as it was", () => {
  const { ctx } = start(BEFORE);
  const before = seen(ctx);
  const rows = [
    ["cut", "removed"],
    ["kept", { fields: 1 }],
  ];
  const tables = { "scene:changes": { visibility: "all", rows } };
  expect(() => ctx.hydrate({ ...ctx.snapshot(), tables })).toThrow('scene:changes["kept"]');
  expect(seen(ctx)).toEqual(before);
});

/** Takes a world through releases, each a list of objects and what is played in it, and gives the last. */
function through(...releases) {
  return releases.reduce((former, [objects, ...writes]) => {
    const { ctx } = start({ objects });
    if (former) ctx.hydrate(former.snapshot());
    for (const [method, ...args] of writes) ctx.scene.object[method](...args);
    return ctx;
  }, null);
}

test("a piece that is removed while a release lacks it stays removed after a rollback", () => {
  const objects = [piece("a", 1, 2)];
  const cut = [[], ["remove", "a"], ["place", "wall", 0, 0, 0, { instanceId: "a" }], ["remove", "a"]];
  expect(seen(through([objects, ["rotate", "a", 1]], cut, [objects]))).toEqual({});
});

test("a change outlasts a release that happens to agree with it", () => {
  const full = [piece("a", 1, 2, { meta: { loot: 5, key: true } })];
  const agreeing = [piece("a", 3, 4, { meta: { loot: 0 } })];
  const played = [full, ["setState", "a", { loot: 0 }], ["move", "a", 3, 0, 4]];
  expect(seen(through(played, [agreeing, ["rotate", "a", 1]], [full]))).toEqual({ a: [3, 4, 1, { loot: 0 }] });
});

test("the game's own ids pass over authored ones, also those that it removed", () => {
  const objects = [piece("object-1", 1, 2), piece("object-2", 3, 4)];
  const ctx = through([objects, ["remove", "object-2"], ["place", "wall", 9, 0, 9]]);
  expect(Object.values(seen(ctx)).map(([x]) => x)).toEqual([1, 9]);
});
