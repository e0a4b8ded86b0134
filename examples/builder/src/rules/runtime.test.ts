import { expect, test } from "bun:test";
import { drainPendingLeaderboardIncrements } from "@jgengine/core/runtime/hostPersistence";
import { createRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { BUILDINGS, GOALS } from "./catalog.js";
import { estateOf, purseOf } from "./estate.js";
import { runtime } from "./runtime.js";
import { appraise, cellsIn, footprintOf, land, suitsGround } from "./sites.js";

const [MINUTE, HOUR] = [60_000, 3_600_000];

function createWorld() {
  const world = {
    now: 0,
    snapshot: createRuntimeSnapshot({ gameId: "builder", serverId: "builder" }),
    join(user) {
      world.snapshot = runtime.joinPlayer(world.snapshot, user, !world.snapshot.players[user], world.now);
    },
    run(user, command, input) {
      const result = runtime.runCommand(world.snapshot, user, command, input, world.now);
      if (result.ok) world.snapshot = result.snapshot;
      return result.reason ?? "ok";
    },
    purse: (user) => purseOf(world.snapshot.players[user], world.now),
    estate: (user) => estateOf(world.snapshot.players[user]),
    score: (user) =>
      drainPendingLeaderboardIncrements(world.snapshot.server.session)
        .increments.filter(({ userId }) => userId === user)
        .reduce((sum, { by }) => sum + by, 0),
  };
  for (const user of ["ann", "bob"]) world.join(user);
  return world;
}

const cottage = (x, z) => ({ kind: "cottage", x, z });

test("a building costs its price and its land, and earns more beside a neighbour in another chunk", () => {
  const world = createWorld();
  expect(world.run("ann", "build", cottage(0, 0))).toBe("ok");
  expect(world.purse("ann")).toBe(120 - 25 - 2);
  expect(world.run("bob", "build", cottage(-1, -2))).toBe("ok");
  expect([world.estate("bob").income, world.score("bob"), world.score("ann")]).toEqual([24 + 8, 32, 24]);
});

test("income builds up while a player is away, for at most eight hours, and is paid once", () => {
  const world = createWorld();
  world.run("ann", "build", cottage(0, 0));
  world.now = 10 * MINUTE;
  world.join("ann");
  expect(world.snapshot.players.ann).toMatchObject({ economy: { coins: 93 + 240 }, session: { earnedAway: 240 } });
  world.join("ann");
  expect(world.purse("ann")).toBe(333);
  world.now += 100 * HOUR;
  world.join("ann");
  expect(world.purse("ann")).toBe(333 + 8 * 60 * 24);
});

test("what cannot be built is refused by name, and changes nothing", () => {
  const world = createWorld();
  world.run("bob", "claim", { x: 0, z: 0 });
  const before = world.snapshot;
  const build = (input) => world.run("ann", "build", input);
  expect(build(cottage(0, 0))).toBe("cell-taken");
  expect(build(cottage(10, 0))).toBe("wrong-ground");
  expect(build({ kind: "windmill", x: 1, z: 0 })).toBe("insufficient-funds");
  for (const input of [null, { kind: "constructor", x: 1, z: 0 }]) expect(build(input)).toBe("unknown-building");
  for (const x of [0.5, 1e300, "1", null]) expect(build(cottage(x, 0))).toBe("invalid-footprint");
  expect(world.run("ann", "claim", { x: 1, z: 0, width: -1 })).toBe("invalid-footprint");
  expect(world.run("ann", "claim", { x: 10, z: 0 })).toBe("not-for-sale");
  expect(world.run("ann", "setRole", null)).toBe("invalid-user");
  expect(world.snapshot).toBe(before);
});

test("when an owner takes down a helper's building, the helper is paid up to then and refunded", () => {
  const world = createWorld();
  world.run("ann", "claim", { x: 0, z: 0 });
  world.run("ann", "setRole", { userId: "bob", role: "editor" });
  expect(world.run("bob", "build", cottage(0, 0))).toBe("ok");
  world.now = MINUTE;
  expect(world.run("ann", "demolish", { ...cottage(0, 0), builderId: "ann" })).toBe("nothing-there");
  expect(world.run("ann", "demolish", { ...cottage(0, 0), builderId: "bob" })).toBe("ok");
  world.now = HOUR;
  expect([world.purse("bob"), world.score("bob"), world.purse("ann")]).toEqual([120 - 25 + 24 + 12.5, 0, 118]);
});

test("a player who follows the goals and picks the best sites has a castle in three to five minutes", () => {
  const world = createWorld();
  const cells = cellsIn({ x: -8, z: -8, width: 17, depth: 17 });
  function buildBest(kind) {
    const isFree = (site) => cellsIn(footprintOf(site)).every((cell) => !land.claimAt(world.snapshot, cell));
    const sites = cells.map((cell) => ({ kind, ...cell })).filter((site) => suitsGround(site) && isFree(site));
    const [best] = sites.map((site) => [site, appraise(world.snapshot, site).income]).sort((a, b) => b[1] - a[1]);
    return world.run("ann", "build", best[0]) === "ok";
  }
  for (; world.estate("ann").goalsReached < GOALS.length && world.now < HOUR; world.now += 4000) {
    const { kind } = GOALS[world.estate("ann").goalsReached];
    if (world.purse("ann") >= BUILDINGS[kind].cost) buildBest(kind);
    else if (world.now % 20_000 === 0) buildBest(world.now % 40_000 ? "cottage" : "field");
  }
  expect(world.now / MINUTE).toBeWithin(3, 5);
});
