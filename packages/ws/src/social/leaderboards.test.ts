import { describe, expect, test } from "bun:test";
import { createHeadlessRunner } from "@jgengine/core";
import { createTestWorld } from "@jgengine/core/testing";
import { socialOf } from "../index.js";
import { createSquare, game, KINDS } from "../testing/createSquare.fixture.js";

const global = { gameId: "square", stat: "points", scope: "global" };

describe.each(KINDS)("leaderboards of a %s world", (kind) => {
  test("a read shows the commands before it, by scope, and none that was refused", async () => {
    const square = createSquare(kind);
    const [ann, bob] = [await square.join("ann"), await square.join("bob", { serverId: "north" })];
    for (const [client, by] of [
      [bob, 9],
      [ann, 2],
      [ann, 13],
      [ann, 3],
    ])
      await square.wait(client.run("score", by));
    const top = (query) => square.wait(ann.leaderboards.getTop({ serverId: "square", stat: "points", ...query }));
    expect(await top({ scope: "server" })).toEqual([{ userId: "ann", value: 5 }]);
    expect(await square.wait(ann.leaderboards.getProfile({ serverId: "square" }))).toEqual({ points: 5 });
    const north = await square.wait(square.host.getLeaderboardTop({ ...global, scope: "server", serverId: "north" }));
    expect(north).toEqual([{ userId: "bob", value: 9 }]);
    expect(await square.host.getLeaderboardProfile({ gameId: "square", userId: "bob" })).toEqual({ points: 9 });
    expect(await top()).toEqual([...north, { userId: "ann", value: 5 }]);
    expect(await top({ limit: 1 })).toEqual(north);
    await expect(top({ scope: "profile" })).rejects.toThrow('"global" or "server"');
  });

  test("what was scored just before the world unloads is counted", async () => {
    const square = createSquare(kind);
    const ann = await square.join("ann");
    await square.wait(ann.run("score", 4));
    await square.wait(ann.leave());
    expect(square.host.worlds()).toEqual([]);
    expect(await square.records.getLeaderboardTop(global)).toEqual([{ userId: "ann", value: 4 }]);
  });

  // Each command adds another power of ten, so the total shows which was lost or repeated.
  test.each(["before", "after"])("a crash just %s any write counts each command once", async (when) => {
    for (let fatal = 1, writes = Infinity; fatal <= writes; fatal++) {
      const square = createSquare(kind);
      const ann = await square.join("ann");
      writes = 0;
      square.around = async (name, call) => {
        const isFatal = /^(save|commit)/.test(name) && ++writes === fatal;
        const result = isFatal && when === "before" ? undefined : await call();
        if (isFatal) square.crash();
        return result;
      };
      for (const by of [1, 10, 100]) {
        expect(await square.wait(ann.run("score", by))).toEqual({ ok: true });
        await square.advance(700);
      }
      await square.advance(3000);
      expect(await square.records.getLeaderboardTop(global)).toEqual([{ userId: "ann", value: 111 }]);
      square.around = (_name, call) => call();
      writes = Math.min(writes, 12);
      await square.wait(ann.leave());
    }
  });
});

describe("a live world's outbox", () => {
  test("waits out failing records, even ones that stored what they refused, while the game goes on", async () => {
    const square = createSquare("live");
    const ann = await square.join("ann");
    let failures = 3;
    square.around = async (name, call) => {
      const result = await call();
      if (name === "savePlan" && failures-- > 0) throw new Error("the answer was lost");
      return result;
    };
    for (const by of [1, 10]) await square.wait(ann.run("score", by)).then(() => square.advance(1500));
    await square.advance(4000);
    expect(await square.records.getLeaderboardTop(global)).toEqual([{ userId: "ann", value: 11 }]);
    expect(square.takeErrors()).toHaveLength(3);
  });

  test.each([1, 2, 3])(
    "agrees with the commands that were accepted, under the crashes and faults of seed %i",
    async (seed) => {
      const store = { latencyMs: 120, failureRate: 0.15, falseFailureRate: 0.15 };
      const world = createTestWorld({ game, seed, store, clientHz: 0, link: { rttMs: 40 } });
      const ann = await world.join("ann");
      const runs = [];
      for (let by = 1; by <= 20; by++) {
        runs.push(ann.run("score", by));
        await world.advance(300 + 37 * by * seed);
        if (by % 3 === 0) world.crash();
      }
      world.heal();
      expect((await world.wait(Promise.all(runs))).filter(({ ok }) => ok)).toHaveLength(19);
      expect(await world.wait(socialOf(ann).leaderboards.getProfile({ serverId: "square" }))).toEqual({
        points: 210 - 13,
      });
      await world.close();
    },
  );

  test("is in no hash, so that a recording replays whenever its host emptied it", () => {
    const hashAfter = (by) => {
      const { ctx } = createHeadlessRunner({ definition: game, seed: 1 });
      expect(ctx.game.commands.run("score", by).status).toBe("applied");
      return ctx.sim.hash();
    };
    expect(hashAfter(1)).toBe(hashAfter(2));
  });

  test("leaves the records alone in a game that never scores", async () => {
    const square = createSquare("live");
    const calls = new Set();
    square.around = (name, call) => calls.add(name) && call();
    const ann = await square.join("ann");
    await square.advance(3000);
    await square.wait(ann.leave());
    expect([...calls].filter((name) => name in square.records)).toEqual([]);
  });
});
