import { expect, test } from "bun:test";
import { createConvexBackend } from "@jgengine/convex";
import { createHarness } from "../../../packages/convex/src/testing/harness.fixture.js";
import { purseOf } from "../src/rules/estate.js";
import { GAME_ID, LEADERBOARD } from "../src/rules/runtime.js";
import { land } from "../src/rules/sites.js";
import * as chat from "./chat.js";
import crons from "./crons.js";
import * as leaderboard from "./leaderboard.js";
import * as runtime from "./runtime.js";

const modules = { runtime, chat, leaderboard };

test("two players contest a cell, rank and chat on Convex, and one who returns finds it all again", async () => {
  const { client, settle } = createHarness(modules);
  async function visit(userId) {
    const backend = createConvexBackend({ client: client(userId), gameId: GAME_ID });
    const { serverId, isNew } = await backend.transport.joinServer({ gameId: GAME_ID });
    const seen = {};
    backend.feeds.subscribePlayer({ serverId }, (view) => Object.assign(seen, { player: view?.playerState }));
    backend.feeds.subscribeChunks({ serverId, chunkKeys: ["0,0"] }, (chunks) => Object.assign(seen, { chunks }));
    backend.chatSyncFor(serverId).subscribe("global", (lines) => Object.assign(seen, { lines }));
    await settle();
    const build = (x, z) =>
      backend.transport.runCommand({ serverId, command: "build", input: { kind: "cottage", x, z } });
    return { backend, serverId, isNew, seen, build };
  }
  const [ann, bob] = [await visit("ann"), await visit("bob")];
  const { serverId } = ann;

  expect(await ann.build(0, 0)).toEqual({ ok: true });
  expect(await bob.build(0, 0)).toMatchObject({ ok: false, reason: "cell-taken" });
  expect(await bob.build(-1, -2)).toEqual({ ok: true });
  await bob.backend.chatSyncFor(serverId).send("global", "<b>Neighbours!</b>");
  // A cottage earns 24, and 8 more near another.
  expect(await ann.backend.leaderboards.getTop({ serverId, ...LEADERBOARD })).toEqual([
    { userId: "bob", value: 32 },
    { userId: "ann", value: 24 },
  ]);

  await ann.backend.transport.leaveServer({ serverId });
  const back = await visit("ann");
  const { player, lines } = back.seen;
  const chunks = { "0,0": back.seen.chunks[0] };
  expect(back.isNew).toBe(false);
  // 120 to start with, less 25 for the cottage and 2 for its cell, and then ten minutes' income.
  expect(purseOf(player, Date.now() + 600_000)).toBeWithin(93 + 240, 93 + 240 + 24);
  expect(land.objectAt({ chunks }, { x: 0, z: 0 })).toMatchObject({
    catalogId: "cottage",
    flags: { builderId: "ann" },
  });
  expect(lines).toMatchObject([{ fromUserId: "bob", body: "<b>Neighbours!</b>" }]);
  for (const { backend } of [ann, bob, back]) backend.close();
  await settle();
});

test("guests are refused until the deployment allows them", async () => {
  const backend = createConvexBackend({ client: createHarness(modules).client(), gameId: GAME_ID, userId: "ann" });
  expect(await backend.transport.joinServer({ gameId: GAME_ID })).toMatchObject({ ok: false, reason: "unauthorized" });
});

test("the crons only sweep, and name functions that are there", () => {
  const names = Object.values(crons.crons).map((job) => job.name);
  expect(names).toEqual(["runtime:flushDirtyServers", "chat:pruneChatMessages"]);
  for (const [module, name] of names.map((path) => path.split(":")))
    expect(modules[module][name].isInternal).toBe(true);
});
