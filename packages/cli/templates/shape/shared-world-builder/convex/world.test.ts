import { defaultConvexGameApi } from "@jgengine/convex";
import { balanceOf } from "@jgengine/core/economy/currency";
import { anyApi } from "convex/server";
import { convexTest } from "convex-test";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { coins } from "../src/rules/economy.js";
import { GAME_ID } from "../src/rules/runtime.js";
import crons from "./crons.js";
import schema from "./schema.js";

const api = defaultConvexGameApi();
// convex-test finds the folder of functions by a `_generated` file, which need not exist.
const modules = { ...import.meta.glob(["./*.ts", "!./*.test.ts"]), "./_generated/api.js": async () => ({}) };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function createWorld() {
  const t = convexTest(schema, modules);
  async function join(subject: string) {
    const user = t.withIdentity({ subject });
    const joined = await user.mutation(api.runtime.joinServer, { gameId: GAME_ID });
    if (!joined.ok) throw new Error(joined.reason);
    const { serverId } = joined;
    return {
      run: (command: string, input?: object) => user.mutation(api.runtime.runCommand, { serverId, command, input }),
      stand: (x: number) => user.mutation(api.presence.sync, { serverId, pose: { x, y: 0, z: 0, rotationY: 0 } }),
      nearby: async () => (await user.query(api.presence.list, { serverId })).map((row) => row.userId),
      say: (body: string) => user.mutation(api.chat.sendMessage, { serverId, channelId: "global", body }),
      hear: () => user.query(api.chat.messages, { serverId, channelId: "global" }),
      leave: () => user.mutation(api.runtime.leaveServer, { serverId }),
      async purse() {
        const view = await user.query(api.runtime.getPlayerProfile, { serverId });
        return view && balanceOf(view.playerState, coins);
      },
    };
  }
  return { t, join };
}

test("a cell goes to whoever asks first, and the other pays nothing", async () => {
  const { join } = createWorld();
  const [ann, bob] = [await join("ann"), await join("bob")];
  expect(await ann.run("claim", { x: 3, z: 4 })).toEqual({ ok: true });
  expect(await bob.run("build", { x: 3, z: 4 })).toMatchObject({ reason: "cell-taken" });
  expect(await bob.run("accrue")).toMatchObject({ reason: "unknown-command" });
  expect([await ann.purse(), await bob.purse()]).toEqual([98, 100]);
});

test("those who are online are paid each minute, and the others when they return", async () => {
  const { t, join } = createWorld();
  const [ann, bob] = [await join("ann"), await join("bob")];
  await ann.run("build", { x: 0, z: 0 });
  await bob.run("build", { x: 1, z: 0 });
  vi.advanceTimersByTime(150_000);
  await ann.stand(0);
  await t.mutation(anyApi.online.scan, {});
  await t.finishAllScheduledFunctions(vi.runAllTimers);
  // The cell and the house cost 22, and two whole minutes earn 10.
  expect([await ann.purse(), await bob.purse()]).toEqual([88, 78]);
  await bob.leave();
  expect(await (await join("bob")).purse()).toBe(88);
});

test("players see those nearby until they leave, and hear everyone", async () => {
  const { join } = createWorld();
  const [ann, bob, cat] = [await join("ann"), await join("bob"), await join("cat")];
  await Promise.all([ann.stand(0), bob.stand(20), cat.stand(40)]);
  expect(await ann.nearby()).toEqual(["ann", "bob"]);
  await bob.leave();
  expect(await ann.nearby()).toEqual(["ann"]);
  await cat.say("Hello");
  expect(await ann.hear()).toMatchObject([{ fromUserId: "cat", body: "Hello" }]);
});

test("each cron names a function that runs", async () => {
  const { t } = createWorld();
  for (const { name } of Object.values(crons.crons)) {
    const [module, key] = name.split(":");
    expect(await t.mutation(anyApi[module][key], {})).toMatchObject({ remaining: false });
  }
});
