import { expect } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { exportWorld, importWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { fileWorldPersistence } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import { connectWorld } from "@jgengine/ws";
import { freePort } from "../../../../scripts/testing/localServer.js";
import { postgresTest } from "../../../../scripts/testing/postgres.fixture.js";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { game } from "../rules/game.js";
import { names } from "../rules/villagers.js";
import { spawnServer } from "./server.fixture.js";

const OK = { ok: true };
const nameOf = ({ ctx, userId }) => names.read(ctx, userId);

async function hostOn(database, env) {
  const PORT = String(await freePort());
  const PUBLIC_URL = `http://127.0.0.1:${PORT}`;
  const server = await spawnServer({ DATABASE_URL: database.url, PORT, PUBLIC_URL, ...env });
  database.defer(() => server.stop("SIGKILL"));
  expect(server.output.stderr).toBe("");
  return server;
}

async function joinAt(database, servers, token) {
  const url = servers.map(({ port }) => `ws://127.0.0.1:${port}/ws`);
  const joined = await connectWorld({ game, url, token, reconnectDelayMs: 10, maxReconnectDelayMs: 50 });
  expect(joined).toMatchObject(OK);
  database.defer(joined.world.close);
  return joined.world;
}

postgresTest(
  "hosts with one DATABASE_URL share the world and its guests, through a stop and a kill",
  async (database) => {
    const DATA_DIR = tempTree({});
    const hosts = await Promise.all([1, 2, 3].map(() => hostOn(database, { DATA_DIR })));
    const ann = await joinAt(database, hosts);
    expect(await ann.run("rename", { name: "Ann" })).toEqual(OK);

    // The third host signs this guest, and sends them to the first.
    const bob = await joinAt(database, [hosts[2]]);
    expect(names.read(bob.ctx, ann.userId)).toBe("Ann");
    await bob.close();

    expect(await hosts[0].stop("SIGTERM")).toBe(0);
    expect(await ann.run("rename", { name: "Annie" })).toEqual(OK);
    await ann.close();
    await Promise.all(hosts.map((host) => host.stop("SIGKILL")));
    await database.pool.query("UPDATE jgengine_worlds SET lease_until = now()");

    const returned = await joinAt(database, [await hostOn(database, { DATA_DIR })], ann.token);
    expect([returned.userId, nameOf(returned), readdirSync(DATA_DIR)]).toEqual([ann.userId, "Annie", []]);
  },
);

postgresTest("a world moves from a folder to Postgres, and GUEST_SECRET brings its guests along", async (database) => {
  const DATA_DIR = tempTree({});
  const onFiles = await hostOn(database, { DATABASE_URL: "", DATA_DIR });
  const ann = await joinAt(database, [onFiles]);
  await ann.run("rename", { name: "Ann" });
  await ann.close();
  await onFiles.stop("SIGTERM");

  const world = { gameId: game.name, serverId: game.name };
  const files = fileWorldPersistence(DATA_DIR);
  await importWorld(sqlWorldPersistence(database.pool).store(world), await exportWorld(files.store(world)));
  await files.close();
  const GUEST_SECRET = readFileSync(join(DATA_DIR, "guest-secret"), "utf8").trim();
  expect(nameOf(await joinAt(database, [await hostOn(database, { GUEST_SECRET })], ann.token))).toBe("Ann");
});
