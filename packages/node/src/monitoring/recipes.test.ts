import { expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { root } from "../../../../scripts/workspace.js";
import { atEnd } from "../testing/atEnd.fixture.js";
import { connect } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";
import { BEARER, TOKEN } from "./monitored.fixture.js";

const manual = readFileSync(join(root, "docs/monitoring.md"), "utf8");
const PAGE = "Your page goes here.\n";

test.each([
  ["Plain HTTP", ""],
  ["Express", "/ops"],
])("the manual's recipe for %s serves a page, a game and the four paths under Node", async (heading, mount) => {
  const cwd = tempTree({
    "package.json": '{ "type": "module" }',
    "server.js": manual.split(`### ${heading}\n`)[1].split(/```\w*/)[1],
    "game.js": 'import { defineGame } from "@jgengine/core"; export const game = defineGame({ name: "bank" });',
    "public/index.html": PAGE,
  });
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"), "junction");
  const env = { ...process.env, PORT: "0", MONITOR_TOKEN: TOKEN };
  const child = spawn("node", ["server.js"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  atEnd(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await until(() => /port \d+\D/.test(output));
  const [, port] = /port (\d+)/.exec(output);
  const get = (path, headers) => fetch(`http://127.0.0.1:${port}${path}`, { headers });

  const { world } = await connect(port, undefined, { path: "/ws" });
  expect(await (await get("/")).text()).toBe(PAGE);
  const paths = ["/healthz", "/readyz", "/metrics", "/status"];
  const statuses = (headers) => Promise.all(paths.map(async (path) => (await get(mount + path, headers)).status));
  expect(await statuses()).toEqual([200, 200, 401, 401]);
  expect(await statuses(BEARER)).toEqual([200, 200, 200, 200]);
  expect(await (await get(`${mount}/metrics`, BEARER)).text()).toContain("\njgengine_players 1\n");

  await world.close();
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});
