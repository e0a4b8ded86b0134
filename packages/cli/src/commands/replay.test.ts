import { expect, test } from "bun:test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { failure, meadowProject, meadowRules, play } from "../testing/hostedMeadow.fixture.js";

/** A project with a recording of 30 ticks, in which a note is written before the 1st and the 11th. */
async function recorded(files, note = "second") {
  const project = await meadowProject(files);
  const folder = join(project.cwd, "recordings");
  const server = await project.serve({ recordTo: { folder, maxBytes: 2e6 }, onError() {} });
  await play(server, { note: "first", steps: 10 });
  await play(server, { note, steps: 20 });
  await server.close();
  const parts = readdirSync(folder).map((name) => join(folder, name));
  return { ...project, parts: parts.sort(), file: parts[0] };
}

test("a recording agrees with its game, to its end or to a tick, whose state can be printed", async () => {
  const { cli, json, file } = await recorded();
  const whole = await json("replay", file);
  expect(whole).toEqual({
    ok: true,
    ending: "complete",
    tick: 30,
    ticks: 30,
    hash: whole.hash,
    warnings: [],
    failures: [],
  });
  expect(await cli("replay", file)).toMatchObject({
    code: 0,
    stdout: `30 ticks agree, up to tick 30.\nHash: ${whole.hash}\n`,
  });
  const early = JSON.parse((await cli("replay", file, "--until", "5", "--state")).stdout);
  expect(early).toMatchObject({ ending: "stopped", tick: 5 });
  expect(early.state.tables["keyed:notes"].rows).toEqual([["ann", "first"]]);
});

test("changed rules fail at the first tick and table that differ", async () => {
  const apply = '(ctx, text) => notes.write(ctx, ctx.player.userId, text.replace("second", "2nd"))';
  const { cli, file } = await recorded({ "changed.ts": meadowRules(`commands: { note: { apply: ${apply} } }`) });
  const result = await cli("replay", file, "--game", "changed.ts", "--json");
  expect(JSON.parse(result.stdout)).toMatchObject({ reason: "diverged", tick: 11, tables: ["keyed:notes"] });
  expect(result).toMatchObject(failure("at tick 11"));
});

test("a failure that the host had is named, and is no difference", async () => {
  const { cli, file } = await recorded({}, 7);
  expect(await cli("replay", file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('failed in command "note"'),
  });
});

test("parts are put in order, and a recording that is cut off is replayed as far as it goes", async () => {
  const { json, parts } = await recorded({}, "x".repeat(130_000));
  expect(parts.length).toBeGreaterThan(1);
  expect(await json("replay", ...parts.toReversed())).toMatchObject({ ending: "complete", ticks: 30 });
  writeFileSync(parts.at(-1), readFileSync(parts.at(-1)).subarray(0, -5));
  expect(await json("replay", ...parts)).toMatchObject({ ok: true, ending: "cut-off" });
});

test("what cannot be replayed says why", async () => {
  const { cli, file } = await recorded({ "other.ts": meadowRules('name: "other"') });
  expect(await cli("replay", "none.jsonl")).toMatchObject(failure("There is no file none.jsonl."));
  expect(await cli("replay", "recordings")).toMatchObject(failure("is a folder"));
  expect(await cli("replay", "game.ts")).toMatchObject(failure('does not start with ["jgengine-recording".\n'));
  expect(await cli("replay", file, "--game", "other.ts")).toMatchObject(failure("wrong-game"));
  expect(await cli("replay", file, "--until", "1e3")).toMatchObject(failure("whole number from 0"));
});
