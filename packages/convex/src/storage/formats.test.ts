import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { defineGame } from "@jgengine/core";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { addToLeaderboard, updatePlayer } from "@jgengine/core/runtime/snapshot";
import { anyApi } from "convex/server";
import { hostOnConvex } from "../hosted/hosted.fixture.js";
import { createConvexSaveBackend } from "../saves/createConvexSaveBackend.js";
import * as server from "../server.js";
import { unpackValue } from "./packValue.js";

const ODD = "é😀\0\ud800";
const VALUES = { z: -0, a: [0.1 + 0.2, null, ODD] };
const serverId = "room";

// The games that wrote the sample.
const live = defineGame({
  name: "formats",
  simulation: { hz: 10 },
  commands: {
    earn: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "gold", 7) },
    ring: { serverOnly: true, apply: (ctx, bell) => void ctx.game.store.set("rang", bell) },
  },
});
const earn = (snapshot, _input, userId) =>
  addToLeaderboard(
    updatePlayer(snapshot, userId, (row) => ({ ...row, economy: { gold: (row.economy.gold ?? 0) + 7 } })),
    { userId, stat: "earned", scope: "global", by: 7 },
  );
const runtime = createGameRuntime({
  gameId: "formats",
  version: 2,
  migrations: { 2: { player: () => null } },
  save: { auto: "1s" },
  commands: { earn: { apply: earn } },
});

/** Deploys both games on the documents of a sample, each of which first goes through `edit`. */
async function restore(name, edit = (text) => text) {
  const { helpers, ...functions } = server.createGameServerFunctions({
    runtimes: [runtime],
    allowedFeedActions: ["news"],
  });
  const host = hostOnConvex(
    live,
    {},
    {
      runtime: functions,
      chat: server.createChatFunctions(),
      leaderboard: server.createLeaderboardFunctions(),
      presence: server.createPresenceFunctions(),
      saves: server.createSaveFunctions(),
    },
  );
  // A line is a table, an id and a document. It names only the ids of earlier lines.
  const lines = readFileSync(new URL(`formats/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const ids = new Map();
  await host.t.run(async (ctx) => {
    for (const line of lines) {
      const [table, id, doc] = JSON.parse(edit(line).replace(/#\d+/g, (id) => ids.get(id) ?? id));
      ids.set(id, await ctx.db.insert(table, doc));
    }
  });
  const client = host.client("ann");
  const ask = async (query, args) => unpackValue(await client.query(query, { serverId, packed: true, ...args }));
  return { ...host, client, ask, saves: createConvexSaveBackend({ client }) };
}

test.each([
  ["as it is", undefined],
  ["without its marks", (line) => line.replace('"format":1,"json"', '"json"')],
])("a deployment of format 1 opens %s, and plays on", async (_how, edit) => {
  const { client, ask, saves, player, pass, inspect, errors } = await restore("tables-1.jsonl", edit);
  const { runtime, chat, leaderboard, presence } = anyApi;
  for (const opId of ["page:1", "page:2"]) {
    expect(await client.mutation(runtime.runCommand, { serverId, command: "earn", opId })).toEqual({ ok: true });
  }
  expect((await ask(runtime.getPlayerProfile)).playerState.economy).toEqual({ gold: 14 });
  expect((await ask(runtime.getServer)).serverState.session).toStrictEqual(VALUES);
  expect(await ask(runtime.getChunks, { chunkKeys: ["0,0"] })).toMatchObject([{ flags: VALUES }]);
  expect((await ask(runtime.getFeed, { action: "news" })).entries).toEqual(["opened"]);
  const joined = await client.mutation(runtime.joinServer, { gameId: "formats", joinCode: "k7 q2m-xw9" });
  expect(joined).toMatchObject({ serverId, isNew: false, room: { mode: "duel", memberCount: 1 } });
  const top = await client.query(leaderboard.getTop, { gameId: "formats", stat: "earned", scope: "global" });
  expect(top).toEqual([{ userId: "ann", value: 14 }]);
  expect(await client.query(chat.messages, { serverId, channelId: "trade" })).toMatchObject([{ body: "Hello" }]);
  expect(await client.query(presence.list, { serverId })).toMatchObject([{ position: { x: 1, y: 2, z: 3 } }]);
  expect(await saves.read(ODD)).toBe(ODD);

  const ann = player("ann");
  await pass(2000);
  for (const seq of [1, 2]) expect(await ann.run("earn", undefined, seq)).toEqual({ ok: true });
  await inspect(({ scene, game }) => {
    expect(scene.entity.get("wolf")).toMatchObject({ position: [100.5, 2, -300.25], meta: VALUES });
    expect([game.economy.balance("ann", "gold"), game.store.get("rang")]).toEqual([14, "noon"]);
    expect(game.players.input("ann").held).toEqual(["jump"]);
  });
  expect(errors).toEqual([]);
});

test("values of a later format are neither read, replaced nor deleted", async () => {
  const { ask, saves, player, dump, errors } = await restore("tables-1.jsonl", (line) =>
    line.replace('"format":1,"json"', '"format":2,"json"'),
  );
  const before = await dump();
  const cause = "has format 2, and this release reads up to 1";
  await expect(ask(anyApi.runtime.getServer)).rejects.toThrow(cause);
  for (const call of ["read", "write", "remove"]) await expect(saves[call](ODD, "new")).rejects.toThrow(cause);
  expect((await player("ann").run("earn")).reason).toBe("world-unavailable");
  expect(errors).toEqual([expect.stringContaining(cause)]);
  expect(await dump()).toEqual(before);
});
