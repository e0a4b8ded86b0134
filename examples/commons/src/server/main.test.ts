import { expect, setDefaultTimeout, test } from "bun:test";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectWorld } from "@jgengine/ws";
import { rawSocket } from "../../../../packages/node/src/testing/rawSocket.fixture.js";
import { freePort } from "../../../../scripts/testing/localServer.js";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { game } from "../rules/game.js";
import { spawnServer } from "./server.fixture.js";

setDefaultTimeout(30_000);

const joinWorld = ({ port }, options) => connectWorld({ game, url: `ws://127.0.0.1:${port}/ws`, ...options });

async function failsWith(env, message) {
  const { url, ended, output } = await spawnServer(env);
  expect(url).toBeUndefined();
  expect(await ended).toBe(1);
  expect(output.stderr.trim().split("\n")).toEqual([expect.stringMatching(message)]);
}

test("a bad PORT, a taken port and a locked folder each give one message", async () => {
  const DATA_DIR = tempTree({});
  for (const PORT of ["abc", "70000"]) await failsWith({ DATA_DIR, PORT }, /PORT must be a whole number/);
  const { port } = await spawnServer({ DATA_DIR });
  await failsWith({ DATA_DIR: tempTree({}), PORT: port }, /already in use/);
  await failsWith({ DATA_DIR }, DATA_DIR);
});

test("a database that is not there gives one message, without its password", async () => {
  const DATABASE_URL = `postgres://ann:hunter2@127.0.0.1:${await freePort()}/game`;
  await failsWith({ DATABASE_URL }, /^(?!.*hunter2)Cannot .*ECONNREFUSED/);
});

test("anyone may ask after its health, and the holder of MONITOR_TOKEN for its metrics", async () => {
  const MONITOR_TOKEN = crypto.randomUUID();
  const { url } = await spawnServer({ DATA_DIR: tempTree({}), MONITOR_TOKEN });
  const statusOf = async (path, headers) => (await fetch(new URL(path, url), { headers })).status;
  const open = await Promise.all(["/", "/healthz", "/readyz", "/metrics"].map((path) => statusOf(path)));
  expect(open).toEqual([200, 200, 200, 401]);
  expect(await statusOf("/metrics", { authorization: `Bearer ${MONITOR_TOKEN}` })).toBe(200);
});

test("ALLOWED_ORIGINS admits the pages of other hosts", async () => {
  const ALLOWED_ORIGINS = "https://one.example, https://two.example";
  const { port } = await spawnServer({ DATA_DIR: tempTree({}), ALLOWED_ORIGINS });
  const statusFor = async (origin) => (await rawSocket(port, { path: "/ws", headers: { origin } })).status;
  expect([await statusFor("https://two.example"), await statusFor("https://three.example")]).toEqual([101, 403]);
});

test("only the one world can be joined, and a damaged save stops the server and is left as it is", async () => {
  const DATA_DIR = tempTree({});
  const server = await spawnServer({ DATA_DIR });
  expect(await joinWorld(server, { serverId: "other" })).toMatchObject({ reason: "unknown-game" });
  await (await joinWorld(server)).world.close();
  expect(await server.stop("SIGTERM")).toBe(0);

  const saves = readdirSync(DATA_DIR, { recursive: true })
    .filter((name) => name.includes("commons"))
    .map((name) => join(DATA_DIR, name))
    .filter((path) => statSync(path).isFile());
  expect(saves).not.toEqual([]);
  for (const path of saves) writeFileSync(path, "not a save");
  await failsWith({ DATA_DIR }, /Cannot read the saved world/);
  for (const path of saves) expect(readFileSync(path, "utf8")).toBe("not a save");
});
