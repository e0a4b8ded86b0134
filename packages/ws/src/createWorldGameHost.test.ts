import { describe, expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { createWorldGameHost } from "./createWorldGameHost.js";
import { createRig } from "./testing/createRig.fixture.js";
import { gold, hooks, notes, shop } from "./testing/shop.fixture.js";

const OK = { ok: true };
const range = (length) => Array.from({ length }, (_, n) => n);
const shopWith = (fields) => defineGame({ ...shop, ...fields });
const SAVING = 'saving in world "shop" of game "shop"';

describe("worlds", () => {
  test("fifty first joins make one", async () => {
    const rig = createRig();
    const joined = await rig.wait(Promise.all(range(50).map((n) => rig.connect(`user-${n}`))));
    expect(joined.map(({ world }) => world.ctx.game.players.count())).toEqual(range(50).map(() => 50));
    expect([rig.store().loads, rig.host.worlds()]).toEqual([1, [{ gameId: "shop", serverId: "shop" }]]);
  });

  test("a session that was closed by unloading is refused at once, and the report says what to do", async () => {
    const session = createHostedWorldSession({ definition: shop });
    const errors = [];
    const host = createWorldGameHost({ session: () => session, onError: (error) => errors.push(error.message) });
    await host.joinServer({ userId: "ann", gameId: "shop" });
    await host.leaveServer({ userId: "ann", serverId: "shop" });
    await expect(host.joinServer({ userId: "ann", gameId: "shop" })).rejects.toThrow("world-unavailable");
    expect(errors).toEqual([expect.stringContaining("open a new one each time")]);
  });

  test("a client's game need not have been through defineGame, as a server's need not", async () => {
    const ann = await createRig().join("ann", { game: { name: "shop" } });
    expect(gold(ann.ctx, "ann")).toBe(100);
  });

  test("one that is empty is unloaded only once it is saved, and comes back as it was", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    await rig.wait(ann.run("scribble", "bye"));
    const release = rig.store().hold();
    await rig.wait(ann.close());
    expect(rig.host.worlds()).toHaveLength(1);
    release();
    await rig.clock.advance(0);
    expect([rig.host.worlds(), rig.clock.timerCount()]).toEqual([[], 0]);
    expect(notes.read((await rig.join("bob")).ctx)).toEqual(["bye"]);
  });

  test.each([
    ["the leave", 1],
    ["its last steps", 2],
  ])("a join while an emptied one is still saving %s keeps it, and it runs on", async (_, saves) => {
    const rig = createRig();
    const ann = await rig.join("ann");
    let release = rig.store().hold();
    await rig.wait(ann.close());
    if (saves === 2) {
      const first = release;
      release = rig.store().hold();
      first();
      await rig.clock.advance(0);
    }
    const joining = rig.connect("bob");
    await rig.clock.advance(0);
    release();
    const { ctx } = (await rig.wait(joining)).world;
    const tick = ctx.sim.tick();
    await rig.clock.advance(1000);
    expect([rig.store().loads, ctx.sim.tick() - tick, hooks.read(ctx, "ann").leaves]).toEqual([1, 20, 1]);
  });

  test("a join while an unloaded one's store is still closing waits for that", async () => {
    const closed = Promise.withResolvers();
    const rig = createRig({ adaptStore: (store) => ({ ...store, close: () => closed.promise }) });
    await rig.wait((await rig.join("ann")).close());
    const joining = rig.connect("bob");
    await rig.clock.advance(1000);
    expect(rig.store().loads).toBe(1);
    closed.resolve();
    expect(await rig.wait(joining)).toMatchObject(OK);
  });

  test("two share nothing", async () => {
    const rig = createRig();
    const [east, west] = [await rig.join("ann", { serverId: "east" }), await rig.join("ann", { serverId: "west" })];
    await rig.wait(Promise.all([east.run("buy"), east.run("note", { n: 1 }), west.run("note", { n: 2 })]));
    expect([east, west].map(({ ctx, isNew }) => [gold(ctx, "ann"), notes.read(ctx), isNew])).toEqual([
      [90, [1], true],
      [100, [2], true],
    ]);
  });

  test("maxWorlds refuses one more until another is unloaded", async () => {
    const rig = createRig({ policy: { maxWorlds: 2 } });
    const joined = await rig.wait(Promise.all(["a", "b", "c"].map((serverId) => rig.connect("ann", { serverId }))));
    expect(joined).toMatchObject([OK, OK, { reason: "too-many-worlds" }]);
    await rig.wait(joined[0].world.close());
    expect(await rig.wait(rig.connect("ann", { serverId: "c" }))).toMatchObject(OK);
  });

  test("the creation limit holds back new ones only, stores nothing of them, and passes", async () => {
    const rig = createRig({ ticking: false, policy: { worldCreationLimit: { count: 1, perMs: 1000 } } });
    const connect = (serverId) => rig.wait(rig.connect("ann", { serverId }));
    await rig.wait((await connect("old")).world.close());
    const outcomes = [await connect("new"), await connect("old"), await connect("shop")];
    expect(outcomes).toMatchObject([{ reason: "rate-limited" }, OK, OK]);
    expect(rig.store("new").writes).toBe(0);
    await rig.clock.advance(1000);
    expect(await connect("new")).toMatchObject(OK);
  });

  test("making up game ids does not get around the creation limit", async () => {
    const rig = createRig({ ticking: false });
    const joined = await Promise.all(range(101).map((n) => rig.host.join({ userId: "ann", gameId: `game-${n}` })));
    expect(joined.filter(({ ok }) => !ok)).toMatchObject([{ reason: "rate-limited" }]);
  });

  test("each draws a secret seed of its own, which a restart carries on from", async () => {
    const rig = createRig({ ticking: false });
    const [east, west] = [await rig.join("ann", { serverId: "east" }), await rig.join("ann", { serverId: "west" })];
    await rig.wait(Promise.all([east.run("roll"), west.run("roll")]));
    expect(notes.read(east.ctx)).not.toEqual(notes.read(west.ctx));
    const next = rig.ctx("east").rng();
    rig.crash();
    await rig.wait(east.run("roll"));
    expect(notes.read(east.ctx)[1]).toBe(next);
  });

  test("one whose onInit throws is refused with the cause in the log, and is not saved", async () => {
    const onInit = () => JSON.parse("{");
    const rig = createRig({ game: shopWith({ loop: { onInit } }) });
    expect(await rig.wait(rig.connect("ann"))).toMatchObject({ ok: false, reason: "world-unavailable" });
    expect(rig.takeErrors()).toEqual([expect.stringContaining('Game "shop" failed in onInit')]);
    expect([rig.store().writes, rig.host.worlds()]).toEqual([0, []]);
  });

  test("a player whose onNewPlayer throws is refused, and the others play on", async () => {
    const onNewPlayer = (_, { userId }) => userId === "bob" && JSON.parse("{");
    const rig = createRig({ game: shopWith({ loop: { onNewPlayer } }) });
    const ann = await rig.join("ann");
    expect(await rig.wait(rig.connect("bob"))).toEqual({ ok: false, reason: "join-failed" });
    expect(rig.takeErrors()).toEqual([expect.stringContaining("onNewPlayer")]);
    expect([ann.status, rig.ctx().game.players.ids()]).toEqual(["connected", ["ann"]]);
  });
});

describe("saving", () => {
  test("no ok comes before the store resolves, and commands that wait together share one commit", async () => {
    const rig = createRig({ ticking: false });
    const players = [await rig.join("ann"), await rig.join("bob")];
    const [writes, release] = [rig.store().writes, rig.store().hold()];
    const outcomes = [];
    for (const n of range(40)) void players[n % 2].run("note", { n }).then((outcome) => outcomes.push(outcome));
    await rig.clock.advance(500);
    expect(outcomes).toEqual([]);
    release();
    await rig.clock.advance(0);
    expect(outcomes).toEqual(range(40).map(() => OK));
    // The first command starts a write, and the other 39 share the next.
    expect([rig.store().writes - writes, notes.read(await rig.saved())]).toEqual([2, range(40)]);
  });

  test.each([
    ["a second", undefined, 1000],
    ["save.auto", { auto: "5s" }, 5000],
  ])("movement is stored within %s and no sooner, while commands are stored at once", async (_, save, intervalMs) => {
    const rig = createRig({ game: shopWith({ save }) });
    const ann = await rig.join("ann");
    const storedZ = async () => (await rig.saved()).scene.entity.get("ann").position[2];
    ann.setInput({ held: ["moveForward"] });
    await rig.clock.advance(intervalMs - 100);
    expect(await storedZ()).toBe(0);
    const { position } = rig.ctx().scene.entity.get("ann");
    await rig.clock.advance(100);
    expect(await storedZ()).toBeGreaterThanOrEqual(Math.max(1, position[2]));
    void ann.run("buy");
    await rig.clock.advance(0);
    expect(gold(await rig.saved(), "ann")).toBe(90);
  });

  test('save: "none" never touches the store', async () => {
    const rig = createRig({ game: shopWith({ save: "none" }) });
    const ann = await rig.join("ann");
    expect(await rig.wait(ann.run("buy"))).toEqual(OK);
    await rig.wait(ann.close());
    expect([gold((await rig.join("ann")).ctx, "ann"), rig.store().loads, rig.store().writes]).toEqual([100, 0, 0]);
  });

  test("a store with only load and save is enough", async () => {
    const rig = createRig({ adaptStore: ({ load, save }) => ({ load, save }) });
    const ann = await rig.join("ann");
    await rig.wait(ann.run("buy"));
    rig.crash();
    await rig.wait(ann.run("buy"));
    expect([gold(ann.ctx, "ann"), rig.store().loads]).toEqual([80, 2]);
  });

  test("a write that fails once is reported and tried again, and clients notice nothing", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    const faults = ["lost"];
    rig.store().fault = () => faults.pop();
    expect(await rig.wait(ann.run("buy"))).toEqual(OK);
    expect([gold(await rig.saved(), "ann"), ann.wire.connections.length]).toEqual([90, 1]);
    expect(rig.takeErrors()).toEqual([`${SAVING}: The disk is full.`]);
  });

  test("a command is answered by a slow store on which only every other write works", async () => {
    const slow = (write) => (data) => new Promise((resolve) => rig.clock.after(80, () => resolve(write(data))));
    const rig = createRig({
      adaptStore: ({ load, save, commit }) => ({ load, save: slow(save), commit: slow(commit) }),
    });
    const ann = await rig.join("ann");
    rig.store().fault = (method) => (method === "commit" ? "lost" : undefined);
    expect(await rig.wait(ann.run("buy"))).toEqual(OK);
    rig.store().fault = () => undefined;
    expect(rig.takeErrors()).toEqual([`${SAVING}: The disk is full.`]);
  });

  test("flush rejects with the name of a world that cannot be stored", async () => {
    const rig = createRig();
    await rig.host.joinServer({ userId: "bot", gameId: "shop" });
    rig.host.tick(0.05);
    rig.store().fault = () => "lost";
    expect(await rig.wait(rig.host.flush().catch(String))).toContain('could not be saved: "shop"');
    expect(rig.takeErrors()).toHaveLength(2);
  });

  test.each([
    ["rejects", () => Promise.reject(new Error("Bad checksum.")), "Bad checksum."],
    ["gives nonsense", async () => ({ revision: 1 }), "not a saved world"],
  ])("a load that %s gives one message, writes nothing and spares other worlds", async (_, load, message) => {
    const rig = createRig({ adaptStore: (store, serverId) => (serverId === "bad" ? { ...store, load } : store) });
    const joins = ["bad", "bad", "good"].map((serverId, n) => rig.connect(`user-${n}`, { serverId }));
    const refused = { reason: "world-unavailable" };
    expect(await rig.wait(Promise.all(joins))).toMatchObject([refused, refused, OK]);
    expect(rig.takeErrors()).toEqual([expect.stringMatching(new RegExp(`^loading world "bad".*${message}`))]);
    expect(rig.store("bad").writes).toBe(0);
  });
});

describe("pace", () => {
  async function stepsOf(simulation, policy) {
    const steps = [];
    const rig = createRig({ game: shopWith({ simulation, loop: { onTick: (_, dt) => steps.push(dt) } }), policy });
    const ann = await rig.join("ann");
    steps.length = ann.wire.received.length = 0;
    return { rig, ann, steps };
  }

  test.each([
    [20, 20],
    [50, 25],
    [60, 30],
    [120, 30],
  ])("a world at %d Hz sends %d frames a second", async (hz, frameHz) => {
    const { rig, ann, steps } = await stepsOf({ hz });
    await rig.clock.advance(2000);
    expect(steps.length).toBeWithin(2 * hz - 1, 2 * hz + 2);
    expect(ann.wire.frames().length).toBeWithin(2 * frameHz - 1, 2 * frameHz + 1);
  });

  test("a slow world answers commands between its steps, with at most 30 frames a second", async () => {
    const { rig, ann } = await stepsOf({ hz: 1 });
    const outcomes = [];
    for (const n of range(200)) {
      void ann.run("note", { n }).then((outcome) => outcomes.push(outcome));
      await rig.clock.advance(5);
      expect(n - outcomes.length).toBeLessThan(8);
    }
    expect(ann.wire.frames().length).toBeLessThanOrEqual(30);
  });

  test.each([
    [undefined, 30],
    [10, 10],
  ])("with tickHz %p, a game without hz takes even steps at %d Hz, and its clients know", async (tickHz, hz) => {
    const { rig, ann, steps } = await stepsOf({}, { tickHz });
    rig.clock.stall(70);
    await rig.clock.advance(935);
    expect(steps).toEqual(range(hz).map(() => 1 / hz));
    expect(ann.ctx.time.now()).toBe(rig.ctx().time.now());
  });

  test("a stall drops time rather than fast-forwards", async () => {
    const { rig, ann, steps } = await stepsOf({ hz: 20 });
    rig.clock.stall(3000);
    await rig.clock.advance(0);
    expect([steps.length, ann.wire.frames().length]).toEqual([5, 1]);
    await rig.clock.advance(1000);
    expect(steps).toHaveLength(25);
  });

  test("stop halts the steps but not commands, tick steps by hand, and start goes on", async () => {
    const { rig, ann, steps } = await stepsOf({ hz: 20 });
    const noted = ann.run("note", { n: 1 });
    await rig.clock.advance(0);
    rig.host.stop();
    expect(await rig.wait(noted)).toEqual(OK);
    await rig.clock.advance(1000);
    rig.host.tick(0.1);
    expect(steps).toHaveLength(2);
    rig.host.start();
    await rig.clock.advance(1000);
    expect(steps).toHaveLength(22);
  });
});

describe("a member without a connection", () => {
  const bot = { userId: "bot", serverId: "shop" };

  test("joins, runs a command once, is seen by clients, outlasts the grace period and leaves", async () => {
    const rig = createRig({ ticking: false });
    const { host } = rig;
    const ann = await rig.join("ann");
    expect(await host.joinServer({ userId: "bot", gameId: "shop" })).toMatchObject({ serverId: "shop", isNew: true });
    const note = { ...bot, command: "note", input: { n: 1 }, opId: "first" };
    expect([await host.runCommand(note), await host.runCommand(note)]).toEqual([OK, OK]);
    expect(notes.read(await rig.saved())).toEqual([1]);
    await rig.clock.advance(20_000);
    expect(notes.read(ann.ctx)).toEqual([1]);
    const view = await host.getServerView(bot);
    expect(view).toMatchObject({ gameId: "shop", memberUserIds: ["ann", "bot"], serverState: { kind: "baseline" } });

    await host.leaveServer(bot);
    expect([await host.getServerView(bot), await host.runCommand(note)]).toEqual([
      null,
      { ok: false, reason: "not-a-member" },
    ]);
  });

  test.each([
    [{ userId: "counter", gameId: "shop" }, "refused: id-taken"],
    [{ userId: "bot", gameId: "unknown" }, "refused: unknown-game"],
    [{ gameId: "shop" }, "userId must be a string"],
  ])("the join %j rejects with the cause, and leaves no world loaded", async (request, message) => {
    const rig = createRig();
    expect(await rig.wait(rig.host.joinServer(request).catch(String))).toContain(message);
    expect(rig.host.worlds()).toEqual([]);
  });

  test("is told that a closing host did not run its command", async () => {
    const { host } = createRig();
    await host.joinServer({ userId: "bot", gameId: "shop" });
    void host.close();
    expect(await host.runCommand({ ...bot, command: "buy" })).toEqual({ ok: false, reason: "server-closing" });
  });
});
