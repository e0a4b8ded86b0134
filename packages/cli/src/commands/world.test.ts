import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileWorldPersistence } from "@jgengine/node";
import { sqlWorldPersistence, sqlWorldStore } from "@jgengine/sql";
import { writeFormatRecords } from "../../../../scripts/testing/formatRecords.fixture.js";
import { postgresTest } from "../../../../scripts/testing/postgres.fixture.js";
import { failure, meadowProject, meadowRules, play } from "../testing/hostedMeadow.fixture.js";
import { BIN } from "../testing/runCli.fixture.js";

const ODD = "EU west/\x1b[2J 🙂";

/** A project whose server is running the worlds in `data`. */
async function hosted(serverIds = ["meadow"], files = {}) {
  const project = await meadowProject(files);
  const at = (...path) => join(project.cwd, ...path);
  const persistence = fileWorldPersistence(at("data"));
  const server = await project.serve({ persistence });
  for (const serverId of serverIds) await play(server, { serverId });
  const stateOf = (folder) =>
    [".", ...readdirSync(at(folder))].map((name) => {
      const found = statSync(at(folder, name));
      return [name, found.mtimeMs, found.isFile() && readFileSync(at(folder, name), "hex")];
    });
  return { ...project, server, persistence, at, stateOf, read: (file) => readFileSync(at(file), "utf8") };
}

test("inspect, verify and export read a running server's folder, and change nothing in it", async () => {
  const { cli, json, server, persistence, stateOf, at, read } = await hosted();
  await writeFormatRecords(persistence.records);
  const before = stateOf("data");
  const { worlds } = await json("world", "inspect", "data");
  expect(worlds).toMatchObject([
    { gameId: "meadow", serverId: "meadow", tick: 3, version: 1, players: 1, visitors: 1 },
  ]);
  expect(worlds[0].tables).toContainEqual({ name: "entities", rows: 4, bytes: expect.any(Number) });
  const { stdout } = await cli("world", "inspect", "data/meadow@meadow.jgw");
  expect(stdout).toContain("Entities: 3 sheep, 1 hero");
  expect(stdout + JSON.stringify(worlds)).not.toContain("a secret");
  expect(await cli("world", "verify", "data")).toMatchObject({ code: 0, stdout: expect.stringContaining("is sound") });
  expect(await json("world", "export", "data", "out.json")).toMatchObject({ bytes: read("out.json").length });
  expect([read("out.json").includes("a secret"), statSync(at("out.json")).mode & 0o777]).toEqual([true, 0o600]);
  expect(stateOf("data")).toEqual(before);
  await play(server, { note: "still mine" });
});

test("verify leaves a torn tail alone, and names each damaged world while it goes on to the others", async () => {
  const { cli, server, at, stateOf } = await hosted(["a", "b", "c"]);
  await server.close();
  appendFileSync(at("data/meadow@c.jgw.journal-1"), "torn");
  const bytes = readFileSync(at("data/meadow@a.jgw"));
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(at("data/meadow@a.jgw"), bytes);
  rmSync(at("data/meadow@b.jgw"));
  const before = stateOf("data");
  const { code, stdout, stderr } = await cli("world", "verify", "data", "--json");
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, worlds: [{ ok: false }, { ok: false }, { ok: true }] },
  ]);
  expect(stderr).toMatch(/a\.jgw is damaged in the record at byte \d+.*\n.*b\.jgw is missing/);
  expect(await cli("world", "export", "data", "a.json", "--server-id", "a")).toMatchObject(failure("is damaged"));
  expect([stateOf("data"), existsSync(at("a.json"))]).toEqual([before, false]);
});

test("verify --game rehearses an upgrade", async () => {
  const { cli } = await hosted(undefined, {
    "good.ts": meadowRules("version: 2, migrations: { 2() {} }"),
    "bad.ts": meadowRules('version: 2, migrations: { 2() { throw new Error("no wool"); } }'),
  });
  expect((await cli("world", "verify", "data", "--game", "good.ts")).stdout).toContain("boots in version 2");
  expect(await cli("world", "verify", "data", "--game", "bad.ts")).toMatchObject(
    failure("migration to 2 failed: no wool"),
  );
});

test("a world with any id is chosen by it, and arrives whole in another folder", async () => {
  const { cli, json, cwd, read } = await hosted(["meadow", ODD]);
  expect(await cli("world", "export", "data", "out.json")).toMatchObject(failure("Choose one world"));
  expect(await cli("world", "inspect", "data", "--server-id", "us")).toMatchObject(failure("meadow@meadow.jgw"));
  expect((await json("world", "inspect", "data")).worlds.map(({ serverId }) => serverId)).toEqual([null, "meadow"]);
  const { stdout: input } = await cli("world", "export", "data", "-", "--server-id", ODD);
  execFileSync("node", [BIN, "world", "import", "-", "new/copy", "--game-id", "meadow", "--server-id", ODD], {
    cwd,
    input,
    stdio: "pipe",
  });
  await cli("world", "export", "new/copy", "again.json", "--server-id", ODD);
  expect(`${read("again.json")}\n`).toBe(input);
});

test("nothing is overwritten unasked, and never under a running server", async () => {
  const { cli, server, at, read, stateOf } = await hosted();
  await cli("world", "export", "data", "old.json");
  await play(server, { note: "newer" });
  expect(await cli("world", "export", "data", "old.json")).toMatchObject(failure("old.json exists. Give --overwrite"));
  expect(await cli("world", "export", "data", "data/meadow@meadow.jgw", "--overwrite")).toMatchObject({ code: 1 });

  const restore = (...flags) => cli("world", "import", "old.json", "data", "--game-id", "meadow", ...flags);
  const current = async () => (await cli("world", "export", "data", "-")).stdout;
  expect(await restore("--overwrite")).toMatchObject(failure("in use by another running server"));
  await server.close();
  expect(await restore()).toMatchObject(failure("has a world already. Pass --overwrite"));
  expect(await current()).toContain("newer");
  expect(await restore("--overwrite")).toMatchObject({ code: 0 });
  expect(await current()).toContain("a secret");

  // As Windows PowerShell would save it.
  writeFileSync(at("old.json"), `\ufeff${read("old.json").replace("a secret", "édité")}\r\n`, "utf16le");
  const before = stateOf("data");
  expect(await restore("--overwrite")).toMatchObject(failure("pass --edited"));
  expect(stateOf("data")).toEqual(before);
  await restore("--overwrite", "--edited");
  await cli("world", "export", "data", "old.json", "--overwrite");
  expect(JSON.stringify(JSON.parse(read("old.json")))).toContain("édité");
});

postgresTest("worlds move through Postgres, which is read with no right to write", async ({ url, pool }) => {
  const { cli, json, serve, read } = await hosted();
  const readOnly = `${url}${url.includes("?") ? "&" : "?"}options=-c default_transaction_read_only=on`;
  expect(await cli("world", "inspect", url)).toMatchObject(failure("There is no saved world in the database."));
  expect((await pool.query("SELECT FROM pg_tables WHERE tablename LIKE 'jgengine%'")).rows).toEqual([]);

  await cli("world", "export", "data", "out.json");
  const put = (...flags) =>
    cli("world", "import", "out.json", url, "--game-id", "meadow", "--server-id", ODD, ...flags);
  expect(await put()).toMatchObject({ code: 0 });
  expect(await put()).toMatchObject(failure("Pass --overwrite"));
  expect(JSON.parse((await cli("world", "export", readOnly, "-")).stdout)).toEqual(JSON.parse(read("out.json")));

  const server = await serve({ persistence: sqlWorldPersistence(pool) });
  await play(server, { serverId: ODD });
  expect((await json("world", "inspect", readOnly)).worlds).toMatchObject([{ serverId: ODD, tick: 6 }]);
  expect(await put("--overwrite")).toMatchObject(failure("A host has this world"));
  await play(server, { serverId: ODD });
  await server.close();

  await sqlWorldStore(pool, "lone").save(JSON.parse(read("out.json")).data);
  await pool.query("UPDATE jgengine_worlds SET checksum = checksum + 1 WHERE name LIKE '[%'");
  expect((await json("world", "verify", readOnly)).worlds).toMatchObject([
    { gameId: null, serverId: "lone", ok: true },
    { serverId: ODD, ok: false, error: expect.stringContaining("it is damaged") },
  ]);
});

test.each([
  [["inspect", "missing"], "There is no folder or file missing."],
  [["verify", "."], "There is no saved world in ."],
  [["inspect", "game.ts"], "is not a JGengine checkpoint"],
  [["inspect", "mysql://ann:hunter2@127.0.0.1/game"], "not mysql://"],
  [["import", "none.json", "missing", "--game-id", "a"], "There is no file none.json."],
  [["import", "game.ts", "missing", "--game-id", "a"], "This file cannot be imported"],
  [["import", "game.ts", "missing/a.jgw", "--game-id", "a"], "Import into the folder"],
  [["import", "game.ts", "missing"], "--game-id"],
])("world %j fails, says why, and creates nothing", async (args, cause) => {
  const { cli, cwd } = await meadowProject();
  const result = await cli("world", ...args);
  expect(result).toMatchObject({ code: 1 });
  expect(result.stderr).toContain(cause);
  expect([result.stderr.includes("hunter2"), existsSync(join(cwd, "missing"))]).toEqual([false, false]);
});
