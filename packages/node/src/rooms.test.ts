import { expect, onTestFinished, test } from "bun:test";
import { readdirSync } from "node:fs";
import { defineGame } from "@jgengine/core";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { sqlWorldPersistence } from "@jgengine/sql";
import { createWsBackend } from "@jgengine/ws";
import { sweepEmptyRooms } from "../../../scripts/testing/emptyRooms.fixture.js";
import { freePort } from "../../../scripts/testing/localServer.js";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { createWorldGameServer, fileWorldPersistence } from "./index.js";

const multiplayer = servers({ maxServers: 5, slotsPerServer: 2, adapter: ws({ authority: "server" }) });
const save = { auto: "1s", scope: "player+chunks" };

const KINDS = [
  ["live", { game: defineGame({ name: "den", multiplayer }) }],
  ["command", { runtime: createGameRuntime({ gameId: "den", multiplayer, save, commands: {} }) }],
];

test.each(KINDS)(
  "the next server on a folder lists %s rooms, and finds a private one by its code",
  async (_kind, hosted) => {
    const folder = tempTree({});
    async function serve() {
      const authorize = ({ userId }) => userId !== "eve";
      const server = createWorldGameServer({
        resolveGame: () => hosted,
        persistence: fileWorldPersistence(folder),
        allowAnonymous: true,
        authorize,
        port: 0,
      });
      onTestFinished(server.close);
      await server.start();
      return server;
    }
    const first = await serve();
    await first.host.joinServer({ gameId: "den", userId: "ann", attributes: { label: "Hall" } });
    const made = await first.host.joinServer({ gameId: "den", userId: "bob", attributes: { visibility: "private" } });
    await first.close();

    const second = await serve();
    const [cat, eve] = ["cat", "eve"].map((userId) =>
      createWsBackend({ url: `ws://127.0.0.1:${second.port()}`, userId }),
    );
    for (const backend of [cat, eve]) onTestFinished(backend.close);
    expect(await cat.browse({ gameId: "den" })).toMatchObject([{ label: "Hall", memberCount: 1 }]);
    expect(second.host.worlds()).toEqual([]);
    const request = { gameId: "den", code: made.room.joinCode };
    expect(await eve.joinByCode(request)).toMatchObject({ reason: "unauthorized" });
    expect(await cat.joinByCode(request)).toMatchObject({ serverId: made.serverId, room: { memberCount: 2 } });
    expect(await second.host.joinByCode({ ...request, userId: "dan", code: "NO-SUCH-CODE" })).toBeNull();
    await expect(second.host.joinByCode({ ...request, userId: "dan" })).rejects.toThrow("full");
  },
);

for (const [kind, hosted] of KINDS) {
  postgresTest(`two hosts on one Postgres fill each other's ${kind} rooms`, async (database) => {
    const urls = [];
    for (const _host of [1, 2]) {
      const port = await freePort();
      urls.push(`ws://127.0.0.1:${port}`);
      const persistence = sqlWorldPersistence(database.connect());
      const server = createWorldGameServer({
        resolveGame: () => hosted,
        persistence,
        allowAnonymous: true,
        port,
        publicUrl: urls.at(-1),
      });
      database.defer(server.close);
      await server.start();
    }
    const backends = ["ann", "bob", "cat", "dan"].map((userId, index) =>
      createWsBackend({ url: urls[index % 2], userId }),
    );
    const serverIds = [];
    for (const backend of backends) {
      database.defer(backend.close);
      serverIds.push((await backend.transport.joinServer({ gameId: "den" })).serverId);
    }
    const [first, , second] = serverIds;
    expect(serverIds).toEqual([first, first, second, second]);
    expect(await backends[1].browse({ gameId: "den" })).toMatchObject([{ memberCount: 2 }, { memberCount: 2 }]);
  });
}

test("a deleted room leaves no file in the folder", async () => {
  const folder = tempTree({});
  const worldFiles = () => readdirSync(folder).filter((name) => name.includes(".jgw"));
  await sweepEmptyRooms(fileWorldPersistence(folder), () => expect(worldFiles()).toHaveLength(2));
  expect(worldFiles()).toEqual([]);
});
