import { describe, expect, test } from "bun:test";
import { createContextSimSnapshot } from "../game/simSnapshot.js";
import { createHostedGameRunner, startRunner } from "../host/hostedGameRunner.js";
import { createHostedWorldSession } from "../host/hostedWorldSession.js";
import { createHeadlessRunner } from "../index.js";
import { checkInputFrame } from "../input/inputFrame.js";
import { play, range } from "./range.fixture.js";
import { recordWorld } from "./recordWorld.js";
import { replayRecording } from "./replayRecording.js";

function record(world, options) {
  const parts = [];
  const write = (line, part) => {
    parts[part - 1] = (parts[part - 1] ?? "") + line;
  };
  const { stop } = recordWorld(world, { write, ...options });
  const finish = () => {
    stop();
    return parts.join("");
  };
  return { parts, finish };
}

const start = (definition = range(), options = {}) => createHostedGameRunner({ definition, seed: "s", ...options });
const replay = (recording, game = range(), options = {}) => replayRecording({ game, recording, ...options });
const matching = (runner) => ({ ok: true, ending: "complete", hash: runner.context().sim.hash(), warnings: [] });

function recorded(ticks, options) {
  const runner = start();
  const { finish } = record(runner, options);
  play(runner, 0, ticks);
  return { runner, text: finish() };
}

describe("a replay", () => {
  test("can stop at a tick, with the world as it was then", async () => {
    const twin = start();
    play(twin, 0, 123);
    const result = await replay(recorded(200).text, range(), { untilTick: 123 });
    expect(result).toMatchObject({ ...matching(twin), ending: "stopped", tick: 123, ticks: 123 });
    expect(result.ctx.scene.entity.list()).toEqual(twin.context().scene.entity.list());
  });

  test.each([
    [{ gravityAt: 77 }, "entities"],
    [{ damage: 1.5 }, "stats"],
    [{ wallKind: "fence" }, "objects"],
    [{ rewindMs: 0 }, "keyed:hits"],
  ])("under the changed rule %j names the first tick that differs, and %s", async (change, table) => {
    const [old, changed] = [start(), start(range(change))];
    let tick = 0;
    while (old.context().sim.hash() === changed.context().sim.hash() && tick < 400) {
      for (const runner of [old, changed]) play(runner, tick, tick + 1);
      tick++;
    }
    const result = await replay(recorded(400).text, range(change));
    expect(result).toMatchObject({ ok: false, reason: "diverged", tick, table });
    expect(result.detail).toContain(`at tick ${tick}`);
  });

  test("compares the hashes of the whole world too", async () => {
    const text = recorded(30, { hashEveryTicks: 10 }).text.replace(/\["hash","./, '["hash","x');
    expect(await replay(text)).toMatchObject({ reason: "diverged", tick: 10, table: null });
  });

  test("finds a difference after the last step", async () => {
    const runner = start();
    const { finish } = record(runner);
    runner.join("ann");
    runner.command("ann", "build");
    expect(await replay(finish(), range({ wallKind: "fence" }))).toMatchObject({ tick: 0, table: "objects" });
  });

  test("minds no write that leaves the world as it was", async () => {
    const game = range();
    game.loop.onTick = ({ scene: { entity }, game: { store } }) => {
      entity.despawn(entity.spawn("ghost", { id: "ghost" }));
      store.set("scratch", 1);
      store.delete("scratch");
    };
    expect(await replay(recorded(100).text, game)).toMatchObject({ ok: true });
  });

  test("reports game code that throws, as the host did", async () => {
    const errors = [];
    const onError = (_error, source) => errors.push(source);
    const runner = start(range(), { onError });
    const { finish } = record(runner);
    runner.join("ann");
    runner.command("ann", "shoot");
    expect(await replay(finish(), range(), { onError })).toMatchObject(matching(runner));
    expect(errors).toEqual(['command "shoot"', 'command "shoot"']);
  });
});

describe("a recording", () => {
  test("may begin at any tick, with input queued and shots about to look into the past", async () => {
    const runner = start(range(), { seed: undefined });
    for (let tick = 0; tick < 600; tick += 15) {
      const { finish } = record(runner);
      play(runner, tick, tick + 15);
      expect(await replay(finish())).toMatchObject({ ...matching(runner), ticks: 15 });
    }
  });

  test("keeps a command's sight, superseding input and releases", async () => {
    const { runner, simulation } = startRunner({ definition: range(), seed: "s" });
    play(runner, 0, 30);
    const { finish } = record(runner);
    runner.join("di");
    for (let yaw = 0; yaw < 6; yaw += 0.5) simulation.command("di", "shoot", { yaw }, { tick: 20.5, from: [0, 0, 1] });
    simulation.input("di", checkInputFrame({ tick: 35, held: ["jump"] }));
    simulation.input("di", checkInputFrame({ held: ["moveForward"] }), true);
    play(runner, 30, 40);
    simulation.release("di");
    play(runner, 40, 50);
    const text = finish();
    expect(await replay(text)).toMatchObject(matching(runner));
    expect(await replay(text, range({ rewindMs: 0 }))).toMatchObject({ reason: "diverged", tick: 31 });
  });

  test("keeps values exactly, in ASCII", async () => {
    const note = JSON.parse('{"__proto__":[-0,5e-324],"z":"\\ud800é\\n\\u2028😀","a":null}');
    const runner = start();
    runner.context().game.store.set("before", note);
    const { finish } = record(runner);
    runner.join("\udc00");
    runner.command("\udc00", "note", note);
    const text = finish();
    const { store } = (await replay(text)).ctx.game;
    expect(text).toMatch(/^[\n -~]+$/);
    for (const key of ["before", "note"]) expect(Object.entries(store.get(key))).toEqual(Object.entries(note));
  });

  test("holds what the host's own code writes, and commands whose input is not plain data", async () => {
    const game = range();
    game.commands.size = { apply: (ctx, map) => ctx.game.store.set("size", map.size) };
    const runner = start(game);
    const ctx = runner.context();
    const { finish } = record(runner);
    play(runner, 0, 20);
    const [past, saved] = [ctx.sim.snapshot(), ctx.snapshot()];
    ctx.game.commands.run("release");
    ctx.game.events.emit("hit", { userId: "ann", distance: 100 });
    ctx.scene.entity.despawn("entity-2");
    ctx.scene.entity.stats.delta("entity-3", "hp", -1);
    ctx.scene.object.remove(ctx.scene.object.list()[0].instanceId);
    expect(runner.command("ann", "size", new Map([[1, 2]])).status).toBe("applied");
    play(runner, 20, 40);
    runner.join("di");
    ctx.hydrate(saved);
    play(runner, 20, 40);
    ctx.sim.restore(past);
    play(runner, 20, 40);
    expect(await replay(finish(), game)).toMatchObject({ ...matching(runner), ticks: 80 });
  });

  test("starts from what a game has registered beside the world", async () => {
    const onInit = (ctx) => {
      let count = 0;
      createContextSimSnapshot(ctx).register({ id: "count", capture: () => count, restore: (n) => (count = n) });
      ctx.sim.addStage({ phase: "afterTick", run: () => ctx.game.store.set("count", ++count) });
    };
    const game = { name: "counter", loop: { onInit } };
    const runner = start(game);
    runner.tick(1);
    const { finish } = record(runner);
    runner.tick(1);
    const text = finish();
    expect(await replay(text, game)).toMatchObject(matching(runner));
    expect((await replay(text, { name: "counter" })).detail).toContain('a part for "count"');
  });

  test("says when a callback was lost at a part's start, and is exact with its parts in a row", async () => {
    const game = range();
    game.commands.fuse = { apply: (ctx) => void ctx.time.after(1, () => ctx.game.store.set("boom", true)) };
    const runner = start(game);
    const { parts, finish } = record(runner, { partBytes: 3000 });
    runner.join("ann");
    runner.command("ann", "fuse");
    play(runner, 0, 60);
    expect(await replay(finish(), game)).toMatchObject({ ...matching(runner), ticks: 60 });
    const alone = await replay(parts.slice(1), game);
    expect(alone).toMatchObject({ reason: "diverged", tick: 20, table: "store" });
    expect(alone.detail).toContain("2 were waiting at the start, and booting the game made 1");
    expect((await replay([parts[0], parts[2]], game)).detail).toContain("Part 3 cannot follow part 1");
  });

  test("ends with its session, and changes nothing in its world", async () => {
    const [session, twin] = [0, 1].map(() => createHostedWorldSession({ definition: range(), seed: "s" }));
    let closes = 0;
    const { parts, finish } = record(session, { close: () => closes++ });
    for (const each of [session, twin]) play(each, 0, 50);
    await session.close();
    expect(await replay(parts)).toMatchObject(matching(twin.runner()));
    finish();
    expect([closes, session.revision()]).toEqual([1, twin.revision()]);
  });

  test("that is stopped during a step ends after it", async () => {
    const runner = start();
    const { parts, finish } = record(runner);
    runner.context().time.after(0.5, finish);
    play(runner, 0, 20);
    expect(await replay(parts)).toMatchObject({ ok: true, ending: "complete", ticks: 10 });
  });

  test("whose sink throws is reported once, and its world goes on", () => {
    const errors = [];
    const runner = start(range(), { onError: (error, source) => errors.push([error.message, source]) });
    let lines = 0;
    const write = () => {
      if (++lines > 20) throw new Error("full");
    };
    recordWorld(runner, { write });
    play(runner, 0, 50);
    expect([errors, lines]).toEqual([[["full", "recording"]], 21]);
    expect(runner.context().sim.hash()).toBe(recorded(50).runner.context().sim.hash());
  });

  test("cannot start twice, inside a step, or on what is not hosted", () => {
    const errors = [];
    const runner = start(range(), { onError: (error) => errors.push(error.message) });
    runner.context().time.after(0, () => record(runner));
    runner.tick(0.05);
    expect(errors).toEqual([expect.stringContaining("cannot start inside a step")]);
    record(runner);
    expect(() => record(runner)).toThrow("being recorded already");
    expect(() => record(createHeadlessRunner({ definition: range() }))).toThrow("takes a hosted runner or session");
  });
});

describe("reading", () => {
  const { runner, text } = recorded(40);
  const lines = text.split("\n");

  test("takes pieces cut anywhere, a byte order mark, CRLF and blank lines", async () => {
    const pieces = `\ufeff${text.replaceAll("\n", "\r\n\r\n").trimEnd()}`.match(/[\s\S]{1,7}/g);
    expect(await replay(pieces)).toMatchObject(matching(runner));
  });

  test("replays a torn recording up to its last whole line", async () => {
    const at = text.indexOf('["step",0.05,31,');
    for (const end of [at, at + 1, at + 25]) {
      expect(await replay(text.slice(0, end))).toMatchObject({ ok: true, ending: "cut-off", tick: 30 });
    }
  });

  test.each([
    ["", "not-a-recording", "empty"],
    ["./recordings/range.jsonl", "not-a-recording", "not its path"],
    [lines.slice(2).join("\n"), "not-a-recording", "first line"],
    [text.slice(0, 300), "damaged-recording", "before the end of its snapshot"],
    [text.replace('"format":1', '"format":2'), "newer-recording", "format 2"],
    [text.replace('"game":"range"', '"game":"golf"'), "wrong-game", '"golf", not of "range"'],
    [text.replace('"version":1', '"version":3'), "wrong-version", "version 3"],
    [text.replace('"duck"', '"goose"'), "damaged-recording", "does not match its hash"],
    [text.replace('"queued"', '"other"'), "damaged-recording", "Line 2"],
    [lines.with(9, lines[9].slice(0, 9)).join("\n"), "damaged-recording", "Line 10"],
    [lines.with(9, '["join",7,true]').join("\n"), "damaged-recording", "Line 10"],
    [lines.toSpliced(1, 1).join("\n"), "damaged-recording", "cannot follow"],
  ])("refuses bad text, case %#", async (bad, reason, detail) => {
    expect(await replay(bad)).toEqual({ ok: false, reason, detail: expect.stringContaining(detail) });
  });

  test("throws on bytes, and names the fix", async () => {
    await expect(replay([Buffer.from(text)])).rejects.toThrow('"utf8"');
  });
});
