import { expect, test } from "bun:test";
import fc from "fast-check";
import { defineCurrency } from "../../gameplay/currency.js";
import { runCommand } from "../runtime/commandRunner.js";
import { createEmptyPlayerRow, createRuntimeSnapshot } from "../runtime/snapshot.js";
import { defineTerritory } from "./defineTerritory.js";

const cash = defineCurrency({ id: "cash", decimals: 2 });
const USERS = ["ann", "bob", "__proto__"];

/** Runs every change as a scoped command, so that one which needs a row outside its scope fails. */
function createTown(config = {}) {
  const price = ({ x }) => (x === 50 ? null : 0.1);
  const land = defineTerritory({ cellSize: 2, chunkSize: 8, currency: cash, price, refundRate: 0.5, ...config });
  const commands = {
    claim: { scope: land.scope, apply: (s, at, user, now) => land.claim(s, user, at, now) },
    place: { scope: land.scope, apply: (s, at, user, now) => land.place(s, user, at, { catalogId: "hut" }, now) },
    remove: { scope: land.scope, apply: (s, at, user) => land.remove(s, user, at) },
    release: { scope: land.scope, apply: (s, at, user) => land.release(s, user, at) },
    role: {
      scope: ({ userId }, user) => land.roleScope(user, userId),
      apply: (s, { userId, role }, user) => land.setRole(s, user, userId, role),
    },
  };
  const players = Object.fromEntries(USERS.map((id) => [id, { ...createEmptyPlayerRow(id), economy: { cash: 2 } }]));
  const town = {
    land,
    snapshot: createRuntimeSnapshot({ gameId: "g", serverId: "s", players }),
    run(user, name, input) {
      const result = runCommand(town.snapshot, commands, name, input, user, 77);
      if (result.ok) town.snapshot = result.snapshot;
      return result.reason ?? "ok";
    },
    cash: (user) => town.snapshot.players[user].economy.cash,
  };
  return town;
}

const corner = { x: -1, z: -1, width: 2, depth: 2 };

test("building where four chunks meet buys every cell, with receipts, and places one object", () => {
  const town = createTown();
  expect(town.land.scope(corner, "ann").chunkKeys).toEqual(["-1,-1", "0,-1", "-1,0", "0,0", "roles:ann"]);
  expect(town.run("ann", "place", corner)).toBe("ok");
  expect(town.snapshot.players.ann).toMatchObject({
    economy: { cash: 1.6 },
    territoryOwnedCount: 4,
    ownedTerritoryChunkKeys: ["-1,-1", "0,-1", "-1,0", "0,0"],
  });
  const cell = { x: 0, z: 0 };
  expect(town.land.claimAt(town.snapshot, cell)).toEqual({
    ownerId: "ann",
    claimedAt: 77,
    costPaid: 0.1,
    occupiedBy: corner,
  });
  const hut = { instanceId: "cell:-1,-1", catalogId: "hut", position: [0, 0, 0] };
  expect(town.land.objectAt(town.snapshot, cell)).toEqual(hut);
  expect(Object.values(town.snapshot.chunks).flatMap((chunk) => chunk.objects)).toEqual([hut]);
  expect(town.run("ann", "place", cell)).toBe("cell-occupied");
});

test("the second of two players to want a cell gets none of their footprint, and pays nothing", () => {
  const town = createTown();
  town.run("ann", "claim", { x: 0, z: 0 });
  const before = town.snapshot;
  expect([town.run("bob", "claim", corner), town.run("bob", "place", corner)]).toEqual(["cell-taken", "cell-taken"]);
  expect(town.run("ann", "claim", { x: 0, z: 0 })).toBe("ok");
  expect(town.snapshot).toBe(before);
});

test("a plan gives each cell's status and a price that may rise with each one bought", () => {
  const town = createTown({ price: ({ x }, owned) => (x === 4 ? null : 0.25 * (owned + 1)), maxCellsPerPlayer: 5 });
  town.run("ann", "claim", { x: 0, z: 0 });
  town.run("bob", "claim", { x: 3, z: 0 });
  const plan = (footprint) => town.land.plan(town.snapshot, "ann", footprint);
  expect(plan({ x: 0, z: 0, width: 5 })).toMatchObject({
    cells: ["owned", "free", "free", "taken", "not-for-sale"].map((status) => ({ status })),
    cost: 0.5 + 0.75,
    refusal: { reason: "cell-taken", detail: "3,0" },
  });
  const widths = [2, 3, 5].map((width) => plan({ x: -9, z: 0, width }).refusal?.reason);
  expect(widths).toEqual([undefined, "insufficient-funds", "territory-limit"]);
  expect(town.run("ann", "claim", { x: 4, z: 0 })).toBe("not-for-sale");
});

test("a negative, fractional, huge or text footprint is refused by every change", () => {
  const town = createTown();
  const sides = [0, -1, 1.5, 17, 1e9, "2", null].flatMap((n) => [{ width: n }, { depth: n }]);
  const places = [0.5, 1e10, "1", null].flatMap((n) => [{ x: n }, { z: n }]);
  for (const input of [...[...sides, ...places].map((bad) => ({ x: 0, z: 0, ...bad })), {}, null, "0,0", [0, 0]]) {
    for (const name of ["claim", "place", "remove", "release"]) {
      expect(town.run("ann", name, input)).toBe("invalid-footprint");
    }
  }
});

test("releasing needs clear land of one's own, and refunds a share of the receipts", () => {
  const town = createTown();
  town.run("ann", "place", corner);
  expect(town.run("ann", "release", { x: 0, z: 0 })).toBe("cell-occupied");
  expect(town.run("ann", "remove", { x: 0, z: 0 })).toBe("nothing-there");
  expect(town.run("ann", "remove", corner)).toBe("ok");
  expect(town.run("bob", "release", { x: 0, z: 0 })).toBe("not-owner");
  expect(town.run("ann", "release", { x: -1, z: 0, width: 3 })).toBe("not-owner");
  expect(town.run("ann", "release", { x: -1, z: 0, width: 2 })).toBe("ok");
  expect(town.snapshot.players.ann).toMatchObject({
    economy: { cash: 1.7 },
    territoryOwnedCount: 2,
    ownedTerritoryChunkKeys: ["-1,-1", "0,-1"],
  });
  expect(town.run("bob", "claim", { x: 0, z: 0 })).toBe("ok");
});

test("an editor builds and removes without the owner's row, until the role is taken away", () => {
  const town = createTown();
  town.run("ann", "claim", corner);
  expect(town.run("ann", "role", { userId: "bob", role: "editor" })).toBe("ok");
  expect(town.land.rolesOf(town.snapshot, "ann").editors).toEqual(["bob"]);
  expect(town.run("bob", "place", { x: 0, z: 0, width: 2 })).toBe("ok");
  expect([0, 1].map((x) => town.land.claimAt(town.snapshot, { x, z: 0 }).ownerId)).toEqual(["ann", "bob"]);
  expect([town.cash("ann"), town.cash("bob")]).toEqual([1.6, 1.9]);
  expect(town.run("bob", "place", { x: -1, z: -1 })).toBe("ok");
  expect(town.run("bob", "release", { x: -1, z: 0 })).toBe("not-owner");
  expect(town.run("bob", "claim", { x: -1, z: 0 })).toBe("cell-taken");

  expect(town.run("ann", "role", { userId: "bob", role: "viewer" })).toBe("ok");
  expect(town.run("bob", "remove", { x: -1, z: -1 })).toBe("not-allowed");
  expect(town.run("bob", "place", { x: -1, z: 0 })).toBe("cell-taken");
  expect(town.run("ann", "remove", { x: 0, z: 0, width: 2 })).toBe("ok");
  expect(Object.keys(town.snapshot.chunks).filter((key) => key.startsWith("roles"))).toEqual([]);
});

test("roles are checked and bounded", () => {
  const town = createTown();
  const give = (userId, role = "editor") => town.run("ann", "role", { userId, role });
  for (const userId of ["ann", "", 5, null, "x".repeat(257)]) expect(give(userId)).toBe("invalid-user");
  expect(give("bob", "owner")).toBe("invalid-role");
  for (let n = 0; n < 32; n++) expect(give(`friend ${n}`)).toBe("ok");
  expect([give("friend 0"), give("bob")]).toEqual(["ok", "too-many-roles"]);
});

test("after any commands, money, counts and objects agree with the map", () => {
  const [at, side, user] = [fc.integer({ min: -2, max: 1 }), fc.integer({ min: 1, max: 2 }), fc.constantFrom(...USERS)];
  const input = fc.record({
    x: at,
    z: at,
    width: side,
    depth: side,
    userId: user,
    role: fc.constantFrom("editor", "viewer"),
  });
  const step = fc.tuple(user, fc.constantFrom("claim", "place", "remove", "release", "role"), input);
  fc.assert(
    fc.property(fc.array(step, { minLength: 40, maxLength: 60 }), (steps) => {
      const town = createTown({ refundRate: 1 });
      for (const args of steps) expect(town.run(...args)).not.toBe("out-of-scope");
      const chunks = Object.values(town.snapshot.chunks);
      for (const id of USERS) {
        const held = chunks.flatMap((c) =>
          Object.values(c.territory ?? {}).flatMap((o) => (o === id ? c.chunkKey : [])),
        );
        const { territoryOwnedCount = 0, ownedTerritoryChunkKeys = [] } = town.snapshot.players[id];
        expect([territoryOwnedCount, new Set(ownedTerritoryChunkKeys)]).toEqual([held.length, new Set(held)]);
        expect(town.cash(id)).toBe((20 - held.length) / 10);
      }
      const covered = chunks.flatMap((chunk) => Object.values(chunk.territoryOccupants ?? {}));
      const footprints = chunks.flatMap((c) => c.objects.map((o) => c.territoryOccupants[o.instanceId.slice(5)]));
      expect(covered.length).toBe(footprints.reduce((sum, { width, depth }) => sum + width * depth, 0));
    }),
    { numRuns: 40 },
  );
});

test("a wrong config throws with its name", () => {
  expect(() => defineTerritory({ cellSize: 3 })).toThrow("chunkSize");
  expect(() => defineTerritory({ refundRate: 2 })).toThrow("refundRate");
  expect(() => createTown({ currency: undefined }).run("ann", "claim", corner)).toThrow("no currency");
  expect(() => createTown({ price: () => -1 }).run("ann", "claim", corner)).toThrow("price");
});
