import { expect, test } from "bun:test";
import { createServer } from "node:http";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { createGameHost, createWsBackend } from "@jgengine/ws";
import { createGameWsServer, createWorldGameServer, listen, memoryPersistence } from "./index.js";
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
