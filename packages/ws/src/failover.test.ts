import { describe, expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { connectWorld } from "./index.js";
import { createCluster, LEASE_MS } from "./testing/createCluster.fixture.js";
import { gold, hooks, notes, shop } from "./testing/shop.fixture.js";

const OK = { ok: true };
const [A, B, C] = ["ws://a.test", "ws://b.test", "ws://c.test"];
const BOT = { userId: "bot", gameId: "shop" };
const loaded = (...nodes) => nodes.map(({ host }) => host.worlds().length);

describe("a client at the wrong host", () => {
  test("is sent to the owner at once", async () => {
    const { start, join, dialled, clock } = createCluster();
    const [a, b] = [start(A), start(B)];
    await a.host.joinServer(BOT);
    const ann = await join("ann", B);
    expect([dialled, loaded(a, b), ann.ctx.game.players.ids()]).toEqual([
      [B, A],
      [1, 0],
      ["ann", "bot"],
    ]);
    expect(clock.now()).toBeLessThan(100);
  });

  test("is sent there in a game that is never saved, too", async () => {
    const { start, join, record } = createCluster();
    const game = defineGame({ ...shop, save: "none" });
    const [a, b] = [start(A, { game }), start(B, { game })];
    await join("ann", A);
    await join("bob", B);
    expect([loaded(a, b), await record()]).toEqual([[1, 0], null]);
  });

  test("finds an owner without a publicUrl in its list, and is told why if it has none", async () => {
    const { start, connect } = createCluster();
    await start(A, { publicUrl: undefined }).host.joinServer(BOT);
    start(B);
    expect(await connect("ann", [B, A])).toMatchObject(OK);
    expect(await connect("bob", B)).toMatchObject({ reason: "wrong-host", detail: expect.stringMatching(/publicUrl/) });
  });

  test("follows three redirections in a row and no more", async () => {
    const { start, connect, dialled } = createCluster();
    await Promise.all([start(A).host.drain({ to: B }), start(B).host.drain({ to: A })]);
    expect(await connect("ann", A)).toMatchObject({ reason: "wrong-host", detail: expect.stringMatching(/3 times/) });
    expect(dialled).toEqual([A, B, A, B]);
  });

  test("does not go from wss to ws", async () => {
    const { start, connect, dialled } = createCluster();
    await start(A).host.joinServer(BOT);
    start("wss://b.test");
    const detail = expect.stringContaining("from wss: to ws:");
    expect(await connect("ann", "wss://b.test")).toMatchObject({ reason: "wrong-host", detail });
    expect(dialled).not.toContain(A);
  });

  test.each(["https://a.test", "javascript:alert(1)", "ws://", 7, null])("does not go to %p", async (url) => {
    const { start, connect, dialled } = createCluster();
    start(B).host.join = async () => ({ ok: false, reason: "wrong-host", url });
    expect(await connect("ann", B)).toEqual({
      ok: false,
      reason: "wrong-host",
      detail: "That is not a ws: or wss: URL.",
    });
    expect(dialled).toEqual([B]);
  });

  test("of the JSON API keeps each of its worlds at that world's host", async () => {
    const { start, backend, clock, dialled } = createCluster();
    await start(A).host.joinServer({ ...BOT, serverId: "east" });
    const b = start(B);
    const { transport } = backend("ann", [B, A]);
    const serverIds = ["west", "east"];
    const both = (ask) => clock.wait(Promise.all(serverIds.map(ask)));
    expect(await both((serverId) => transport.joinServer({ gameId: "shop", serverId }))).toMatchObject([OK, OK]);
    await clock.advance(20_000);
    expect(dialled).toEqual([B, A]);
    b.kill();
    expect(await both((serverId) => transport.runCommand({ serverId, command: "buy" }))).toEqual([OK, OK]);
  });
});

describe("a first join", () => {
  test("tries each URL once, and passes over hosts that are down or drained", async () => {
    const { start, connect, dialled } = createCluster();
    expect(await connect("ann", [A, B, C])).toMatchObject({ reason: "unreachable" });
    expect(dialled).toEqual([A, B, C]);
    await start(B).host.drain();
    start(C);
    expect(await connect("ann", [A, B, C])).toMatchObject(OK);
  });

  test.each([
    ["kill", [B]],
    ["kill", [A, B]],
    ["stall", [B]],
  ])("waits out the lease of an owner that met a %s, given %j", async (fault, urls) => {
    const { start, connect } = createCluster();
    const [a, b] = [start(A), start(B)];
    await a.host.joinServer(BOT);
    a.kill();
    if (fault === "stall") start(A).stall();
    expect([await connect("ann", urls), loaded(b)]).toMatchObject([OK, [1]]);
  });

  test("waits out the lease of the host's own last life", async () => {
    const { start, connect } = createCluster();
    const a = start(A);
    await a.host.joinServer(BOT);
    a.kill();
    start(A);
    expect(await connect("ann", A)).toMatchObject(OK);
  });

  test.each([
    [[], "empty list"],
    [[A, "http://b.test"], 'not "http://b.test"'],
    [[A, undefined], "not undefined"],
  ])("with the URLs %j throws", async (url, message) => {
    await expect(connectWorld({ game: shop, url })).rejects.toThrow(message);
  });
});

describe("when the owner", () => {
  test.each(["kill", "stall"])(
    "meets a %s, clients resume elsewhere and a pending command applies once",
    async (fault) => {
      const { start, join, clock, takeErrors } = createCluster();
      const [a, b] = [start(A), start(B)];
      const [ann, bob] = [await join("ann", [A, B]), await join("bob", B)];
      const stored = ann.run("buy");
      await clock.advance(0);
      a[fault]();
      const startMs = clock.now();
      expect(await clock.wait(Promise.all([stored, ann.run("buy"), bob.run("buy")]))).toEqual([OK, OK, OK]);
      expect(clock.now() - startMs).toBeWithin(LEASE_MS, 1.25 * LEASE_MS + 1200);
      expect([gold(ann.ctx, "ann"), gold(bob.ctx, "bob"), loaded(b)]).toEqual([80, 90, [1]]);
      expect(hooks.read(ann.ctx, "ann")).toEqual({ joins: 1, leaves: 0 });
      if (fault === "kill") return;

      a.wake();
      await clock.until(() => a.host.worlds().length === 0);
      expect(takeErrors()).toEqual([expect.stringMatching(/^the lease in .*another host has taken the world/)]);
      expect([await clock.wait(ann.run("buy")), gold(ann.ctx, "ann")]).toEqual([OK, 70]);
    },
  );

  test("stalls, and the next host's load outlasts the lease, clients wait for that load", async () => {
    const { start, join, clock, dialled, takeErrors } = createCluster();
    const a = start(A);
    start(B, { loadMs: 2 * LEASE_MS });
    const ann = await join("ann", [A, B]);
    a.stall();
    expect([await clock.wait(ann.run("buy")), dialled]).toEqual([OK, [A, B]]);
    a.wake();
    await clock.until(() => a.host.worlds().length === 0);
    expect(takeErrors()).toHaveLength(1);
  });

  test("is only quiet, its clients stay", async () => {
    const { start, join, clock, dialled } = createCluster();
    start(A).host.stop();
    await join("ann", [A, B]);
    await clock.advance(10 * LEASE_MS);
    expect(dialled).toEqual([A]);
  });

  test("outlives the host that named it, its clients find their way back", async () => {
    const { start, join, clock } = createCluster();
    const [a, b] = [start(A), start(B)];
    await a.host.joinServer(BOT);
    const ann = await join("ann", B);
    b.kill();
    a.stall();
    await clock.until(() => ann.status === "reconnecting");
    a.wake();
    expect(await clock.wait(ann.run("buy"))).toEqual(OK);
  });
});

describe("drain", () => {
  test.each([
    ["another URL of their list", [A, B], undefined],
    ["the host that it names", [A], { to: B }],
  ])("saves, frees the lease, and then sends clients straight to %s", async (_, urls, options) => {
    const { start, join, clock, dialled } = createCluster();
    const [a, b] = [start(A), start(B)];
    const ann = await join("ann", urls);
    await clock.wait(ann.run("scribble", "unsaved"));
    const startMs = clock.now();
    const draining = a.host.drain(options);
    expect(await clock.wait(Promise.all([ann.run("buy"), draining]))).toEqual([OK, undefined]);
    expect(clock.now() - startMs).toBeLessThan(LEASE_MS / 4);
    expect([dialled, loaded(a, b), notes.read(ann.ctx), gold(ann.ctx, "ann")]).toEqual([
      [A, B],
      [0, 1],
      ["unsaved"],
      90,
    ]);
    await join("bob", urls, { serverId: "new" });
    expect(loaded(a, b)).toEqual([0, 2]);
  });

  test("and publicUrl refuse what is no socket URL, and the host goes on", async () => {
    const { start, connect } = createCluster();
    expect(() => start(B, { publicUrl: "https://b.test" })).toThrow('publicUrl must be like "ws://host:port"');
    await expect(start(A).host.drain({ to: "b.test" })).rejects.toThrow('not "b.test"');
    expect(await connect("ann", A)).toMatchObject(OK);
  });
});

describe("versions", () => {
  const second = defineGame({ ...shop, version: 2, migrations: { 2: (ctx) => notes.write(ctx, ["migrated"]) } });

  test("after a deploy, an old client is told to reload, and a new one finds the world migrated", async () => {
    const { start, join, connect, clock } = createCluster();
    const a = start(A);
    start(B, { game: second });
    const ann = await join("ann", [A, B]);
    expect(await connect("bob", B)).toMatchObject(OK);
    await clock.wait(a.host.drain());
    await clock.until(() => ann.status === "closed");
    const detail = "This client has version 1 of the game, and the server has 2.";
    expect(ann.closedBy).toEqual({ reason: "reload-required", detail });
    const again = await join("ann", [A, B], { game: second });
    expect([notes.read(again.ctx), hooks.read(again.ctx, "ann")]).toEqual([["migrated"], { joins: 1, leaves: 0 }]);
  });

  const broken = defineGame({ ...second, loop: { onNewPlayer: () => JSON.parse("") } });
  test.each([
    ["reload-required", second, shop],
    ["join-failed", broken, broken],
  ])(
    "a join that gets %s stores no migration, so the old build still opens the world",
    async (reason, hosted, game) => {
      const { start, join, connect, clock, record, takeErrors } = createCluster();
      const a = start(A);
      await a.host.joinServer(BOT);
      await clock.wait(a.host.drain());
      const before = await record();
      start(B, { game: hosted });
      expect(await connect("ann", B, { game })).toMatchObject({ reason });
      await clock.advance(20_000);
      expect([await record(), takeErrors().length]).toEqual([before, Number(reason === "join-failed")]);
      start(C);
      await join("ann", C);
    },
  );

  test("an old client does not cost a new one the load that they share", async () => {
    const { start, clock } = createCluster();
    const { host } = start(A, { game: second, loadMs: 1000 });
    const joins = [1, 1, 2].map((version, n) => host.join({ gameId: "shop", userId: `user ${n}`, version }));
    expect(await clock.wait(Promise.all(joins))).toMatchObject([{ ok: false }, { ok: false }, OK]);
    expect(clock.now()).toBeLessThan(2000);
  });

  test("the JSON API is checked if it gives one", async () => {
    const { start, backend, clock } = createCluster();
    start(A, { game: second });
    const joinAs = (version) => clock.wait(backend("ann", A).transport.joinServer({ gameId: "shop", version }));
    const outcomes = [await joinAs(1), await joinAs(2), await joinAs(undefined)];
    expect(outcomes).toMatchObject([{ reason: "reload-required" }, OK, OK]);
  });

  test("an old host leaves a newer save alone, and its lease free for a new host", async () => {
    const { start, join, connect, clock, record, takeErrors } = createCluster();
    start(A);
    start(B, { game: second });
    await clock.wait((await join("ann", B, { game: second })).close());
    await clock.advance(1000);
    const before = await record();
    expect(await connect("ann", A)).toMatchObject({
      reason: "world-unavailable",
      detail: expect.stringMatching(/not changed/),
    });
    expect([await record(), takeErrors()]).toEqual([before, [expect.stringContaining("newer than this version")]]);
    expect(await connect("ann", [A, B], { game: second })).toMatchObject(OK);
    expect(takeErrors()).toHaveLength(1);
  });

  test("a host of another protocol makes the client ask for a reload", async () => {
    const pipe = ({ onOpen, onMessage }) => {
      queueMicrotask(onOpen);
      return { send: () => queueMicrotask(() => onMessage('{"v":2,"t":"welcome"}')), close() {} };
    };
    expect(await connectWorld({ game: shop, userId: "ann", pipe })).toMatchObject({ reason: "reload-required" });
  });
});
