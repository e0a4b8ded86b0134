import { expect } from "bun:test";
import { defineGame } from "@jgengine/core";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { createWorldGameServer } from "@jgengine/node";

const multiplayer = servers({ maxServers: 5, slotsPerServer: 2, adapter: ws({ authority: "server" }) });
const save = { auto: "1s", scope: "player+chunks" };
const GAMES = {
  live: { game: defineGame({ name: "live", multiplayer }) },
  rows: { runtime: createGameRuntime({ gameId: "rows", multiplayer, save, commands: {} }) },
};

/** Has a server make, empty and delete a room of each kind. `whileStored` runs before the deletion. */
export async function sweepEmptyRooms(persistence, whileStored) {
  const errors = [];
  const server = createWorldGameServer({
    resolveGame: (gameId) => GAMES[gameId] ?? null,
    ...{ persistence, allowAnonymous: true, port: 0, keepEmptyRoomsMs: 0 },
    onError: (error) => errors.push(error),
  });
  await server.start();
  for (const gameId of Object.keys(GAMES)) {
    await server.host.joinServer({ gameId, userId: "ann", serverId: `${gameId} den` });
    await server.host.leaveServer({ gameId, userId: "ann", serverId: `${gameId} den` });
  }
  await whileStored();
  for (const gameId of Object.keys(GAMES)) {
    while ((await server.host.browseServers({ gameId })).length > 0 && errors.length === 0) await Bun.sleep(2);
  }
  await server.close();
  expect(errors).toEqual([]);
}
