import { expect } from "bun:test";
import { defineGame, defineLeaderboard } from "@jgengine/core";
import { sqlWorldPersistence } from "@jgengine/sql";
import { connectWorld, socialOf } from "@jgengine/ws";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { pausable } from "../../sql/src/worlds.fixture.js";
import { createWorldGameServer } from "./index.js";
import { until } from "./testing/until.fixture.js";

const points = defineLeaderboard("points");
const game = defineGame({
  name: "darts",
  commands: { score: { apply: (ctx, by) => points.add(ctx, ctx.player.userId, by) } },
});

postgresTest(
  "chat follows a world to another host, and the former host's late write counts nothing twice",
  async (database) => {
    async function hostOn(persistence) {
      const server = createWorldGameServer({
        resolveGame: () => ({ game }),
        persistence,
        allowAnonymous: true,
        port: 0,
        onError() {},
      });
      await server.start();
      database.defer(server.close);
      return `ws://127.0.0.1:${server.port()}`;
    }
    // The first host loses the database just as it counts its first batch.
    const pool = pausable(database.connect());
    const stalling = sqlWorldPersistence(pool, { leaseMs: 1000 });
    const { savePlan } = stalling.records;
    const stall = { resume: null, write: null };
    stalling.records.savePlan = (plan) => {
      stall.resume = pool.pause();
      stall.write = savePlan(plan);
      return stall.write;
    };
    const [first, second] = [await hostOn(stalling), await hostOn(sqlWorldPersistence(database.connect()))];

    const { world: before } = await connectWorld({ url: first, game, userId: "ann" });
    database.defer(before.close);
    await socialOf(before).chatSync.send("darts", "global", "my throw");
    await before.run("score", 1);
    await until(() => stall.write);

    const { world: after } = await connectWorld({ url: second, game, userId: "ann" });
    database.defer(after.close);
    const { chatSync, leaderboards } = socialOf(after);
    const total = async () => (await leaderboards.getProfile({ serverId: "darts" })).points;
    // The outbox's lease may outlast the world's by a moment.
    while (!(await total())) await Bun.sleep(200);
    await after.run("score", 10);
    expect(await total()).toBe(11);
    stall.resume();
    await expect(stall.write).rejects.toThrow("Refused");
    expect(await total()).toBe(11);
    const history = await new Promise((resolve) => chatSync.subscribe("darts", "global", resolve));
    expect(history).toMatchObject([{ fromUserId: "ann", body: "my throw" }]);
  },
);
