import { expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { updatePlayer } from "@jgengine/core/runtime/snapshot";
import { createGameHost, createWsBackend } from "@jgengine/ws";
import { createGameWsServer, createWorldGameServer, filePersistence, listen, memoryPersistence } from "./index.js";
import { atEnd } from "./testing/atEnd.fixture.js";
import { until } from "./testing/until.fixture.js";

test("createGameWsServer serves without a call of start, and says if it cannot", async () => {
  const host = createGameHost({ persistence: memoryPersistence() });
  const http = createServer();
  const server = createGameWsServer({ host, server: http, allowAnonymous: true, graceMs: 0 });
  await listen(http, 0, "127.0.0.1");
  atEnd(() =>
    server
      .close()
      .then(host.close)
      .then(() => void http.close()),
  );
  const backend = createWsBackend({ url: `ws://127.0.0.1:${server.port()}`, userId: "ann" });
  expect((await backend.transport.joinServer({ gameId: "any" })).ok).toBe(true);
  backend.close();
  await until(() => host.worlds().length === 0);

  const codes = [];
  createGameWsServer({ host, port: server.port(), allowAnonymous: true, onError: ({ code }) => codes.push(code) });
  await until(() => codes.length > 0);
  expect(codes).toEqual(["EADDRINUSE"]);
});

test("nobody can take the id of a game's common world in the name of another game", async () => {
  const runtime = createGameRuntime({ gameId: "quarry", topology: "shared", save: "none", commands: {} });
  const { host, close } = createWorldGameServer({ resolveGame: () => ({ runtime }), allowAnonymous: true, port: 0 });
  atEnd(close);
  expect((await host.join({ userId: "bob", gameId: "junk", serverId: "quarry" })).reason).toBe("id-taken");
  expect((await host.joinServer({ userId: "ann", gameId: "quarry" })).serverId).toBe("quarry");
  expect((await host.joinServer({ userId: "cy", gameId: "quarry", serverId: "den" })).serverId).toBe("den");
});

const counter = createGameRuntime({
  gameId: "counter",
  save: { auto: "5s", scope: "player" },
  commands: {
    add: { apply: (s, _, id) => updatePlayer(s, id, (row) => ({ ...row, economy: { n: (row.economy.n ?? 0) + 1 } })) },
  },
});
const ann = { userId: "ann", serverId: "den" };

function hostOn(persistence) {
  const host = createGameHost({ persistence, runtimes: [counter] });
  atEnd(host.close);
  return host;
}

async function add(host) {
  await host.joinServer({ ...ann, gameId: "counter" });
  await host.runCommand({ ...ann, command: "add" });
  return (await host.getPlayerView(ann)).playerState.economy.n;
}

test("a host that has stopped leaves its folder to the next, and can take it back", async () => {
  const folder = mkdtempSync(join(tmpdir(), "jg-stop-"));
  const hosts = [0, 1].map(() => createGameHost({ persistence: filePersistence(folder), runtimes: [counter] }));
  atEnd(() => rmSync(folder, { recursive: true }));
  for (const [turn, host] of [...hosts, ...hosts].entries()) {
    expect(await add(host)).toBe(turn + 1);
    await host.stop();
  }
});

test("a world passes between hosts of one persistence, unless a client is connected to it", async () => {
  const persistence = memoryPersistence();
  const [first, second] = [hostOn(persistence), hostOn(persistence)];
  expect([await add(first), await add(second), await add(first)]).toEqual([1, 2, 3]);
  await first.join({ ...ann, gameId: "counter", onEvict() {} });
  expect((await second.join({ ...ann, gameId: "counter" })).reason).toBe("id-taken");
});
