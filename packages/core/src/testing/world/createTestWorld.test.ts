import { describe, expect, test } from "bun:test";
import { createTestWorld } from "./createTestWorld.js";
import { diary, gold, hooks, openTavern, tavern } from "./tavern.fixture.js";

const OK = { ok: true };

test("clients see each other walk, and a command takes the round trip and the store's time", async () => {
  const world = openTavern({ link: { rttMs: 200 }, store: { latencyMs: 100 } });
  const [ann, bob] = await Promise.all([world.join("ann"), world.join("bob", { link: { rttMs: 20 } })]);
  const startMs = world.now();
  expect(await world.wait(ann.run("buy"))).toEqual(OK);
  expect(world.now() - startMs).toBeWithin(300, 401);
  expect([gold(ann.ctx, "ann"), gold(world.ctx, "ann"), gold(await world.saved(), "ann")]).toEqual([90, 90, 90]);
  ann.setInput({ held: ["moveForward"] });
  await world.until(() => bob.ctx.scene.entity.get("ann").position[2] > 2, 2000);
  expect([Math.round(ann.rtt.sampleMs), Math.round(bob.rtt.sampleMs)]).toEqual([200, 20]);
});

test("the same seed gives the same traffic at the same times, and another does not", async () => {
  async function trace(seed) {
    const world = openTavern({ seed, link: { rttMs: 80, jitterMs: 40 }, store: { latencyMs: 10, failureRate: 0.3 } });
    const link = world.createLink();
    const log = [];
    link.tap((data) => log.push(`${world.now()} ${data}`));
    const ann = await world.join("ann", { link });
    world.crash(300);
    await world.wait(ann.run("roll"));
    return { log, rolled: diary.read(ann.ctx, "ann") };
  }
  const [first, again, other] = [await trace(1), await trace(1), await trace(2)];
  expect(again).toEqual(first);
  expect(other.rolled).not.toBe(first.rolled);
});

describe("the host", () => {
  test.each([
    ["before", 40, 100],
    ["after", 60, 90],
  ])("that crashes %s a write lands charges once", async (_, atMs, stored) => {
    const world = openTavern({ ticking: false, store: { latencyMs: 100 } });
    const ann = await world.join("ann");
    const bought = ann.run("buy");
    await world.advance(atMs);
    world.crash(2000);
    await world.advance(1999);
    expect([ann.status, gold(await world.saved(), "ann")]).toEqual(["reconnecting", stored]);
    expect(() => world.ctx).toThrow('has not loaded the world "tavern"');
    expect([await world.wait(bought), gold(world.ctx, "ann")]).toEqual([OK, 90]);
  });

  test.each([
    ["restart", "unsaved"],
    ["crash", ""],
  ])("after a %s has %p of what was not yet saved", async (fault, kept) => {
    const world = openTavern();
    const ann = await world.join("ann");
    diary.write(world.ctx, "ann", "unsaved");
    await world[fault]();
    await world.wait(ann.run("buy"));
    expect([diary.read(ann.ctx, "ann"), hooks.read(ann.ctx, "ann")]).toEqual([kept, { joins: 1, leaves: 0 }]);
  });

  test("that is stalled neither steps nor answers, while its clients' frames go on", async () => {
    const world = openTavern();
    const ann = await world.join("ann");
    let frames = 0;
    ann.eachFrame(() => frames++);
    const tick = world.ctx.sim.tick();
    world.stallHost(3000);
    const bought = ann.run("buy");
    await world.advance(2990);
    expect([world.ctx.sim.tick(), gold(world.ctx, "ann"), frames]).toEqual([tick, 100, 179]);
    expect(await world.wait(bought, 100)).toEqual(OK);
  });

  test("labels its views by a wall clock that can jump", async () => {
    const world = openTavern();
    await world.join("ann");
    const wallMs = async () => (await world.host.getServerView({ userId: "ann", serverId: "tavern" })).updatedAt;
    const before = await wallMs();
    world.jumpWallClock(-3_600_000);
    expect((await wallMs()) - before).toBe(-3_600_000);
  });
});

test.each([
  [{ failureRate: 1 }, 100],
  [{ falseFailureRate: 1 }, 90],
  [{ outage: "rejects" }, 100],
  [{ outage: "hangs" }, 100],
])("a store with %j holds a command up until it is healed", async (fault, stored) => {
  const world = openTavern();
  const ann = await world.join("ann");
  world.setStore(fault);
  const outcomes = [];
  void ann.run("buy").then((outcome) => outcomes.push(outcome));
  await world.advance(5000);
  expect([outcomes, gold(await world.saved(), "ann")]).toEqual([[], stored]);
  world.heal();
  await world.advance(1000);
  expect([outcomes, gold(await world.saved(), "ann")]).toEqual([[OK], 90]);
});

test("a hidden client has no frames and pings once a minute, but still hears the host", async () => {
  const world = openTavern();
  const ann = await world.join("ann");
  const frames = [];
  let pings = 0;
  ann.eachFrame((seconds) => frames.push(Math.round(seconds)));
  await world.advance(0);
  ann.link.tap((data) => String(data).includes('"ping"') && pings++);
  ann.setHidden(true);
  diary.write(world.ctx, "ann", "news");
  await world.advance(181_000);
  expect([frames, pings, diary.read(ann.ctx, "ann")]).toEqual([[], 3, "news"]);
  ann.setHidden(false);
  await world.advance(40);
  expect(frames).toEqual([181, 0]);
});

test("the options of the host, the router and the client are passed on", async () => {
  const world = openTavern({ host: { spectators: true }, router: { authenticate: ({ token }) => token ?? null } });
  await expect(world.join("ann")).rejects.toThrow("refused: unauthorized");
  const watcher = await world.join("ann", { token: "eye", role: "spectator", serverId: "cellar" });
  expect([watcher.userId, world.ctxOf("cellar").game.players.count()]).toEqual(["eye", 0]);
  await expect(world.join("ann", { url: "ws://a" })).rejects.toThrow('no option "url"');
  await expect(world.saved("attic")).rejects.toThrow('Nothing is stored of the world "attic"');
});

describe("close", () => {
  test("rejects with an error that the test did not take", async () => {
    const world = createTestWorld({ game: tavern });
    const ann = await world.join("ann");
    await world.wait(ann.run("blunder"));
    expect(world.takeErrors()).toMatchObject([{ source: expect.stringContaining('"blunder"') }]);
    await world.wait(ann.run("blunder"));
    await expect(world.close()).rejects.toThrow(/not taken:\n.*"blunder"/);
  });

  test("rejects if a timer is left", async () => {
    const world = createTestWorld({ game: tavern });
    world.clock.after(1000, () => {});
    await expect(world.close()).rejects.toThrow("Timers outlived");
  });
});
