import { describe, expect, test } from "bun:test";
import { createTestWorld } from "@jgengine/core/testing";
import { createRig } from "../testing/createRig.fixture.js";
import { gold, hooks, notes, shop } from "../testing/shop.fixture.js";

const OK = { ok: true };
const range = (length) => Array.from({ length }, (_, n) => n);
const commandsOf = ({ wire }) => wire.sent.filter(({ t }) => t === "runCommand");
const isReplyToCommand = (world) => (message) =>
  message.t === "reply" && commandsOf(world).some(({ id }) => id === message.id);

/** Takes a client off the network, and gives a function that puts it back and waits until it is in its world. */
function unplug(rig, world) {
  world.wire.offline = true;
  world.wire.cut();
  return async () => {
    world.wire.offline = false;
    await rig.clock.until(() => world.status !== "reconnecting");
  };
}

describe("commands", () => {
  test("beyond 64 wait their turn, and all apply in order across a cut", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    const outcomes = Promise.all(range(200).map((n) => ann.run("note", { n })));
    expect(commandsOf(ann)).toHaveLength(64);
    ann.wire.cutAt((message) => message.input?.n === 100);
    expect(await rig.wait(outcomes)).toEqual(range(200).map(() => OK));
    expect([notes.read(ann.ctx), ann.wire.connections.length]).toEqual([range(200), 2]);
  });

  test("that are refused change nothing and say why, and serverOnly ones are unknown", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    const cyclic = {};
    cyclic.self = cyclic;
    const deep = JSON.parse(`${"[".repeat(70)}${"]".repeat(70)}`);
    const runs = [["note", { n: "1" }], ["mint"], ["nothing"], ["scribble", cyclic], ["scribble", deep]];
    runs.push(["scribble", "x".repeat(2 ** 20)]);
    expect(await rig.wait(Promise.all(runs.map((run) => ann.run(...run))))).toMatchObject([
      { reason: "invalid-input", detail: expect.stringMatching(/^n: /) },
      { reason: "unknown-command" },
      { reason: "unknown-command" },
      { reason: "invalid-input" },
      { reason: "too-deep" },
      { reason: "payload-too-large" },
    ]);
    expect([notes.read(rig.ctx()), gold(rig.ctx(), "ann"), ann.wire.connections.length]).toEqual([[], 100, 1]);
  });

  test("with durable: false are answered while the store is stuck, and stored later", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    const release = rig.store().hold();
    expect(await rig.wait(ann.run("scribble", "hi"))).toEqual(OK);
    expect(notes.read(await rig.saved())).toEqual([]);
    release();
    await rig.clock.advance(1000);
    expect(notes.read(await rig.saved())).toEqual(["hi"]);
  });

  test("time out as outcome-unknown if they were sent, and as timed-out if they were not", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann", { rpcTimeoutMs: 3000 });
    const sent = ann.run("buy");
    const reconnect = unplug(rig, ann);
    await rig.clock.advance(0);
    const outcomes = await rig.wait(Promise.all([sent, ann.run("buy")]));
    expect(outcomes.map(({ reason }) => reason)).toEqual(["outcome-unknown", "timed-out"]);
    await reconnect();
    expect(gold(ann.ctx, "ann")).toBe(90);
  });
});

describe("a purchase is charged once", () => {
  test("when the link is cut after it commits and before its reply", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    ann.wire.cutAt(isReplyToCommand(ann));
    expect(await rig.wait(ann.run("buy"))).toEqual(OK);
    expect([commandsOf(ann).length, gold(ann.ctx, "ann")]).toEqual([2, 90]);
  });

  test.each([
    ["crashes after storing it", (rig) => rig.crash(), false],
    ["crashes before storing it", (rig) => rig.crash(), true],
    ["restarts", (rig) => rig.restart(), false],
  ])("when the host %s", async (_, restart, isLost) => {
    const rig = createRig();
    const ann = await rig.join("ann");
    ann.wire.loses = isReplyToCommand(ann);
    if (isLost) rig.store().hold();
    const bought = ann.run("buy");
    await rig.clock.advance(100);
    expect(gold(await rig.saved(), "ann")).toBe(isLost ? 100 : 90);
    rig.store().hold()();
    ann.wire.loses = () => false;
    await restart(rig);
    expect(await rig.wait(bought)).toEqual(OK);
    expect([gold(ann.ctx, "ann"), gold(await rig.saved(), "ann")]).toEqual([90, 90]);
  });

  test("and is not called rate-limited when its retry meets the limit", async () => {
    const rig = createRig({ router: { limits: { runCommand: { count: 1, perMs: 1000 } } } });
    const ann = rig.raw();
    await ann.join("ann");
    const buy = (opId) => ann.run("buy", { opId });
    expect([await buy("c:1"), await buy("c:1"), await buy("c:2")]).toMatchObject([OK, OK, { reason: "rate-limited" }]);
    expect(gold(rig.ctx(), "ann")).toBe(90);
  });
});

describe("commands beyond the host's rate", () => {
  test("wait their turn, in order, through jitter and a crash", async () => {
    const world = createTestWorld({ game: shop, link: { rttMs: 60, jitterMs: 50 } });
    const ann = await world.join("ann");
    const runs = Promise.all(range(1000).map((n) => ann.run("note", { n })));
    await world.advance(1500);
    world.crash();
    expect((await world.wait(runs)).filter(({ ok }) => !ok)).toEqual([]);
    expect(notes.read(ann.ctx)).toEqual(range(1000));
    await world.close();
  });

  test("that are still waiting when the client closes were never sent", async () => {
    const rig = createRig({ router: { limits: { runCommand: { count: 1, perMs: 5000 } } } });
    const ann = await rig.join("ann");
    const [first, second] = [ann.run("buy"), ann.run("buy")];
    await rig.wait(first);
    await rig.wait(ann.close());
    expect([await second, gold(await rig.saved(), "ann")]).toEqual([{ ok: false, reason: "closed" }, 90]);
  });

  test("are refused at once if the wait would be long", async () => {
    const rig = createRig({ router: { limits: { runCommand: { count: 1, perMs: 60_000 } } } });
    const ann = await rig.join("ann");
    expect(await rig.wait(Promise.all([ann.run("buy"), ann.run("buy")]))).toMatchObject([
      OK,
      { reason: "rate-limited" },
    ]);
  });
});

describe("a retry", () => {
  test("of a refused command gets the same refusal, even if it would now succeed", async () => {
    const rig = createRig({ ticking: false });
    const ann = rig.raw();
    await ann.join("ann");
    rig.ctx().game.economy.charge("ann", "gold", 100);
    await ann.run("buy", { opId: "c:1" });
    rig.ctx().game.economy.grant("ann", "gold", 100);
    expect(await ann.run("buy", { opId: "c:1" })).toMatchObject({ reason: "insufficient-funds" });
  });

  test("that is too old gets outcome-unknown and is not applied", async () => {
    const rig = createRig({ ticking: false });
    const ann = rig.raw();
    await ann.join("ann");
    const note = (n) => ann.run("note", { opId: `c:${n + 1}`, input: { n } });
    for (const n of range(65)) await note(n);
    expect([await note(0), await note(1)]).toMatchObject([{ reason: "outcome-unknown" }, OK]);
    expect(notes.read(rig.ctx())).toEqual(range(65));
  });

  test("of a client that the world has forgotten gets outcome-unknown and is not applied", async () => {
    const rig = createRig({ ticking: false });
    const ann = rig.raw();
    await ann.join("ann");
    await ann.run("buy", { opId: "c:1" });
    for (const n of range(64)) await ann.run("note", { opId: `other-${n}`, input: { n } });
    await ann.run("buy", { opId: "c:2" });
    expect(await ann.run("buy", { opId: "c:1" })).toMatchObject({ reason: "outcome-unknown" });
    expect(gold(rig.ctx(), "ann")).toBe(80);
  });

  test("by another user, with the same id, is a command of their own", async () => {
    const rig = createRig({ ticking: false });
    for (const userId of ["ann", "bob"]) {
      const client = rig.raw();
      await client.join(userId);
      await client.run("buy", { opId: "c:1" });
      expect(gold(rig.ctx(), userId)).toBe(90);
    }
  });
});

describe("resuming", () => {
  test("just inside the grace period, twice running, runs no hook; just outside it is resume-expired", async () => {
    const rig = createRig({ ticking: false });
    let client = rig.raw();
    const resume = (await client.join("ann")).result.resumeTicket.token;
    const returnAfter = async (ms) => {
      client.close();
      await rig.clock.advance(ms);
      client = rig.raw();
      return client.join("ann", { resume });
    };
    expect([await returnAfter(14_999), await returnAfter(14_999)]).toMatchObject([OK, OK]);
    expect(hooks.read(rig.ctx(), "ann")).toEqual({ joins: 1, leaves: 0 });
    expect(await returnAfter(15_001)).toMatchObject({ ok: false, reason: "resume-expired" });
    expect([hooks.read(await rig.saved(), "ann"), rig.host.worlds()]).toEqual([{ joins: 1, leaves: 1 }, []]);
  });

  test("works again when its reply is lost", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann");
    ann.wire.cut();
    ann.wire.cutAt((message) => message.result?.resumeTicket);
    await rig.clock.advance(20_000);
    expect([ann.status, ann.wire.connections.length]).toEqual(["connected", 3]);
    expect(hooks.read(ann.ctx, "ann")).toEqual({ joins: 1, leaves: 0 });
  });

  test("too late joins afresh as the same user, who is no longer new, and waiting commands run", async () => {
    const rig = createRig({ ticking: false });
    const ann = await rig.join("ann");
    expect(ann.isNew).toBe(true);
    const reconnect = unplug(rig, ann);
    await rig.clock.advance(15_001);
    const bought = ann.run("buy");
    await reconnect();
    expect(await rig.wait(bought)).toEqual(OK);
    expect([ann.isNew, gold(ann.ctx, "ann"), hooks.read(ann.ctx, "ann")]).toEqual([false, 90, { joins: 2, leaves: 1 }]);
  });

  test("is not undone by a half-open socket that then delivers and closes", async () => {
    const rig = createRig();
    const ann = await rig.join("ann");
    ann.wire.cut();
    await rig.clock.advance(1000);
    const staleJoin = ann.wire.sent.findLast(({ t }) => t === "join");
    const stale = ann.wire.halfOpen();
    await rig.clock.advance(1000);

    const serverId = "shop";
    stale.send(JSON.stringify({ v: 1, t: "input", serverId, frame: { held: ["moveForward"] } }));
    stale.send(JSON.stringify({ v: 1, t: "runCommand", id: 90, serverId, command: "buy" }));
    stale.send(JSON.stringify({ v: 1, t: "leave", id: 91, serverId }));
    stale.send(JSON.stringify(staleJoin));
    await rig.clock.advance(100);
    stale.close();
    await rig.clock.advance(20_000);
    expect([ann.status, ann.wire.connections.length, gold(ann.ctx, "ann")]).toEqual(["connected", 3, 100]);
    expect(hooks.read(ann.ctx, "ann")).toEqual({ joins: 1, leaves: 0 });
    expect(rig.ctx().scene.entity.ids()).toEqual(["ann", "counter"]);
    expect(ann.ctx.scene.entity.get("ann").position).toEqual([0, 0, 0]);
  });

  test("after a crash, stored members get a fresh grace period, and hooks pair up", async () => {
    const rig = createRig({ ticking: false });
    const [ann, bob] = [await rig.join("ann"), await rig.join("bob")];
    unplug(rig, bob);
    await rig.clock.advance(14_000);
    rig.crash();
    await rig.clock.until(() => ann.status === "connected");
    await rig.clock.advance(14_900);
    expect(ann.ctx.game.players.ids()).toEqual(["ann", "bob"]);
    await rig.clock.advance(200);
    expect(["ann", "bob"].map((userId) => hooks.read(ann.ctx, userId))).toEqual([
      { joins: 1, leaves: 0 },
      { joins: 1, leaves: 1 },
    ]);
  });
});

describe("joining", () => {
  test("from elsewhere displaces the first client for good, and runs no hook", async () => {
    const rig = createRig();
    const first = await rig.join("ann");
    first.setInput({ held: ["moveForward"] });
    const second = await rig.join("ann");
    await rig.wait(first.close());
    await rig.clock.advance(1000);
    expect([first.status, first.closedBy.reason, second.status]).toEqual(["closed", "displaced", "connected"]);
    expect(hooks.read(second.ctx, "ann")).toEqual({ joins: 1, leaves: 0 });
    expect(rig.ctx().game.players.input("ann").held).toEqual([]);
  });

  test("from elsewhere displaces a client that was away at the time", async () => {
    const rig = createRig();
    const first = await rig.join("ann");
    const reconnect = unplug(rig, first);
    const second = await rig.join("ann");
    await reconnect();
    expect([first.closedBy, second.status]).toEqual([{ reason: "displaced" }, "connected"]);
  });

  test("under another entity's id is id-taken, and leaves no world loaded", async () => {
    const rig = createRig();
    expect(await rig.wait(rig.connect("counter"))).toMatchObject({ ok: false, reason: "id-taken" });
    expect(rig.host.worlds()).toEqual([]);
  });

  test("while the host closes is server-closing, so that a client knows to come back", async () => {
    const rig = createRig({ ticking: false });
    await rig.join("bob");
    const release = rig.store().hold();
    const joining = rig.connect("ann");
    await rig.clock.advance(0);
    const closing = rig.host.close();
    expect(await rig.wait(rig.connect("cat"))).toEqual({ ok: false, reason: "server-closing" });
    release();
    await rig.wait(closing);
    expect(await rig.wait(joining)).toEqual({ ok: false, reason: "server-closing" });
  });

  test("as a spectator is refused unless the host opts in", async () => {
    const rig = createRig();
    expect(await rig.wait(rig.connect("eye", { role: "spectator" }))).toEqual({ ok: false, reason: "no-spectators" });
  });

  test("as a spectator gives a view and no say, even under a player's id", async () => {
    const rig = createRig({ policy: { spectators: true } });
    const ann = await rig.join("ann");
    const eye = await rig.join("ann", { role: "spectator" });
    eye.setInput({ held: ["moveForward"] });
    expect(await rig.wait(eye.run("buy"))).toMatchObject({ ok: false, reason: "spectator" });
    await rig.wait(ann.run("note", { n: 1 }));
    await rig.clock.advance(500);
    expect([notes.read(eye.ctx), eye.ctx.scene.entity.get("ann").position]).toEqual([[1], [0, 0, 0]]);
    await rig.wait(eye.close());
    expect([ann.status, hooks.read(rig.ctx(), "ann")]).toEqual(["connected", { joins: 1, leaves: 0 }]);
  });
});
