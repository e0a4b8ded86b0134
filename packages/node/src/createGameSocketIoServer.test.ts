import { expect, test } from "bun:test";
import { EventEmitter } from "node:events";
import { createServer } from "node:http";
import { connectWorld, socketIoPipe } from "@jgengine/ws";
import { Server } from "socket.io";
import { io as openSocket } from "socket.io-client";
import { createGameSocketIoServer, DEFAULT_MAX_CONNECTIONS, guestAuth, listen } from "./index.js";
import { atEnd } from "./testing/atEnd.fixture.js";
import { bank, poster } from "./testing/bank.fixture.js";
import { BINARY, rawSocket, TEXT } from "./testing/rawSocket.fixture.js";
import { bankServer } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";

async function serveIo({ namespace = "", ...options } = {}) {
  const http = createServer();
  const io = new Server(http);
  atEnd(() => Promise.all([io.close(), http.closeAllConnections()]));
  const { host } = bankServer();
  const refusals = [];
  const server = createGameSocketIoServer({
    io: namespace ? io.of(namespace) : io,
    host,
    onRefusal: (reason) => refusals.push(reason),
    ...(!options.authenticate && { allowAnonymous: true }),
    ...options,
  });
  await listen(http, 0, "127.0.0.1");
  const { port } = http.address();
  const url = `http://127.0.0.1:${port}${namespace}`;
  async function join(userId, { token, ...socketOptions } = {}) {
    const pipe = socketIoPipe(url, (to, own) => openSocket(to, { ...own, ...socketOptions }));
    const joined = await connectWorld({ pipe, game: bank, userId, token });
    if (joined.ok) atEnd(joined.world.close);
    return joined;
  }
  return { io, server, port, url, join, refusals };
}

/** Opens a long-polling session by hand, says hello, and gives all that comes back. */
async function pollHello(port, headers, query = "") {
  const base = `http://127.0.0.1:${port}/socket.io/?EIO=4&transport=polling${query}`;
  const [, sid] = /sid\\?":\\?"([\w-]+)/.exec(await (await fetch(base, { headers })).text());
  const call = async (packet) => {
    const body = packet && (query ? `d=${encodeURIComponent(packet)}` : packet);
    return (await fetch(`${base}&sid=${sid}`, { method: body ? "POST" : "GET", body })).text();
  };
  await call("40");
  await call();
  await call(`42${JSON.stringify(["jgengine", JSON.stringify({ v: 1, t: "hello", id: 1, userId: "ann" })])}`);
  return call();
}

test("it refuses to start without a way to know its players, or with a limit that socket.io would cut off", () => {
  const { host } = bankServer();
  const io = new Server(createServer(), { maxHttpBufferSize: 10_000 });
  const make = (options) => () => createGameSocketIoServer({ io, host, allowAnonymous: true, ...options });
  expect(make({ allowAnonymous: undefined })).toThrow(/authenticate.*allowAnonymous/);
  expect(make({ maxPayloadBytes: 9000 })).toThrow("need a maxHttpBufferSize of 18512, and io has 10000");
  expect(make({ io: new Server() })).toThrow("attached");
  expect(make({ origins: [] })).toThrow('no option "origins"');
});

test("a guest is issued a token and comes back with it, in a namespace; a forged one is turned away", async () => {
  const { join } = await serveIo({ namespace: "/play", authenticate: guestAuth({ secret: "a secret of the test" }) });
  const { world } = await join("ann");
  expect(world.userId).toStartWith("guest-");
  expect((await join("bob", { token: world.token })).world.userId).toBe(world.userId);
  expect(await join("bob", { token: `${world.userId}.forged` })).toMatchObject({ reason: "unauthorized" });
});

test("an anonymous server does not believe a client behind a proxy", async () => {
  const { join } = await serveIo();
  const extraHeaders = { "x-forwarded-for": "203.0.113.7" };
  expect(await join("ann", { extraHeaders })).toMatchObject({ reason: "unauthorized" });
});

test("only listed and local pages may play, however they poll", async () => {
  const { port, refusals } = await serveIo({ allowedOrigins: ["https://game.example"] });
  expect(await pollHello(port, {})).toContain("ann");
  expect(await pollHello(port, { origin: "https://game.example" })).toContain("ann");
  expect(await pollHello(port, { origin: "https://other.example" })).not.toContain("ann");
  expect(await pollHello(port, { host: "rebound.example" })).not.toContain("ann");
  expect(await pollHello(port, {}, "&j=0")).not.toContain("ann");
  expect(refusals).toEqual(Array(3).fill("origin-refused"));
});

test("the largest message that is allowed gets through socket.io's quoting, and a larger one is refused", async () => {
  const { join } = await serveIo();
  const { world } = await join("ann", { transports: ["polling"] });
  const quotes = '"'.repeat(249_000);
  expect(await world.run("paint", quotes)).toEqual({ ok: true });
  expect(poster.read(world.ctx, "wall")).toBe(quotes);
  expect(await world.run("paint", "x".repeat(500_000))).toMatchObject({ reason: "payload-too-large" });
});

test("sockets that do not play are not counted, and outlast the game", async () => {
  const { io, server, url, join, refusals } = await serveIo({ maxConnections: 1 });
  io.on("connection", (socket) => socket.on("echo", (text, answer) => answer(text)));
  const other = openSocket(url, { forceNew: true });
  atEnd(() => void other.disconnect());
  expect(await other.emitWithAck("echo", "before")).toBe("before");
  expect((await join("ann")).ok).toBe(true);
  expect(await join("bob")).toMatchObject({ reason: "unreachable" });
  expect(refusals).toEqual(["too-many-connections"]);
  server.close();
  await until(() => server.connectionCount() === 0);
  expect(await other.emitWithAck("echo", "after")).toBe("after");
});

test("a client that stops reading is skipped, and catches up when it reads again", async () => {
  const { port, join } = await serveIo();
  const { world } = await join("ann", { transports: ["websocket"] });
  const slow = await rawSocket(port, { path: "/socket.io/?EIO=4&transport=websocket" });
  const answered = (count) => until(() => slow.payloadsOf(TEXT).length >= count);
  const say = (message) => slow.send(`42${JSON.stringify(["jgengine", JSON.stringify({ v: 1, id: 1, ...message })])}`);
  slow.send("40");
  await answered(2);
  say({ t: "hello", userId: "slow" });
  say({ t: "join", gameId: bank.name, frames: true });
  await answered(4);
  slow.tcp.pause();
  for (let n = 0; n < 60; n++) await world.run("paint", `${n}`.padEnd(490_000, "."));
  await world.run("paint", "the-end");
  slow.tcp.resume();
  await until(() => slow.payloadsOf(BINARY).some((frame) => frame.includes("the-end")));
  // Ann was sent 29 MB. The system's socket buffers hold a few of them, beside the host's own limit.
  expect(Buffer.concat(slow.payloadsOf(BINARY)).length).toBeLessThan(20_000_000);
});

test("by default a server takes the usual number of sockets, and not one more", () => {
  // So many real sockets are more than a process may usually open.
  const io = Object.assign(new EventEmitter(), { engine: { opts: {} } });
  const refusals = [];
  const onRefusal = (reason) => refusals.push(reason);
  const server = createGameSocketIoServer({ io, host: bankServer().host, allowAnonymous: true, onRefusal });
  const handshake = { headers: { host: "localhost" }, address: "127.0.0.1", query: {} };
  const conn = { transport: { writable: true }, on() {}, off() {} };
  for (let at = 0; at <= DEFAULT_MAX_CONNECTIONS; at++) {
    const socket = new EventEmitter();
    const on = (event, listener) => socket.on(event, listener);
    io.emit("connection", { handshake, conn, on, emit() {}, disconnect() {} });
    socket.emit("jgengine", '{"v":1,"t":"ping","id":1,"at":0}');
  }
  expect([server.connectionCount(), refusals]).toEqual([DEFAULT_MAX_CONNECTIONS, ["too-many-connections"]]);
  server.close();
});
