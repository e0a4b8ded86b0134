import { expect, test } from "bun:test";
import { defineGame, seededRng } from "@jgengine/core";
import { createTestWorld } from "@jgengine/core/testing";
import { pool } from "../testing/createLobby.fixture.js";
import { shop } from "../testing/shop.fixture.js";

const game = defineGame({ ...shop, multiplayer: pool({ maxServers: 20, slotsPerServer: 3 }) });

test.each([1, 2])(
  "through lost writes and crashes, no room overfills and no stranger enters a private one (seed %d)",
  async (seed) => {
    const random = seededRng(seed);
    const world = createTestWorld({ game, seed, clientHz: 0, store: { latencyMs: 20 } });
    const den = await world.join("owner", { attributes: { visibility: "private" } });
    world.setStore({ failureRate: 0.2, falseFailureRate: 0.2 });
    const joins = [];
    for (let round = 0; round < 12; round++) {
      for (const name of ["a", "b"])
        joins.push(world.connect(name + round, random() < 0.3 ? { serverId: den.serverId } : {}));
      await world.advance(random() * 300);
      if (random() < 0.25) world.crash();
      for (const { players, away } of world.host.census().worlds) expect(players + away).toBeLessThanOrEqual(3);
    }
    world.setStore({ failureRate: 0, falseFailureRate: 0 });
    const seated = (await world.wait(Promise.all(joins))).flatMap((join) => join.world ?? []);
    await world.advance(20_000);

    expect(seated.length).toBeGreaterThan(3);
    expect(world.ctxOf(den.serverId).game.players.ids()).toEqual(["owner"]);
    const listed = await world.wait(world.host.browseServers({ gameId: "shop" }));
    for (const { serverId, status } of seated) {
      const together = seated.filter((other) => other.serverId === serverId).length;
      expect([status, together <= 3]).toEqual(["connected", true]);
      expect(listed.find((room) => room.serverId === serverId).memberCount).toBe(together);
    }
    world.takeErrors();
    await world.close();
  },
);
