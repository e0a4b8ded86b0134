import { describe, expect, spyOn, test } from "bun:test";
import { once } from "node:events";
import { createServer } from "node:http";
import { DEFAULT_HEARTBEAT_INTERVAL_MS } from "./index.js";
import { atEnd } from "./testing/atEnd.fixture.js";
import { bank, poster } from "./testing/bank.fixture.js";
import { BINARY, PING, PONG, rawSocket } from "./testing/rawSocket.fixture.js";
import { bankServer, connect, serve } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";
import { useProcesses } from "./testing/useProcesses.fixture.js";

const MIB = 2 ** 20;
const start = useProcesses();
const ping = (pad) => JSON.stringify({ v: 1, t: "ping", id: 0, at: 0, pad });
const pingOfBytes = (bytes) => ping("x".repeat(bytes - ping("").length));

/** Joins a player, and gives a check that they can still play and have never lost their connection. */
async function bystander(port) {
  const { world } = await connect(port, "ann");
  const statuses = [];
  world.onStatus((status) => statuses.push(status));
  return async () => expect([await world.run("paint", "fine"), statuses]).toEqual([{ ok: true }, []]);
}

// Bun puts its own WebSocket server in place of the ws package, so each runtime has to be tried.
describe.each(["node", "bun"])("on %s", (runtime) => {
  const portOf = async (options = {}) => Number(await (await start(runtime, "bankServer", options)).nextLine());

  /** Ann's world, and another player's socket that has stopped reading. */
  async function withStalledReader() {
    const port = await portOf();
    const { world } = await connect(port, "ann");
    const slow = await rawSocket(port);
    await slow.ask({ t: "hello", userId: "slow" });
    await slow.ask({ t: "join", gameId: bank.name, frames: true });
    slow.tcp.pause();
    return { world, slow };
  }

  test("a bad message closes only its socket, with the reason, before or after hello", async () => {
    const port = await portOf({ limits: { message: { count: 50, perMs: 60_000 } } });
    const expectUndisturbed = await bystander(port);
    const faults = [
      [(socket) => socket.send("{"), [1008, "malformed-message"]],
      [(socket) => socket.send("{}", BINARY), [1008, "malformed-message"]],
      [(socket) => socket.send("[".repeat(100_000)), [1008, "too-deep"]],
      [(socket) => Array.from({ length: 51 }, () => socket.send(ping())), [1008, "rate-limited"]],
      [(socket) => socket.send(pingOfBytes(MIB + 1)), [1009, expect.any(String)]],
    ];
    for (const [misbehave, close] of faults) {
      for (const saysHello of [false, true]) {
        const socket = await rawSocket(port);
        if (saysHello) await socket.ask({ t: "hello", userId: "bob" });
        misbehave(socket);
        expect(await socket.closed()).toEqual(close);
      }
    }
    const largest = await rawSocket(port);
    largest.send(pingOfBytes(MIB));
    expect(await largest.ask({ t: "hello", userId: "bob" })).toMatchObject({ ok: true });
    await expectUndisturbed();
  });

  test("a client that stops reading is skipped, and catches up when it reads again", async () => {
    const { world, slow } = await withStalledReader();
    for (let n = 0; n < 40; n++) await world.run("paint", `${n}`.padEnd(800_000, "."));
    await world.run("paint", "the-end");
    slow.tcp.resume();
    await until(() => slow.payloadsOf(BINARY).some((frame) => frame.includes("the-end")));
    // Ann was sent 32 MB. The system's socket buffers hold a few of them, beside the host's own limit.
    expect(Buffer.concat(slow.payloadsOf(BINARY)).length).toBeLessThan(20_000_000);
  });

  test("frames that wait in a socket are not written over by later ones", async () => {
    const { world, slow } = await withStalledReader();
    const paint = (n) => `<${n}>`.repeat(200_000 / 4);
    for (let n = 10; n < 60; n++) await world.run("paint", paint(n));
    slow.tcp.resume();
    await until(() => slow.payloadsOf(BINARY).some((frame) => frame.includes("<59>")));
    const painted = slow.payloadsOf(BINARY).filter((frame) => frame.length > 200_000);
    const numbers = painted.map((frame) => Number(/<(\d\d)>/.exec(frame.toString("latin1"))[1]));
    expect(numbers).toEqual([...new Set(numbers)].sort());
    expect(painted.filter((frame, i) => !frame.includes(paint(numbers[i])))).toHaveLength(0);
  });

  test("a baseline far over the payload limit arrives", async () => {
    const port = await portOf();
    const text = "x".repeat(900_000);
    await (await connect(port, "ann")).world.run("paint", text);
    expect(poster.read((await connect(port, "bob")).world.ctx, "wall")).toBe(text);
  });

  test("a socket that answers no ping is cut, and one that does is kept", async () => {
    const port = await portOf({ heartbeatIntervalMs: 500 });
    const expectUndisturbed = await bystander(port);
    const deaf = await rawSocket(port);
    deaf.send("hi", PING);
    await until(() => deaf.tcp.destroyed);
    expect([deaf.payloadsOf(PING).length, deaf.payloadsOf(PONG).map(String)]).toEqual([1, ["hi"]]);
    await expectUndisturbed();
  });

  test("maxConnections turns one more away, until another has closed", async () => {
    const port = await portOf({ maxConnections: 1 });
    const { world } = await connect(port, "ann");
    expect((await rawSocket(port)).status).toBe(503);
    await world.close();
    while ((await rawSocket(port)).status !== 101);
  });

  test("allowAnonymous refuses a client that came through a proxy", async () => {
    const port = await portOf();
    for (const header of ["forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip", "via"]) {
      const socket = await rawSocket(port, { headers: { [header]: "proxied" } });
      expect(await socket.ask({ t: "hello", userId: "ann" })).toMatchObject({ reason: "unauthorized" });
    }
  });
});

test("a peer that pings and never reads is not owed a pong for each", async () => {
  const socket = await rawSocket(Number(await (await start("node", "bankServer", {})).nextLine()));
  await socket.ask({ t: "hello", userId: "ann" });
  socket.tcp.pause().cork();
  for (let n = 0; n < 160_000; n++) socket.send("x".repeat(125), PING);
  socket.tcp.uncork();
  await until(() => socket.tcp.writableLength === 0);
  socket.tcp.resume();
  await socket.ask({ t: "ping", at: 0 });
  expect(socket.payloadsOf(PONG).length).toBeWithin(1, 140_000);
}, 20_000);

describe("the Origin check", () => {
  const authenticate = ({ userId }) => userId;
  const statusFor = async (options, headers) => (await rawSocket((await serve(options)).port(), { headers })).status;

  test.each([
    ["no page", 101, {}, {}],
    ["a local page", 101, {}, { origin: "http://localhost:5173" }],
    ["a local page through a proxy", 403, {}, { origin: "http://localhost:5173", via: "proxy" }],
    ["another site", 403, { authenticate }, { origin: "https://other.example" }],
    ["a sandboxed page", 403, { authenticate }, { origin: "null" }],
    ["the server's own site", 101, { authenticate }, { origin: "https://game.example", host: "game.example" }],
    ["a site pointed at an anonymous server", 403, {}, { origin: "http://game.example", host: "game.example" }],
    ["a listed site", 101, { allowedOrigins: ["https://Game.example/"] }, { origin: "https://game.example" }],
    ["an unlisted scheme", 403, { allowedOrigins: ["https://game.example"] }, { origin: "http://game.example" }],
    ["any site under *", 101, { allowedOrigins: "*" }, { origin: "https://other.example" }],
    ["a site that a function accepts", 101, { allowedOrigins: () => true }, { origin: "https://other.example" }],
  ])("gives %s a %d", async (_, status, options, headers) => {
    expect(await statusFor(options, headers)).toBe(status);
  });

  test("admits nobody by a function that gives a promise", async () => {
    const errors = [];
    const options = { allowedOrigins: async () => false, onError: (error) => errors.push(error.message) };
    expect(await statusFor(options, { origin: "https://other.example" })).toBe(500);
    expect(errors).toEqual([expect.stringContaining("gave a promise")]);
  });
});

describe("listening", () => {
  async function httpServer() {
    const http = createServer((_, response) => response.end("page"));
    await once(http.listen(0, "127.0.0.1"), "listening");
    atEnd(() => void http.close().closeAllConnections());
    return http;
  }

  test("two servers share an HTTP server by path, refuse other paths, and leave it open", async () => {
    const http = await httpServer();
    const [east, west] = [await serve({ server: http, path: "/east" }), await serve({ server: http, path: "/west" })];
    const port = east.port();
    await connect(port, "ann", { path: "/west?v=1" });
    expect([east.ws.connectionCount(), west.ws.connectionCount()]).toEqual([0, 1]);
    expect((await rawSocket(port, { path: "/north" })).status).toBe(404);
    await Promise.all([east.close(), west.close()]);
    expect([await (await fetch(`http://127.0.0.1:${port}`)).text(), http.listenerCount("upgrade")]).toEqual([
      "page",
      0,
    ]);
  });

  test("another path is left to the HTTP server's own listener", async () => {
    const http = await httpServer();
    const server = await serve({ server: http, path: "/ws" });
    http.on("upgrade", (_, stream) => stream.end("HTTP/1.1 418 Teapot\r\n\r\n"));
    expect((await rawSocket(server.port(), { path: "/other" })).status).toBe(418);
  });

  test("a taken port gives one clear message, and start works once it is free", async () => {
    const first = await serve();
    const port = first.port();
    const second = bankServer({ port });
    await expect(second.start()).rejects.toThrow(
      `Cannot listen on port ${port} of 127.0.0.1: the port is already in use`,
    );
    expect(second.port).toThrow("not listening");
    await first.close();
    await second.start();
    expect(await connect(port, "ann")).toMatchObject({ ok: true });
  });

  test("close tells each socket why, and does not wait for one that never answers", async () => {
    const server = await serve();
    const socket = await rawSocket(server.port());
    await server.close();
    expect([await socket.closed(), server.ws.connectionCount()]).toEqual([[1001, "server-closing"], 0]);
  });
});

test("by default the timer of the heartbeat interval pings a socket, and next cuts it if it has not answered", async () => {
  const timers = spyOn(globalThis, "setInterval");
  atEnd(() => timers.mockRestore());
  const deaf = await rawSocket((await serve()).port());
  const [beat] = timers.mock.calls.find(([, ms]) => ms === DEFAULT_HEARTBEAT_INTERVAL_MS);
  beat();
  await until(() => deaf.payloadsOf(PING).length > 0);
  expect(deaf.tcp.destroyed).toBe(false);
  beat();
  await until(() => deaf.tcp.destroyed);
});
