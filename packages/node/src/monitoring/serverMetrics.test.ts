import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { defineCommand, defineGame } from "@jgengine/core";
import { BINARY, rawSocket, TEXT } from "../testing/rawSocket.fixture.js";
import { connect } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";
import { BEARER, monitored, scrape } from "./monitored.fixture.js";
import { COUNTED_REASONS } from "./serverMetrics.js";

const doc = (name) => readFileSync(new URL(`../../../../docs/${name}.md`, import.meta.url), "utf8");
const refused = (series) =>
  Object.fromEntries(
    Object.entries(series).flatMap(([name, n]) =>
      n > 0 && name.startsWith("refusals") ? [[name.split('"')[1], n]] : [],
    ),
  );

function spin(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

test("players, spectators, those who are away, worlds and sockets are counted apart", async () => {
  const { server, port } = await monitored({ spectators: true });
  await connect(port, "ann");
  await connect(port, "bob", { serverId: "other" });
  await connect(port, "cy", { role: "spectator" });
  const gone = await rawSocket(port);
  await gone.ask({ t: "hello", userId: "dee" });
  await gone.ask({ t: "join", gameId: "bank" });
  gone.tcp.destroy();
  await until(() => server.ws.connectionCount() === 3);
  expect(await scrape(server)).toMatchObject({ worlds: 2, connections: 3, players: 2, spectators: 1, away_players: 1 });
});

test("bytes are those that a client sent and was sent, however often they are scraped", async () => {
  const { server, port } = await monitored();
  server.stop();
  const socket = await rawSocket(port);
  const messages = [
    { t: "hello", userId: "änn 🙂" },
    { t: "join", gameId: "bank", frames: true },
  ];
  for (const message of messages) await socket.ask(message);
  await until(() => socket.payloadsOf(BINARY).length > 0);
  await socket.ask({ t: "ping", at: 0 });
  const sent = [...messages, { t: "ping", at: 0 }].map((message) => JSON.stringify({ v: 1, id: 1, ...message }));
  const expected = {
    received_bytes_total: Buffer.byteLength(sent.join("")),
    sent_bytes_total: Buffer.concat([...socket.payloadsOf(TEXT), ...socket.payloadsOf(BINARY)]).length,
  };
  expect(await Promise.all([scrape(server), scrape(server)])).toMatchObject([expected, expected]);
});

test("each step and each write is timed, in seconds", async () => {
  const game = defineGame({ name: "slow", loop: { onTick: () => spin(3) } });
  let writes = 0;
  const store = () => ({ load: async () => null, save: async () => void spin(6, writes++) });
  const { server } = await monitored({ resolveGame: () => ({ game }), persistence: { store } });
  server.stop();
  await server.host.joinServer({ userId: "ann", gameId: "slow" });
  for (let step = 0; step < 4; step++) server.tick(0.05);
  await server.flush();
  await server.flush();
  const series = await scrape(server);
  expect(series).toMatchObject({
    tick_duration_seconds_count: 4,
    'tick_duration_seconds_bucket{le="0.0025"}': 0,
    'tick_duration_seconds_bucket{le="1"}': 4,
    save_duration_seconds_count: writes,
    'save_duration_seconds_bucket{le="0.005"}': 0,
    'save_duration_seconds_bucket{le="2.5"}': writes,
  });
  expect(series.frame_duration_seconds_count).toBeGreaterThanOrEqual(4);
});

test("a stall counts the ticks that it drops, and a second one soon after is not logged again", async () => {
  const { server, entries } = await monitored();
  await server.host.joinServer({ userId: "ann", gameId: "bank" });
  const tick = () => server.host.census().worlds[0].tick;
  for (let stalls = 0; stalls < 2; stalls++) {
    const before = tick();
    spin(250);
    await until(() => tick() > before);
  }
  // Each stall owes 15 steps at 60 Hz, of which 5 are taken.
  expect((await scrape(server)).dropped_ticks_total).toBeGreaterThanOrEqual(20);
  expect(entries.filter(({ level }) => level === "warn")).toMatchObject([{ event: "ticks-dropped", gameId: "bank" }]);
});

test("refusals are counted at the door, at a join, for a command and for a seat", async () => {
  const { server, port } = await monitored({ maxConnections: 3, maxPayloadBytes: 1000 });
  await rawSocket(port, { headers: { origin: "https://elsewhere.example" } });
  const [first, second, third] = [await rawSocket(port), await rawSocket(port), await rawSocket(port)];
  await rawSocket(port);
  for (const socket of [first, second]) {
    await socket.ask({ t: "hello", userId: "ann" });
    await socket.ask({ t: "join", gameId: "chess" });
    await socket.ask({ t: "join", gameId: "bank" });
  }
  await second.ask({ t: "runCommand", serverId: "bank", command: "steal" });
  third.send("x".repeat(2000));
  await third.closed();
  expect(refused(await scrape(server))).toEqual({
    "origin-refused": 1,
    "too-many-connections": 1,
    "unknown-game": 2,
    displaced: 1,
    "unknown-command": 1,
    "payload-too-large": 1,
  });
});

test("no text of a player's makes a series, or reaches the metrics", async () => {
  const commands = { echo: defineCommand({ validate: (_ctx, text) => ({ reason: text }), apply() {} }) };
  const game = defineGame({ name: "bank", commands });
  const { server, port, get } = await monitored({ resolveGame: () => ({ game }) });
  const before = Object.keys(await scrape(server));
  for (let index = 0; index < 20; index++) {
    const text = `mine${index}"} 1\n`;
    const { world } = await connect(port, text, { game, gameId: text, serverId: text });
    expect(await world.run("echo", text)).toMatchObject({ reason: text });
  }
  const after = await scrape(server);
  expect(Object.keys(after)).toEqual(before);
  expect(refused(after)).toEqual({ other: 20 });
  const response = await get("/metrics", BEARER);
  expect(response.headers.get("content-type")).toStartWith("text/plain; version=0.0.4");
  expect(await response.text()).not.toContain("mine");
});

test("the manual lists every metric, and every refusal of a server in it has a series", async () => {
  const { server } = await monitored();
  const served = [...(await server.metrics()).matchAll(/^# TYPE (\S+)/gm)].map(([, name]) => name);
  const listed = [...doc("monitoring").matchAll(/^\| `(jgengine_\w+)/gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual(served.sort());

  const firstCells = doc("hosting")
    .split("## Refusals")[1]
    .match(/^\| `[^|]+/gm);
  const reasons = firstCells.join("").match(/(?<=`)[a-z-]+(?=`)/g);
  const neverSent = ["internal-error", "left", "timed-out", "unreachable"];
  expect(reasons.filter((reason) => !COUNTED_REASONS.has(reason)).sort()).toEqual(neverSent);
});
