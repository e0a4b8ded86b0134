import { expect, onTestFinished, spyOn, test } from "bun:test";
import pino from "pino";
import { jsonLogger } from "../index.js";
import { rawSocket } from "../testing/rawSocket.fixture.js";
import { bankServer, connect } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";
import { monitored, scrape } from "./monitored.fixture.js";

function quiet(method) {
  const spy = spyOn(console, method).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("a server's life is logged in order, with no token", async () => {
  const warn = quiet("warn");
  const { server, port, entries } = await monitored({ persistence: undefined, authenticate: () => "ann" });
  const socket = await rawSocket(port);
  await socket.ask({ t: "hello", token: "secret" });
  await socket.ask({ t: "join", gameId: "bank" });
  socket.tcp.destroy();
  await until(() => entries.at(-1).event === "disconnected");
  await (await connect(port, "ann")).world.close();
  await until(() => server.host.worlds().length === 0);
  await server.drain();
  await server.close();
  const world = { level: "info", gameId: "bank", serverId: "bank" };
  const ann = { ...world, userId: "ann" };
  expect(entries).toEqual([
    { level: "info", event: "server-started" },
    { level: "warn", event: "no-persistence" },
    { ...world, event: "world-loaded", isNew: true },
    { ...ann, event: "joined", role: "player", resumed: false },
    { ...ann, event: "disconnected" },
    { ...ann, event: "joined", role: "player", resumed: true },
    { ...ann, event: "left" },
    { ...world, event: "world-unloaded", reason: "unloaded" },
    { level: "info", event: "server-draining" },
    { level: "info", event: "server-closed" },
  ]);
  expect(warn).not.toHaveBeenCalled();
});

test("a failure that repeats is logged ever more rarely, while onError and the metrics get each", async () => {
  const heard = [];
  const { server, port, entries } = await monitored({ onError: (_error, source) => heard.push(source) });
  const { world } = await connect(port, "ann");
  for (let tries = 0; tries < 9; tries++) await world.run("transfer", null);
  const failures = entries.filter(({ level }) => level === "error");
  expect(failures.map(({ count }) => count)).toEqual([1, 2, 4, 8]);
  expect(failures[0]).toMatchObject({ event: "failure", source: heard[0], err: expect.any(TypeError) });
  expect([heard.length, (await scrape(server)).failures_total]).toEqual([9, 9]);
});

test.each([
  ["jsonLogger", jsonLogger],
  ["pino", (write) => pino({}, { write })],
])("%s writes a player's text and an error as fields of one line each", async (_name, create) => {
  const lines = [];
  const { port } = await monitored({ logger: create((line) => lines.push(line)) });
  const userId = '"}\n{"level":"error"} %s \x1b[2J';
  await (await connect(port, userId)).world.run("transfer", null);
  for (const line of lines) expect(line).toMatch(/^\P{Cc}+\n$/u);
  expect(lines.slice(2).map((line) => JSON.parse(line))).toMatchObject([
    { event: "joined", msg: "A client joined a world.", userId },
    { event: "failure", err: { type: "TypeError", stack: expect.stringContaining("bank.fixture") } },
  ]);
});

test("jsonLogger escapes what JSON does not, and follows causes only so far", () => {
  const lines = [];
  const err = new Error("\x9b\u2028");
  err.cause = err;
  jsonLogger((line) => lines.push(line)).error({ event: "failure", err }, "Failed.");
  expect(lines[0]).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(lines[0])).toMatchObject({ level: "error", err: { cause: { message: err.message } } });
});

test("a logger that throws or rejects stops nothing, and is reported once", async () => {
  const printed = quiet("error");
  const info = () => {
    throw new Error("The pipe is closed.");
  };
  const { port } = await monitored({ logger: { info, warn: info, error: async () => info() } });
  const { world } = await connect(port, "ann");
  expect(await world.run("transfer", null)).toMatchObject({ reason: "command-failed" });
  expect(await world.run("paint", "still here")).toEqual({ ok: true });
  expect(printed).toHaveBeenCalledTimes(1);
});

test("what is no logger is refused", () => {
  expect(() => bankServer({ logger: jsonLogger })).toThrow("logger needs a function info(fields, message)");
  expect(() => jsonLogger(process.stderr)).toThrow("takes a function");
});
