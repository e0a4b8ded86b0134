import { expect, test } from "bun:test";
import { createServer } from "node:http";
import { listen } from "../index.js";
import { atEnd } from "../testing/atEnd.fixture.js";
import { serveSignals } from "../testing/peers.fixture.js";
import { CLOSE, rawSocket, TEXT } from "../testing/rawSocket.fixture.js";
import { connect, serve } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";
import { AddressLimits } from "./addressLimits.js";

const HOST = { t: "host", gameId: "g", key: "the secret of the first host" };

/** Opens a socket, sends one message, and waits for the first answer. */
async function visit(signals, message, options) {
  const socket = await rawSocket(signals.port(), options);
  atEnd(() => void socket.tcp.destroy());
  const say = (message) => socket.send(JSON.stringify({ v: 1, ...message }));
  const heard = () => socket.payloadsOf(TEXT).map((payload) => JSON.parse(payload));
  say(message);
  await until(() => heard().length > 0);
  return { ...socket, ...heard()[0], say, heard };
}

test("it shares an HTTP server with a game server, even one that has no path", async () => {
  const server = createServer();
  atEnd(() => void server.close());
  await listen(server, 0, "127.0.0.1");
  await serve({ server });
  const signals = await serveSignals({ server, path: "/signal" });
  expect(await visit(signals, HOST, { path: "/signal" })).toMatchObject({ t: "hosting" });
  expect((await connect(signals.port(), "ann")).ok).toBe(true);
  const headers = { origin: "https://other.example" };
  expect((await rawSocket(signals.port(), { path: "/signal", headers })).status).toBe(403);
});

test("signals pass only between a guest and its host, marked with who really sent them", async () => {
  const signals = await serveSignals();
  const host = await visit(signals, HOST);
  const ann = await visit(signals, { t: "join", gameId: "g", code: host.code });
  const bob = await visit(signals, { t: "join", gameId: "g", code: host.code });
  bob.say({ t: "signal", guest: 1, data: "from bob" });
  await until(() => host.heard().length === 2);
  expect(host.heard()[1]).toEqual({ v: 1, t: "signal", guest: 2, data: "from bob" });
  host.say({ t: "signal", guest: 2, data: "to bob" });
  host.say({ t: "signal", guest: 1, data: "to ann" });
  await until(() => ann.heard().length === 2 && bob.heard().length === 2);
  expect([ann.heard()[1].data, bob.heard()[1].data]).toEqual(["to ann", "to bob"]);
});

test("only the key gets a code back, and rooms are bounded", async () => {
  const signals = await serveSignals({ maxRooms: 2 });
  const first = await visit(signals, HOST);
  const squatter = await visit(signals, { ...HOST, key: "the secret of another", room: first.code, code: first.code });
  expect(squatter.code).not.toBe(first.code);
  expect(await visit(signals, { ...HOST, key: "the secret of a third" })).toMatchObject({ reason: "full" });
  const again = await visit(signals, HOST);
  expect([again.code, await first.closed()]).toEqual([first.code, [1008, "displaced"]]);
  (await visit(signals, { t: "join", gameId: "g", code: first.code })).say({ t: "signal", data: "hello" });
  await until(() => again.heard().length === 2);
  again.tcp.destroy();
  await until(() => signals.roomCount() === 1);
});

test("after ten wrong codes an address is refused even a right one, and others are not", async () => {
  const signals = await serveSignals({ addressOf: ({ headers }) => headers["x-real-ip"] });
  const { code } = await visit(signals, HOST);
  const guess = async (code, address) => {
    const { t, reason } = await visit(signals, { t: "join", gameId: "g", code }, { headers: { "x-real-ip": address } });
    return reason ?? t;
  };
  for (let n = 0; n < 10; n++) expect(await guess(`wrong${n}`, "192.0.2.1")).toBe("no-such-room");
  expect([await guess(code, "192.0.2.1"), await guess(code, "192.0.2.2")]).toEqual(["rate-limited", "found"]);
});

test("a malformed, oversized or endless sender closes only its own socket", async () => {
  const signals = await serveSignals();
  const host = await visit(signals, HOST);
  const join = { t: "join", gameId: "g", code: host.code };
  for (const bad of [
    { t: "signal", data: "x" },
    { ...HOST, key: "short" },
    { ...join, code: 7 },
    { ...join, v: 2 },
  ]) {
    expect(await visit(signals, bad)).toMatchObject({ reason: "malformed-message" });
  }
  const [twice, large, endless] = await Promise.all([0, 1, 2].map(() => visit(signals, join)));
  twice.say(HOST);
  large.say({ t: "signal", data: "x".repeat(9000) });
  for (let n = 0; n < 100; n++) endless.say({ t: "signal", data: "x" });
  expect(await twice.closed()).toEqual([1008, "malformed-message"]);
  expect(await endless.closed()).toEqual([1008, "rate-limited"]);
  await until(() => large.payloadsOf(CLOSE).length > 0 || large.tcp.destroyed);
  await until(() => host.heard().length >= 65);
  expect([host.heard().length, signals.roomCount()]).toEqual([65, 1]);
});

test("an address's sockets, attempts and misses are bounded, an IPv6 network is one address, and time forgives", () => {
  const limits = new AddressLimits();
  const held = Array.from({ length: 64 }, (_, n) => limits.admit(`2001:db8::${n}`, 0));
  expect(limits.admit("2001:0db8:0:0:ffff::1", 0)).toBeUndefined();
  expect(limits.admit("2001:db8:0:1::1", 0)).toBeDefined();
  held[0].sockets = 0;
  for (let n = 64; n < 120; n++) limits.admit("2001:db8::1", 0).sockets--;
  expect(limits.admit("2001:db8::1", 59_999)).toBeUndefined();
  expect(limits.admit("2001:db8::1", 60_000)).toBeDefined();
  for (let n = 0; n < 10; n++) held[0].misses.allow(0);
  expect([held[0].misses.hasRoom(59_999), held[0].misses.hasRoom(60_000)]).toEqual([false, true]);
});
