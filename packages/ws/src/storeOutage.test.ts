import { expect, test } from "bun:test";
import { createRig } from "./testing/createRig.fixture.js";
import { gold, hooks, notes } from "./testing/shop.fixture.js";

const OK = { ok: true };
const BOUND_MS = 3000;
const policy = { storeTimeoutMs: BOUND_MS };

/** Gives the reason of an outcome, and how long it took on the rig's clock. */
function timed({ clock }, promise) {
  const startMs = clock.now();
  return promise.then(({ reason }) => [reason, Math.floor(clock.now() - startMs + 1e-6)]);
}

test("an outage within the bound drops nobody, and its commands apply in order afterwards", async () => {
  const rig = createRig({ policy });
  const ann = await rig.join("ann");
  rig.store().fault = () => "lost";
  const runs = [];
  for (const n of [0, 1, 2]) {
    runs.push(ann.run("note", { n }).then(({ ok }) => ok && notes.read(ann.ctx).includes(n)));
    await rig.clock.advance(700);
  }
  expect(notes.read(rig.ctx())).toEqual([0]);
  rig.store().fault = () => undefined;
  expect(await rig.wait(Promise.all(runs))).toEqual([true, true, true]);
  expect([notes.read(await rig.saved()), ann.wire.connections.length]).toEqual([[0, 1, 2], 1]);
  expect(rig.takeErrors()).toHaveLength(1);
});

test.each(["lost", "landed"])(
  "when writes fail (%s), only a command that ran has an unknown outcome",
  async (fault) => {
    const rig = createRig({ policy });
    const ann = await rig.join("ann");
    await rig.host.joinServer({ userId: "bot", gameId: "shop" });
    const botBuys = () => timed(rig, rig.host.runCommand({ userId: "bot", serverId: "shop", command: "buy" }));
    rig.store().fault = () => fault;
    const runs = [timed(rig, ann.run("note", { n: 0 }))];
    await rig.clock.advance(1000);
    runs.push(timed(rig, ann.run("note", { n: 1 })), botBuys());
    expect(await rig.wait(Promise.all(runs))).toEqual([
      ["outcome-unknown", BOUND_MS],
      ["store-unavailable", BOUND_MS],
      ["store-unavailable", BOUND_MS - 1000],
    ]);
    expect(await rig.wait(timed(rig, ann.run("note", { n: 2 })))).toEqual(["store-unavailable", BOUND_MS]);

    rig.store().fault = () => undefined;
    await rig.clock.until(() => ann.status === "connected");
    expect(await rig.wait(ann.run("note", { n: 3 }))).toEqual(OK);
    const saved = await rig.saved();
    expect([notes.read(saved), gold(saved, "bot")]).toEqual([fault === "landed" ? [0, 3] : [3], 100]);
    expect(hooks.read(saved, "ann")).toEqual({ joins: 1, leaves: 0 });
    expect(rig.takeErrors()).toContainEqual(expect.stringContaining("within storeTimeoutMs, 3000 ms"));
  },
);

test("a command that was held back when its world closed runs once the world is back, if that is in time", async () => {
  const rig = createRig({ policy });
  const ann = await rig.join("ann");
  rig.store().fault = () => "lost";
  void ann.run("note", { n: 0 });
  await rig.clock.advance(BOUND_MS - 100);
  const held = ann.run("note", { n: 1 });
  await rig.clock.until(() => ann.status === "reconnecting");
  rig.store().fault = () => undefined;
  expect([await rig.wait(held), notes.read(await rig.saved())]).toEqual([OK, [1]]);
  expect(rig.takeErrors()).toHaveLength(2);
});

test("a retry of a command that ran is never told that it did not", async () => {
  const rig = createRig({ policy });
  await rig.host.joinServer({ userId: "bot", gameId: "shop" });
  const buy = () => rig.host.runCommand({ userId: "bot", serverId: "shop", command: "buy", opId: "c:1" });
  rig.store().fault = () => "landed";
  const first = buy();
  await rig.clock.advance(100);
  const unknown = { reason: "outcome-unknown" };
  expect(await rig.wait(Promise.all([first, buy()]))).toMatchObject([unknown, unknown]);
  expect(rig.takeErrors()).toHaveLength(2);
});

test("when a write hangs, commands and joins end at the bound, and the world loads only once it has landed", async () => {
  const rig = createRig({ policy });
  const ann = await rig.join("ann");
  const release = rig.store().hold();
  expect(await rig.wait(timed(rig, ann.run("buy")))).toEqual(["outcome-unknown", BOUND_MS]);
  expect(await rig.wait(timed(rig, ann.run("buy")))).toEqual(["store-unavailable", BOUND_MS]);
  const [reason, waitedMs] = await rig.wait(timed(rig, rig.connect("bob")));
  expect([reason, waitedMs <= BOUND_MS, rig.store().loads]).toEqual(["store-unavailable", true, 1]);
  release();
  await rig.clock.until(() => ann.status === "connected");
  expect([gold(ann.ctx, "ann"), rig.store().loads]).toEqual([90, 2]);
  expect(rig.takeErrors()).toContainEqual(expect.stringContaining("did not load within storeTimeoutMs"));
});

test("a load that hangs is refused at the bound, holds up no later one, and is closed if it ever ends", async () => {
  const hang = Promise.withResolvers();
  const loads = [hang.promise];
  let closes = 0;
  const adaptStore = (store) => ({ ...store, load: () => loads.pop() ?? store.load(), close: async () => closes++ });
  const rig = createRig({ policy, adaptStore });
  expect(await rig.wait(timed(rig, rig.connect("ann")))).toEqual(["store-unavailable", BOUND_MS]);
  const ann = await rig.join("ann");
  hang.resolve(null);
  expect([await rig.wait(ann.run("buy")), closes, gold(await rig.saved(), "ann")]).toEqual([OK, 1, 90]);
  expect(rig.takeErrors()).toHaveLength(1);
});

test("a claim that fails is store-unavailable, with its cause in the log, and nothing is loaded", async () => {
  const rig = createRig({ adaptStore: (store) => ({ ...store, claim: () => Promise.reject(new Error("No route.")) }) });
  expect(await rig.wait(rig.connect("ann"))).toMatchObject({ reason: "store-unavailable" });
  expect([rig.takeErrors(), rig.store().loads]).toEqual([['loading world "shop" of game "shop": No route.'], 0]);
});

test("a lease that is lost while the world loads opens no room", async () => {
  const claim = async ({ onLost }) => {
    queueMicrotask(onLost);
    return { ok: true, leaseMs: 1000 };
  };
  const rig = createRig({ adaptStore: (store) => ({ ...store, claim }) });
  expect(await rig.wait(rig.connect("ann"))).toMatchObject({ reason: "wrong-host" });
  expect([rig.host.worlds(), rig.store().writes]).toEqual([[], 0]);
});

test("a flush that meets a world as it unloads does not call it lost", async () => {
  const rig = createRig({ policy });
  const ann = await rig.join("ann");
  const first = rig.store().hold();
  await rig.wait(ann.close());
  const last = rig.store().hold();
  first();
  await rig.clock.advance(0);
  const flushing = rig.host.flush();
  last();
  expect([await rig.wait(flushing), rig.host.worlds()]).toEqual([undefined, []]);
});

test("a world whose save vanishes stays closed until the save is back", async () => {
  let isGone = false;
  const adaptStore = (store) => ({ ...store, load: async () => (isGone ? null : store.load()) });
  const rig = createRig({ policy, adaptStore });
  const ann = await rig.join("ann");
  await rig.wait(ann.run("buy"));
  isGone = true;
  rig.store().fault = () => "lost";
  await rig.clock.until(() => ann.status === "reconnecting");
  rig.store().fault = () => undefined;
  expect(await rig.wait(rig.connect("bob"))).toMatchObject({
    reason: "world-unavailable",
    detail: expect.stringContaining("gone missing"),
  });
  expect(rig.takeErrors().at(-1)).toMatch(/no record of this world.*Put its save back/);

  isGone = false;
  await rig.clock.until(() => ann.status === "connected");
  expect(gold(ann.ctx, "ann")).toBe(90);
});

test("a world whose first save never succeeded may start afresh", async () => {
  const rig = createRig({ policy });
  rig.store().fault = () => "lost";
  expect(await rig.wait(rig.connect("ann"))).toMatchObject({ reason: "store-unavailable" });
  rig.store().fault = () => undefined;
  await rig.join("ann");
  expect(rig.takeErrors()).toHaveLength(2);
});
