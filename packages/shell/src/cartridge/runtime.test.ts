import { expect, test } from "bun:test";
import { createHeadlessRunner, defineGame, heightfield } from "@jgengine/core";
import { gamePhase } from "@jgengine/core/gameplay";
import { createCartridge } from "./runtime.js";
import { BOLT, drafting, play, QUIET, rats } from "./spec.fixture.js";
import { HIT_EFFECT, WASD_KEYBINDS, XP_GEM_BASE_TYPE } from "./spec.js";

const busy = { spawning: rats(6, 3), weapons: { bolt: { ...BOLT, cooldownMs: 300 } } };

test("a gated run waits, counts down and is won by its own clock", () => {
  const { ctx, cart, run, tick } = play({
    flow: { start: "gate", countdownSeconds: 2 },
    rules: { win: { kind: "survive", seconds: 3 } },
  });
  const after = (seconds) => {
    tick(seconds);
    return [run.phase, gamePhase(ctx)];
  };
  expect(after(5)).toEqual(["start", "menu"]);
  expect([cart.begin(ctx), cart.begin(ctx)]).toEqual([null, { reason: "already-begun" }]);
  expect([after(1.9), after(0.1), after(2.9), after(0.1)]).toEqual([
    ["countdown", "paused"],
    ["playing", "playing"],
    ["playing", "playing"],
    ["won", "ended"],
  ]);
  tick(1);
  expect(run.playingSeconds).toBeCloseTo(3);
  expect(ctx.game.commands.run("restart", {}).status).toBe("unknown-command");
});

test("enemies spawn on a ring and chase over the ground", () => {
  const { tick, all } = play({
    spawning: rats(1),
    world: heightfield({ bounds: { w: 60, d: 60 }, heightAt: (x) => x / 10 }),
  });
  tick(1);
  const [x, y, z] = all("rat")[0].position;
  expect(Math.hypot(x, z)).toBeCloseTo(10, 1);
  expect(y).toBeCloseTo(x / 10);
});

test("contact hurts at its interval, until the run is lost", () => {
  const { put, tick, health, run } = play();
  put("post", 0.9, 0);
  put("post", 0, 1.2);
  tick(2.5);
  expect([health(), run.outcome]).toEqual([70, null]);
  tick(7);
  expect([health(), run.outcome]).toEqual([0, "lost"]);
});

test("a kill leaves a gem of its rarity, which the magnet draws only from nearby", () => {
  const { put, tick, entity, all, run } = play();
  for (const id of [put("post", 5, 0), put("rat", 2.5, 0)]) entity.stats.delta(id, "health", -1000);
  tick(0.1);
  expect(all(XP_GEM_BASE_TYPE).map(({ meta }) => meta)).toEqual([
    { xp: 10, rarity: "epic" },
    { xp: 1, rarity: "common" },
  ]);
  tick(1);
  expect([run.kills, run.xp, all(XP_GEM_BASE_TYPE).map(({ position }) => position)]).toEqual([2, 1, [[5, 0, 0]]]);
});

test("a game's own rule hurts the player and kills an enemy with the hit effect", () => {
  const { put, tick, entity, run } = play();
  const health = () => entity.stats.get(run.playerId, "health").current;
  const [rat, before] = [put("rat", 20, 0), health()];
  entity.effect({ from: rat, to: run.playerId, effect: HIT_EFFECT, amount: 7 });
  entity.effect({ from: run.playerId, to: rat, effect: HIT_EFFECT, amount: 1000 });
  tick(0.1);
  expect([before - health(), run.kills]).toEqual([7, 1]);
});

test("gems are bounded, and lose no experience", () => {
  const { put, tick, entity, all } = play();
  for (let i = 0; i < 305; i++) entity.stats.delta(put("rat", 10 + i, 0), "health", -10);
  tick(0.1);
  expect([all(XP_GEM_BASE_TYPE).length, all(XP_GEM_BASE_TYPE).reduce((sum, { meta }) => sum + meta.xp, 0)]).toEqual([
    300, 305,
  ]);
});

test("a draft stops the run until each level's pick is made", () => {
  const { ctx, cart, put, run, entity } = play({
    progression: drafting({ effect: { kind: "statBonus", stat: "armor", amount: 1 } }),
  });
  put(XP_GEM_BASE_TYPE, 0, 0, { xp: 20 });
  const rat = put("rat", 9, 0);
  for (let i = 0; i < 5; i++) ctx.sim.advance(0.1);
  expect([run.playingSeconds, entity.get(rat).position[0], entity.get("player").movement.frozen]).toEqual([
    0.1,
    expect.closeTo(8.8),
    true,
  ]);
  expect(cart.chooseUpgrade(ctx, "other")).toEqual({ reason: "not-offered" });
  expect(ctx.game.commands.run("chooseUpgrade", null).reason).toBe("not-offered");
  expect([cart.chooseUpgrade(ctx, "u0"), run.isRunning, cart.chooseUpgrade(ctx, "u0"), run.isRunning]).toEqual([
    null,
    false,
    null,
    true,
  ]);
  expect(entity.stats.get("player", "armor").current).toBe(2);
});

test("each kind of upgrade has its effect, and a restart takes them all back", () => {
  const seen = [];
  const effects = [
    { kind: "weaponLevel", weapon: "bolt" },
    { kind: "statBonus", stat: "health", amount: 20 },
    { kind: "fieldMultiply", field: "speedMultiplier", factor: 2 },
    { kind: "fieldAdd", field: "speedMultiplier", amount: 0.5 },
    { kind: "custom", apply: (_ctx, _run, stacks) => seen.push(stacks) },
  ];
  const { ctx, put, tick, run, entity, health } = play({
    flow: { restart: true, onReset: () => seen.push("reset") },
    weapons: { bolt: { ...BOLT, startLevel: 0 } },
    progression: { ...drafting(...effects.map((effect) => ({ effect, maxStacks: 2 }))), maxLevel: 20 },
  });
  const state = () => [run.level, run.weaponLevel("bolt"), health(), entity.get("player").movement.walkSpeed];
  put(XP_GEM_BASE_TYPE, 0, 0, { xp: 120 });
  put("post", 5, 0);
  tick(0.1);
  expect([run.bolts, state(), run.isRunning]).toEqual([[], [13, 2, 140, 40], true]);
  ctx.game.commands.run("restart", {});
  expect([state(), entity.ids(), run.playingSeconds, run.phase]).toEqual([[1, 0, 100, 5], ["player"], 0, "playing"]);
  expect(seen).toEqual(["reset", 1, 2, "reset"]);
});

test("an upgrade that throws is rolled back, and stays on offer", () => {
  const apply = () => {
    throw new Error("broken card");
  };
  const { put, tick, run } = play({ progression: drafting({ effect: { kind: "custom", apply } }) });
  put(XP_GEM_BASE_TYPE, 0, 0, { xp: 10 });
  expect(() => tick(0.1)).toThrow("broken card");
  expect([run.stacks("u0"), run.offers.length]).toEqual([0, 1]);
});

test.each([
  ["win", "won"],
  ["lose", "lost"],
])("a custom %s rule, placement and system take part only during play", (rule, outcome) => {
  let played = 0;
  const { tick, run, all } = play({
    flow: { countdownSeconds: 1 },
    spawning: {
      director: { waves: [{ budget: 1, entries: [{ id: "post" }] }] },
      placement: { kind: "custom", position: () => [3, 0, 4] },
    },
    systems: [(_ctx, _run, dt) => (played += dt)],
    rules: { [rule]: { kind: "custom", check: (_, { playingSeconds }) => playingSeconds > 0.45 } },
  });
  tick(3);
  expect([run.outcome, played, all("post")[0].position]).toEqual([outcome, expect.closeTo(0.5), [3, 0, 4]]);
});

test("a snapshot holds the whole run, so another world goes on from it alike", () => {
  const spec = { ...busy, progression: drafting({ effect: { kind: "fieldAdd", field: "magnetRadius", amount: 1 } }) };
  const [first, second] = [play(spec), play(spec)];
  first.tick(4);
  second.ctx.sim.restore(first.ctx.sim.snapshot());
  for (const { tick } of [first, second]) tick(5);
  expect(first.run.kills).toBeGreaterThan(5);
  expect(second.ctx.sim.hash()).toBe(first.ctx.sim.hash());
});

test("a seed decides the waves, in every run", () => {
  const [a, b] = [1, 2].map((seed) => play({ seed, spawning: rats(1), flow: { restart: true } }));
  const spawned = ({ tick, all }) => {
    tick(0.1);
    return all("rat")[0].position;
  };
  const first = spawned(a);
  expect(spawned(b)).not.toEqual(first);
  a.ctx.game.commands.run("restart", {});
  expect(spawned(a)).toEqual(first);
});

test("content and loop alone make a game, whose player walks only during play and whom nobody else commands", () => {
  const cart = createCartridge({ ...QUIET, flow: { start: "gate" } });
  const definition = defineGame({ name: "bare", input: WASD_KEYBINDS, content: cart.content, loop: cart.loop });
  const { ctx, step, command } = createHeadlessRunner({ definition });
  const walked = () => {
    step(0.1, { held: ["moveForward"] });
    return Math.abs(ctx.scene.entity.get("player").position[2]);
  };
  expect(walked()).toBe(0);
  expect(ctx.game.commands.runAs("guest", "begin", {}).reason).toBe("not-your-run");
  command("begin");
  expect(walked()).toBeGreaterThan(0);
});

test("moments and weapons play their sounds", () => {
  const sounds = { kill: "kill", pickup: "pickup", hurt: "hurt", won: "won" };
  const { ctx, put, tick } = play({
    sounds,
    weapons: { bolt: { ...BOLT, sound: "bolt" } },
    rules: { win: { kind: "survive", seconds: 0.9 } },
  });
  const heard = [];
  ctx.game.events.on("audio.play", ({ sound }) => heard.push(sound));
  put("rat", 0.9, 0);
  tick(1);
  expect(heard).toEqual(["hurt", "bolt", "kill", "pickup", "won"]);
});
