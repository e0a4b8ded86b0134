import { expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { memoryPersistence } from "../entries/host.js";
import { createCluster } from "../testing/createCluster.fixture.js";
import { pool } from "../testing/createLobby.fixture.js";
import { shop } from "../testing/shop.fixture.js";

const [A, B] = ["ws://a", "ws://b"];

function startPair(config) {
  const cluster = createCluster();
  const game = defineGame({ ...shop, multiplayer: pool(config) });
  const records = memoryPersistence();
  const [a, b] = [A, B].map((url) => cluster.start(url, { game, records, gameOf: () => game }));
  return { cluster, a, b, game };
}

test("a client is matched to, finds by code, and lists a room that another host has", async () => {
  const { cluster, b, game } = startPair();
  const ann = await cluster.join("ann", A, { game });
  const bob = await cluster.join("bob", A, { game, attributes: { visibility: "private" } });
  const backend = cluster.backend("cat", B);
  expect(await cluster.clock.wait(backend.browse({ gameId: "shop" }))).toMatchObject([{ serverId: ann.serverId }]);
  const found = await cluster.clock.wait(backend.joinByCode({ gameId: "shop", code: bob.room.joinCode }));
  expect(found.serverId).toBe(bob.serverId);
  expect((await cluster.join("dan", B, { game })).serverId).toBe(ann.serverId);
  expect(b.host.worlds()).toEqual([]);
});

test("a matched room moves to the other host when its own dies, and is as full there", async () => {
  const { cluster, a, b, game } = startPair({ slotsPerServer: 1 });
  const ann = await cluster.join("ann", [A, B], { game });
  a.kill();
  expect(await cluster.clock.wait(ann.run("buy"))).toEqual({ ok: true });
  expect(b.host.worlds()).toEqual([{ gameId: "shop", serverId: ann.serverId }]);
  expect(await cluster.connect("bob", B, { game, serverId: ann.serverId })).toMatchObject({ reason: "full" });
  a.wake();
  await cluster.clock.wait(a.host.close().catch(() => {}));
  cluster.takeErrors();
});

test("a crowd that arrives at two hosts at once is all seated, and overfills no room", async () => {
  const { cluster, game } = startPair({ maxServers: 50, slotsPerServer: 4 });
  await cluster.join("first", A, { game });
  await cluster.join("second", B, { game, attributes: {} });
  const backends = Array.from({ length: 40 }, (_, index) => cluster.backend(`user${index}`, index % 2 ? A : B));
  const joins = await cluster.clock.wait(
    Promise.all(backends.map(({ transport }) => transport.joinServer({ gameId: "shop" }))),
  );
  expect(joins.filter((join) => !join.ok)).toEqual([]);
  const counts = (await cluster.clock.wait(backends[0].browse({ gameId: "shop", limit: 100 }))).map(
    (room) => room.memberCount,
  );
  expect([Math.max(...counts), counts.reduce((sum, count) => sum + count)]).toEqual([4, 42]);
});
