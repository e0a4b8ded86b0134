import { expect, test } from "bun:test";
import { createReadStream, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineGame } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { replayRecording } from "@jgengine/core/runtime/replay";
import { range } from "../../../core/src/replay/range.fixture.js";
import { fileWorldPersistence } from "../index.js";
import { folder } from "../testing/atEnd.fixture.js";
import { bank } from "../testing/bank.fixture.js";
import { bankServer, connect, serve } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";
import { useProcesses } from "../testing/useProcesses.fixture.js";

const game = defineGame(range());
const startProcess = useProcesses();
const filesIn = (dir) =>
  readdirSync(dir)
    .sort()
    .map((name) => join(dir, name));
const replayFile = (path, rules = game) => replayRecording({ game: rules, recording: createReadStream(path, "utf8") });

async function serveRange(options) {
  const server = await serve({ resolveGame: () => ({ game }), ...options });
  server.stop();
  return server;
}

function step(server, ticks) {
  for (let i = 0; i < ticks; i++) server.tick(0.05);
}

test("each boot of a served world replays to what was saved, and a changed rule is found at its tick", async () => {
  const [recordTo, saves] = [join(folder(), "new/recordings"), folder()];
  const savedHashes = [];
  for (let boot = 0; boot < 2; boot++) {
    const server = await serveRange({ recordTo, persistence: fileWorldPersistence(saves) });
    const { world: ann } = await connect(server.port(), "ann", { game });
    const { world: bo } = await connect(server.port(), "b\ud800o", { game });
    for (let round = 0; round < 10; round++) {
      ann.setInput({ held: round % 2 ? ["moveForward", "shoot"] : ["jump"], look: { yaw: round, pitch: 0 } });
      expect(await bo.run("shoot", { yaw: round })).toEqual({ ok: true });
      expect(await ann.run("note", ["\udfff", round])).toEqual({ ok: true });
      step(server, 7);
      if (round === 3) await bo.run("build");
    }
    await Promise.all([bo.close(), server.close()]);
    await ann.close();

    const persistence = fileWorldPersistence(saves);
    const store = persistence.store({ gameId: "range", serverId: "range" });
    savedHashes.push((await createHostedWorldSessionAsync({ definition: game, store })).runner().context().sim.hash());
    await persistence.close();
  }

  const files = filesIn(recordTo);
  expect(await Promise.all(files.map((path) => replayFile(path)))).toMatchObject(
    savedHashes.map((hash, boot) => ({ ok: true, ending: "complete", ticks: 70, tick: 70 + 70 * boot, hash })),
  );
  expect([recordTo, ...files].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600, 0o600]);
  // The wall went up after four rounds of seven ticks, so tick 29 is the first to end with it.
  expect(await replayFile(files[0], range({ wallKind: "fence" }))).toMatchObject({ tick: 29, tables: ["objects"] });
}, 30_000);

test("a server that is killed leaves a recording that replays up to there", async () => {
  const recordTo = folder();
  const child = await startProcess("node", "bankServer", { recordTo });
  await connect(Number(await child.nextLine()), "ann");
  await until(() => filesIn(recordTo).some((path) => readFileSync(path, "utf8").split('["step"').length > 6));
  await child.close();
  const result = await replayFile(filesIn(recordTo)[0], bank);
  expect(result).toMatchObject({ ok: true, ending: "cut-off" });
  expect(result.ticks).toBeGreaterThanOrEqual(5);
  expect(result.ctx.game.players.ids()).toEqual(["ann"]);
}, 30_000);

test("a folder keeps within maxBytes across servers, spares other files, and each part replays alone", async () => {
  const dir = folder();
  writeFileSync(join(dir, "a-keeper.jsonl"), "mine");
  for (const serverId of ["../first", "second"]) {
    const server = await serveRange({ recordTo: { folder: dir, maxBytes: 250_000 } });
    const { world } = await connect(server.port(), "ann", { game, serverId });
    step(server, 3000);
    await server.close();
    await world.close();
  }
  const [keeper, ...parts] = filesIn(dir);
  expect(readFileSync(keeper, "utf8")).toBe("mine");
  expect(parts.filter((path) => !path.includes("range@second."))).toEqual([]);
  const bytes = parts.reduce((sum, path) => sum + statSync(path).size, 0);
  expect(bytes).toBeWithin(150_000, 250_001);
  for (const path of parts) expect(await replayFile(path)).toMatchObject({ ok: true, ending: "complete" });
  expect((await replayFile(parts.at(-1))).tick).toBe(3000);
}, 30_000);

test("a recording that cannot be written is reported once, and its world goes on", async () => {
  const dir = join(folder(), "recordings");
  const errors = [];
  const server = await serveRange({ recordTo: dir, onError: (error, source) => errors.push([error.message, source]) });
  rmSync(dir, { recursive: true });
  const { world } = await connect(server.port(), "ann", { game });
  await until(() => errors.length > 0);
  step(server, 50);
  expect(await world.run("build")).toEqual({ ok: true });
  await server.close();
  expect(errors).toEqual([[expect.stringMatching(/ends here.*ENOENT/), expect.stringContaining("recording in")]]);
});

test("a recording is given up once the disk is 64 MB behind", async () => {
  const errors = [];
  const worlds = [];
  const noisy = defineGame({ name: "noisy", loop: { onInit: (ctx) => void worlds.push(ctx) } });
  const onError = (error) => errors.push(error.message);
  const server = await serveRange({ resolveGame: () => ({ game: noisy }), recordTo: folder(), onError });
  await connect(server.port(), "ann", { game: noisy });
  for (let i = 0; i < 70; i++) worlds[0].game.store.set("large", String(i % 10).repeat(1_000_000));
  await server.close();
  expect(errors).toEqual([expect.stringContaining("The disk does not keep up")]);
}, 30_000);

test("a recordTo that cannot work is refused before the server listens", async () => {
  const file = join(folder(), "file");
  writeFileSync(file, "");
  await expect(bankServer({ recordTo: file }).start()).rejects.toThrow(`Cannot keep recordings in ${file}`);
  expect(() => bankServer({ recordTo: "" })).toThrow("recordTo needs a path");
  expect(() => bankServer({ recordTo: { folder: file, maxByte: 1 } })).toThrow('The nearest is "maxBytes"');
  expect(() => bankServer({ recordTo: { folder: file, maxBytes: 1 } })).toThrow("recordTo.maxBytes");
});
