// Copied into a project that has installed the tarballs, and run there by each Node. Given a URL, it saves to Postgres.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { defineGame, defineStore } from "@jgengine/core";
import { createWorldGameServer, fileWorldPersistence, guestAuth } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import { connectWorld } from "@jgengine/ws";
import pg from "pg";

for (const name of ["@jgengine/core", "@jgengine/node", "@jgengine/sql", "@jgengine/ws"]) {
  const { exports } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  for (const path of Object.keys(exports)) await import(posix.join(name, path));
}

const count = defineStore("count", 0);
const game = defineGame({ name: "smoke", commands: { add: { apply: (ctx) => void count.update(ctx, (n) => n + 1) } } });
const pool = process.argv[2] && new pg.Pool({ connectionString: process.argv[2] });
const data = mkdtempSync("data-");

for (const expected of [1, 2]) {
  const server = createWorldGameServer({
    resolveGame: () => ({ game }),
    persistence: pool ? sqlWorldPersistence(pool) : fileWorldPersistence(data),
    authenticate: guestAuth({ secretFile: `${data}/guest-secret` }),
    port: 0,
  });
  await server.start();
  const joined = await connectWorld({ url: `ws://127.0.0.1:${server.port()}`, game, serverId: data });
  assert.ok(joined.ok, joined.reason);
  assert.deepEqual(await joined.world.run("add"), { ok: true });
  assert.equal(count.read(joined.world.ctx), expected);
  await joined.world.close();
  await server.close();
}
await pool?.end();
console.log(`ok ${process.version}`);
