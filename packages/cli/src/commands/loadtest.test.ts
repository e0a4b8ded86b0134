import { expect, onTestFinished, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { spawnExample } from "../../../../examples/server/src/spawnExample.fixture.js";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { root } from "../../../../scripts/workspace.js";
import { until } from "../../../node/src/testing/until.fixture.js";
import { failure, meadowProject, meadowRules } from "../testing/hostedMeadow.fixture.js";
import { BIN, runCli } from "../testing/runCli.fixture.js";

const urlOf = (server) => `http://127.0.0.1:${server.port()}`;
const playersOf = (server) => server.host.census().worlds[0]?.players ?? 0;

test("guests walk and run a command, their bytes are among the server's, and they leave", async () => {
  const { serve, json } = await meadowProject();
  const server = await serve({ path: "/ws" });
  const report = await json(
    "loadtest",
    urlOf(server),
    ..."--bots 3 --seconds 3 --command note".split(" "),
    "--input",
    '"hi"',
  );
  expect(report).toMatchObject({
    ok: true,
    joined: 3,
    faults: [],
    refusedCommands: [],
    latencyMs: { join: { count: 3 } },
  });
  for (const { p50, p90, p99, max } of Object.values(report.latencyMs)) {
    expect(0 < p50 && p50 <= p90 && p90 <= p99 && p99 <= max).toBe(true);
  }
  const metrics = await server.metrics();
  for (const [ours, theirs] of Object.entries({ received: "sent", sent: "received" })) {
    const served = Number(new RegExp(`^jgengine_${theirs}_bytes_total (\\d+)`, "m").exec(metrics)[1]);
    expect(report.bytes[ours].total).toBeWithin(served / 4, served);
  }
  await until(() => server.host.worlds().length === 0);
});

test.each([
  ["commons", ["--game", "examples/commons/src/rules/game.ts"], []],
  ["arena", ["--game-id", "arena"], ["--first-command", "enter"]],
])("bots walk in %s, from its folder or with %j", async (name, fromElsewhere, flags) => {
  const server = await spawnExample(name, { DATA_DIR: tempTree({}) });
  const test = ["loadtest", server.url, "--bots", "4", "--seconds", "3", ...flags];
  const results = await Promise.all([
    runCli(test, { cwd: join(root, "examples", name) }),
    runCli([...test, ...fromElsewhere], { cwd: root }),
  ]);
  await server.stop("SIGTERM");
  for (const result of results) {
    expect(result).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^4 of 4 bots.*input to motion.*received/s),
    });
  }
});

test("bots that are turned away fail the run, and refused commands are counted", async () => {
  const { serve, cli } = await meadowProject();
  const server = await serve({ allowAnonymous: true, maxConnections: 2 });
  const result = await cli("loadtest", urlOf(server), ..."--bots 3 --seconds 2 --command fly".split(" "));
  expect(result.stdout).toMatch(/^2 of 3 bots.*Commands refused as unknown-command: \d/s);
  expect(result).toMatchObject(failure("1 of the bots failed: unreachable: Unexpected server response: 503"));
});

test("a server with accounts takes a token for each bot", async () => {
  // As Windows PowerShell's `>` writes it.
  const tokens = Buffer.from("\ufeffkey-ann\r\n\r\nkey-bob\r\nkey-bob", "utf16le");
  const { serve, cli } = await meadowProject({ "tokens.txt": tokens });
  const users = [];
  const authenticate = ({ token }) => (token?.startsWith("key-") && users.push(token) ? token : null);
  const test = ["loadtest", urlOf(await serve({ authenticate })), "--seconds", "1"];
  expect(await cli(...test)).toMatchObject(failure("unauthorized\nIf the server takes no guests"));
  expect(await cli(...test, "--tokens", "tokens.txt")).toMatchObject(failure("tokens.txt has 2"));
  expect(await cli(...test, "--tokens", "tokens.txt", "--bots", "2")).toMatchObject({ code: 0 });
  expect(users).toEqual(["key-ann", "key-bob"]);
});

test("a server that goes away fails the run, which still reports", async () => {
  const { serve, cli } = await meadowProject();
  const server = await serve();
  const running = cli("loadtest", urlOf(server), ..."--bots 1 --seconds 3 --json".split(" "));
  await until(() => server.host.census().worlds[0]?.tick > 30);
  await server.close();
  const result = await running;
  expect(JSON.parse(result.stdout)).toMatchObject({ ok: false, disconnections: 1 });
  expect(result).toMatchObject(failure("Connections lost: 1"));
});

test("Ctrl+C takes the bots out and reports", async () => {
  const { serve, cwd } = await meadowProject();
  const server = await serve();
  const child = spawn("node", [BIN, "loadtest", urlOf(server), ..."--bots 2 --seconds 600 --json".split(" ")], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  await until(() => playersOf(server) === 2);
  child.kill("SIGINT");
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  expect([code, JSON.parse(stdout).joined]).toEqual([1, 2]);
  expect(server.host.census().worlds[0]?.away ?? 0).toBe(0);
});

test("a first bot that is not let in ends the run with the cause", async () => {
  const { serve, cli } = await meadowProject({ "next.ts": meadowRules("version: 2") });
  const server = await serve({ path: "/ws" });
  const url = urlOf(server);
  expect(await cli("loadtest", url.replace("http", "ws"))).toMatchObject(
    failure("404\nGive the socket's whole address"),
  );
  expect(await cli("loadtest", url, "--game-id", "chess")).toMatchObject(failure("unknown-game"));
  expect(await cli("loadtest", url, "--game", "next.ts")).toMatchObject(failure("reload-required"));
  expect(await cli("loadtest", url, "--first-command", "fly")).toMatchObject(failure("refused as unknown-command"));
  await server.close();
  expect(await cli("loadtest", url)).toMatchObject(failure("ECONNREFUSED"));
});

test.each([
  [["--bots", "0"], "whole number from 1 to 10000"],
  [["--input", "{"], "It must be JSON"],
  [["--input", "null"], "--input needs --command"],
  [[], "Which game?"],
])("loadtest %j is refused before it connects", async (args, cause) => {
  const { serve } = await meadowProject();
  expect(await runCli(["loadtest", urlOf(await serve()), ...args], { cwd: tempTree({}) })).toMatchObject(
    failure(cause),
  );
});

test("an address needs its scheme", async () => {
  expect(await runCli(["loadtest", "localhost:3000"])).toMatchObject(failure("must be like http://"));
});
