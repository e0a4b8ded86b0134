import { describe, expect, test } from "bun:test";
import { seededRng } from "../../math/rng.js";
import { memoryPersistence } from "../../persist/records/memoryPersistence.js";
import { createEmptyChunkRow, updateChunk } from "./chunkRows.js";
import { addGold, market, openMarket } from "./market.fixture.js";
import { updateServer } from "./snapshot.js";

const OK = { ok: true };
const stonesAt = async (store, key) => (await store.loadChunks("market", [key]))[0]?.snapshot.flags.stones;
const earned = (store) => store.getLeaderboardTop({ gameId: "market", stat: "earned", scope: "global" });
const sleep = (clock, ms) => new Promise((resolve) => clock.after(ms, resolve));

async function storeWithChunks(count) {
  const store = memoryPersistence();
  const rig = openMarket({ store });
  await rig.join("founder").then((founder) => founder.leave());
  await rig.wait(rig.host.close());
  const chunks = Array.from({ length: count }, (_, i) => createEmptyChunkRow(`${i},0`));
  await store.saveChunks(
    "market",
    chunks.map((snapshot) => ({ serverId: "market", chunkKey: snapshot.chunkKey, snapshot, updatedAt: 0 })),
  );
  return store;
}

describe("a command", () => {
  test("is stored, and shown to its sender, by the time that it resolves", async () => {
    const rig = openMarket();
    const ann = await rig.join("ann");
    let seen = null;
    ann.backend.feeds.subscribeChunks({ serverId: "market", chunkKeys: ["0,0", "1,0"] }, (chunks) => {
      seen = chunks;
    });
    await rig.clock.until(() => seen);
    expect([ann.joined.isNew, seen]).toEqual([true, []]);
    const atResolve = ann
      .send("stack", { at: "1,0" })
      .then(async (outcome) => [outcome, ann.row.economy.gold, seen[0].flags, await rig.savedGold("ann")]);
    expect(await rig.wait(atResolve)).toEqual([OK, 99, { stones: ["ann"] }, 99]);
    await ann.run("raze", "1,0");
    expect([seen, await rig.store.loadChunks("market")]).toEqual([[], []]);
  });

  test("reads and writes as many rows in a world of 100,000 chunks as in one of 100, and so does a join", async () => {
    async function rowsUsed(count) {
      const rig = openMarket({ store: await storeWithChunks(count) });
      const used = { read: 0, written: 0, serverWrites: 0 };
      rig.intercept = async (name, call, [plan]) => {
        const result = await call();
        if (name !== "savePlan") used.read += [result ?? []].flat().length;
        else {
          used.written += plan.profiles.length + plan.chunks.length + plan.members.length;
          used.serverWrites += Number(plan.changed.any);
        }
        return result;
      };
      const ann = await rig.join("ann");
      const join = { ...used };
      Object.assign(used, { read: 0, written: 0, serverWrites: 0 });
      expect(await ann.run("stack", { at: "7,0" })).toEqual(OK);
      return { join, command: used };
    }
    const small = await rowsUsed(100);
    // It reads the chunk, and writes that, the profile, and the member's record with the operation's id.
    expect(small.command).toEqual({ read: 1, written: 3, serverWrites: 0 });
    expect(await rowsUsed(100_000)).toEqual(small);
  });

  test("of the whole world sees every chunk, also beyond what stays in memory", async () => {
    const rig = openMarket({ store: await storeWithChunks(5000) });
    const ann = await rig.join("ann");
    for (const [at, chunks] of [
      ["new", 5001],
      ["newer", 5002],
    ]) {
      await ann.run("stack", { at });
      await ann.run("survey");
      expect((await rig.store.loadServer("market")).serverState.session).toEqual({ chunks });
    }
  });

  test("waits its turn behind its sender's earlier ones, but not behind another player's slow load", async () => {
    const rig = openMarket({ store: await storeWithChunks(2) });
    const [ann, bob] = [await rig.join("ann"), await rig.join("bob")];
    rig.intercept = async (name, call, [, keys]) => {
      if (name === "loadChunks" && keys.includes("0,0")) await sleep(rig.clock, 500);
      return call();
    };
    const anns = [ann.send("stack", { at: "0,0" }), ann.send("stack", { at: "1,0" })];
    await rig.clock.advance(50);
    await bob.run("stack", { at: "1,0" });
    expect(await stonesAt(rig.store, "1,0")).toEqual(["bob"]);
    await rig.wait(Promise.all(anns));
    expect(await stonesAt(rig.store, "1,0")).toEqual(["bob", "ann"]);
  });

  test("can pay a player who is away, and no name finds a row that is not there", async () => {
    const rig = openMarket();
    const ann = await rig.join("ann");
    await (await rig.join("__proto__")).leave();
    expect(await ann.run("pay", { to: "__proto__", amount: 5 })).toEqual(OK);
    expect(await rig.savedGold("__proto__")).toBe(105);
    expect(await ann.run("pay", { to: "constructor", amount: 5 })).toMatchObject({ reason: "unknown-player" });
  });

  test("that throws, is for the server only, or cannot load its rows is refused, and changes nothing", async () => {
    const commands = { grant: { serverOnly: true, apply: (snapshot, _, actor) => addGold(snapshot, actor, 9) } };
    const rig = openMarket({ runtime: market({ commands }), store: await storeWithChunks(1) });
    const ann = await rig.join("ann");
    expect(await ann.run("stack", null)).toEqual({ ok: false, reason: "command-failed" });
    expect(await ann.run("grant")).toEqual({ ok: false, reason: "unknown-command" });
    rig.intercept = (name, call) => (name === "loadChunks" ? Promise.reject(new Error("down")) : call());
    expect(await ann.run("stack", { at: "0,0" })).toMatchObject({ reason: "store-unavailable" });
    expect(rig.takeErrors()).toEqual([expect.stringContaining('command "stack"'), expect.stringContaining("down")]);
    rig.intercept = (_, call) => call();
    expect([await ann.run("stack", { at: "0,0" }), ann.row.economy.gold]).toEqual([OK, 99]);
  });

  test("that is not durable is answered first, and stored at the game's cadence", async () => {
    const commands = { tip: { durable: false, apply: (snapshot, _, actor) => addGold(snapshot, actor, 1) } };
    const rig = openMarket({ runtime: market({ commands }) });
    const ann = await rig.join("ann");
    expect([await ann.run("tip"), ann.row.economy.gold, await rig.savedGold("ann")]).toEqual([OK, 101, 100]);
    await rig.clock.advance(5000);
    expect(await rig.savedGold("ann")).toBe(101);
  });

  test("applies once, leaderboard and all, when the store's answer is lost", async () => {
    const rig = openMarket();
    const ann = await rig.join("ann");
    rig.intercept = async (_, call) => {
      await call();
      rig.intercept = (_, call) => call();
      throw new Error("lost reply");
    };
    expect(await rig.wait(Promise.all([ann.send("earn"), ann.send("earn")]))).toEqual([OK, OK]);
    expect([await rig.savedGold("ann"), await earned(rig.store)]).toEqual([102, [{ userId: "ann", value: 2 }]]);
    expect(rig.takeErrors()).toHaveLength(1);
  });
});

test("a player's row is in no byte that another is sent", async () => {
  const rig = openMarket({ runtime: market({ topology: "rooms" }) });
  const [ann, bob] = [await rig.join("ann"), await rig.join("bob")];
  let heard = "";
  bob.link.tap((data) => {
    heard += data;
  });
  bob.backend.feeds.subscribeServer("market", () => {});
  await ann.run("note", "a secret");
  await bob.run("note", "his own");
  expect([heard.includes("memberUserIds"), heard.includes("his own"), heard.includes("a secret")]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a chunk that could not be loaded reaches its subscriber once the store is back", async () => {
  const rig = openMarket({ store: await storeWithChunks(1) });
  const ann = await rig.join("ann");
  rig.intercept = (name, call) => (name === "loadChunks" ? Promise.reject(new Error("down")) : call());
  const seen = [];
  ann.backend.feeds.subscribeChunks({ serverId: "market", chunkKeys: ["0,0"] }, (chunks) => seen.push(chunks));
  await rig.clock.advance(500);
  rig.intercept = (_, call) => call();
  await rig.clock.advance(1000);
  expect([seen, rig.takeErrors().length]).toEqual([[[createEmptyChunkRow("0,0")]], 1]);
});

describe("hooks", () => {
  test("onInit runs once in a world's life, and onTick is saved at the game's cadence", async () => {
    const count = (ctx, name, by) =>
      ctx.setSnapshot(
        updateServer(ctx.snapshot, (row) => ({
          ...row,
          session: { ...row.session, [name]: (row.session[name] ?? 0) + by },
        })),
      );
    const loop = {
      onInit: (ctx) => count(ctx, "inits", 1),
      onTick: (ctx, dt) => count(ctx, "seconds", dt * ctx.playerIds.length),
    };
    const rig = openMarket({ runtime: market({ loop }), tickMs: 500 });
    const saved = async () => (await rig.store.loadServer("market")).serverState.session;
    const ann = await rig.join("ann");
    await rig.clock.advance(4000);
    expect(await saved()).toEqual({ inits: 1 });
    await rig.clock.advance(2000);
    expect((await saved()).seconds).toBeWithin(5, 6);
    rig.crash();
    await ann.run("earn");
    expect((await saved()).inits).toBe(1);
  });

  test("a tick has the rows of its scope and no others, and tickOnce stores one tick", async () => {
    const seen = [];
    const onTick = (ctx, dt) => {
      seen.push(Object.keys(ctx.snapshot.chunks));
      ctx.setSnapshot(updateChunk(ctx.snapshot, "1,0", (chunk) => ({ ...chunk, flags: { stones: [dt] } })));
    };
    const runtime = market({ loop: { onTick, tickScope: { chunkKeys: ["1,0"] } } });
    const rig = openMarket({ runtime, store: await storeWithChunks(3), tickMs: 60_000 });
    await rig.join("ann");
    await rig.wait(rig.host.tickOnce(), 1000);
    expect([seen, await stonesAt(rig.store, "1,0")]).toEqual([[["1,0"]], [60]]);
  });

  test("a join whose hook writes outside its scope is refused, and names the scope", async () => {
    const onNewPlayer = (ctx) =>
      ctx.setSnapshot(updateChunk(ctx.snapshot, "0,0", (chunk) => ({ ...chunk, flags: { stones: [1] } })));
    const rig = openMarket({ runtime: market({ loop: { onNewPlayer } }) });
    expect((await rig.join("ann")).joined).toMatchObject({ ok: false, reason: "join-failed" });
    expect(rig.takeErrors()).toEqual([expect.stringContaining("loop.joinScope")]);
    const scoped = openMarket({
      runtime: market({ loop: { onNewPlayer, joinScope: { players: "actor", chunkKeys: ["0,0"] } } }),
    });
    await scoped.join("ann");
    expect(await stonesAt(scoped.store, "0,0")).toEqual([1]);
  });
});

describe.each(["rooms", "shared"])("in the topology %s", (topology) => {
  test.each([
    ["player+chunks", 99, ["ann"]],
    ["player", 99, undefined],
    ["chunks", 100, ["ann"]],
  ])("the save scope %s keeps what it names, and a visit lasts through a crash", async (scope, gold, stones) => {
    const rig = openMarket({ runtime: market({ topology, save: { auto: "1s", scope } }) });
    const ann = await rig.join("ann");
    await ann.run("stack", { at: "0,0" });
    await ann.run("note", "mine");
    rig.crash();
    await ann.run("survey");
    expect(ann.row).toMatchObject({ economy: { gold: 99 }, session: { note: "mine" } });
    await ann.leave();
    await rig.clock.until(() => rig.host.worlds().length === 0);
    const { row } = await rig.join("ann");
    expect([row.economy.gold, row.session, await stonesAt(rig.store, "0,0")]).toEqual([gold, {}, stones]);
    expect((await rig.store.loadServer("market")).sessionPlayers.ann === undefined).toBe(scope !== "chunks");
  });
});

describe("a profile", () => {
  const runtime = market({ topology: "rooms" });

  test("follows its player to another room, and the first lets them go", async () => {
    const rig = openMarket({ runtime });
    const first = await rig.join("ann", { serverId: "a" });
    await first.run("earn");
    const second = await rig.join("ann", { serverId: "b" });
    expect([second.joined.isNew, second.row.economy.gold, first.row]).toEqual([false, 101, null]);
    expect(await first.run("earn")).toMatchObject({ reason: "not-a-member" });
  });

  test("cannot be spent twice at two hosts, and others in the room lose nothing", async () => {
    const rig = openMarket({ runtime });
    const other = rig.startHost();
    const [first, bob] = [await rig.join("ann", { serverId: "a" }), await rig.join("bob", { serverId: "a" })];
    const second = await rig.join("ann", { serverId: "b", at: () => other });
    await second.run("stack", { at: "0,0" });
    const [paid, earning] = await rig.wait(
      Promise.all([first.send("pay", { to: "bob", amount: 100 }), bob.send("earn")]),
    );
    expect([paid.ok, earning, first.row]).toEqual([false, OK, null]);
    expect([await rig.savedGold("ann"), await rig.savedGold("bob")]).toEqual([99, 101]);
    expect(rig.takeErrors()).toEqual([expect.stringContaining("has joined another world")]);
  });

  test("is read again when its player comes back to a room that never saw them go", async () => {
    const rig = openMarket({ runtime });
    const other = rig.startHost();
    await rig.join("ann", { serverId: "a" });
    await (await rig.join("ann", { serverId: "b", at: () => other })).run("earn");
    const back = await rig.join("ann", { serverId: "a" });
    await back.run("earn");
    expect(await rig.savedGold("ann")).toBe(102);
  });
});

test.each([1, 2, 3, 4, 5, 6])(
  "through cuts, slow and failing stores and crashes, seed %d loses and repeats nothing",
  async (seed) => {
    const random = seededRng(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const rig = openMarket({ seed });
    const names = ["ann", "bob", "cy"];
    const clients = [];
    for (const name of names) clients.push(await rig.join(name, { rttMs: 40 }));
    rig.intercept = async (_, call) => {
      await sleep(rig.clock, random() * 30);
      if (random() < 0.05) throw new Error("before");
      const result = await call();
      if (random() < 0.05) throw new Error("after");
      return result;
    };
    const sent = [];
    for (let stone = 0; stone < 300; stone++) {
      const client = pick(clients);
      const [command, input] = pick([
        ["stack", { at: pick(["a", "b", "c"]), stone }],
        ["pay", { to: pick(names), amount: 3 }],
        ["earn"],
      ]);
      sent.push(client.send(command, input).then(({ ok, reason }) => ({ command, stone, ok, reason })));
      if (random() < 0.05) pick(clients).link.cut();
      if (random() < 0.02) rig.crash();
      await rig.clock.advance(random() * 40);
    }
    const outcomes = await rig.wait(Promise.all(sent));
    expect(outcomes.filter(({ ok, reason }) => !ok && reason !== "store-unavailable")).toEqual([]);
    const done = (name) => outcomes.filter(({ command, ok }) => ok && command === name).map(({ stone }) => stone);
    const stones = (await rig.store.loadChunks("market")).flatMap(({ snapshot }) => snapshot.flags.stones);
    expect(stones.sort((a, b) => a - b)).toEqual(done("stack"));
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    expect(sum((await earned(rig.store)).map(({ value }) => value))).toBe(done("earn").length);
    expect(sum(await Promise.all(names.map(rig.savedGold)))).toBe(300 + done("earn").length - stones.length);
    expect(stones.length).toBeGreaterThan(50);
    rig.takeErrors();
  },
);
