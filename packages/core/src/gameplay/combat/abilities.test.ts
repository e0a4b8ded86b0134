import { expect, test } from "bun:test";
import { defineAbilities, defineTargeting } from "../../game/combatParts.js";
import { STATE } from "../../state/worldState.js";
import { battle } from "./battle.fixture.js";
import { defineCooldowns } from "./cooldowns.js";

const strike = (ctx, { casterId, targetId }) =>
  ctx.scene.entity.effect({ from: casterId, to: targetId, effect: "damage", amount: 10 });
const aimed = { target: "entity", range: 10, cost: { mana: 4 }, apply: strike };
const abilities = defineAbilities({
  zap: { ...aimed, cooldownSeconds: 1, lineOfSight: true },
  bolt: { ...aimed, castSeconds: 0.5, cooldownSeconds: 2, standStill: true },
  blink: {
    target: "point",
    range: 5,
    apply: (ctx, { casterId, point }) => ctx.scene.entity.setPose(casterId, { position: point }),
  },
  fizzle: { cost: { mana: 1 }, cooldownSeconds: 1, apply: () => ({ reason: "fizzled" }) },
  blunder: { cost: { mana: 1 }, castSeconds: 0.1, apply: () => JSON.parse("{") },
});

function duel() {
  const game = battle({ systems: [abilities.system] });
  game.entity.spawn("orc", { id: "foe", position: [0, 0, 6] });
  const cast = (id, aim = { targetId: "foe" }) => abilities.cast(game.ctx, "ann", id, aim).reason ?? "ok";
  return { ...game, cast };
}

test("an instant ability is paid for, and then waits for its cooldown and its cost", () => {
  const { cast, steps, stat } = duel();
  expect([cast("zap"), cast("zap")]).toEqual(["ok", "on-cooldown"]);
  steps(19);
  expect(cast("zap")).toBe("on-cooldown");
  steps(1);
  expect(cast("zap")).toBe("ok");
  steps(20);
  expect([cast("zap"), stat("ann", "mana"), stat("foe")]).toEqual(["cannot-afford", 2, 80]);
});

test("a bad aim or a refusal costs nothing", () => {
  const { ctx, cast, entity, object } = duel();
  entity.spawn("orc", { id: "ghost", hidden: true });
  object.place("wall", 0, 0, 3);
  const before = ctx.sim.hash();
  expect([cast("zap"), cast("constructor"), cast("fizzle"), cast("blink", { point: [0, 0, 6] })]).toEqual([
    "no-line-of-sight",
    "unknown-ability",
    "fizzled",
    "too-far",
  ]);
  for (const targetId of ["ghost", "nobody", 7, undefined]) expect(cast("zap", { targetId })).toBe("invalid-target");
  for (const point of [[0, 0], [0, "1", 0], [0, Number.NaN, 0], "abc", null])
    expect(cast("blink", { point })).toBe("invalid-target");
  expect(ctx.sim.hash()).toBe(before);
  expect([cast("blink", { point: [3, 0, 4] }), entity.get("ann").position]).toEqual(["ok", [3, 0, 4]]);
});

test("a cast takes its time, and its cooldown starts when it ends", () => {
  const { ctx, cast, steps, stat, heard } = duel();
  const [started, done] = [heard("ability.started"), heard("ability.cast")];
  expect([cast("bolt"), cast("zap")]).toEqual(["ok", "already-casting"]);
  steps(9);
  expect([stat("foe"), stat("ann", "mana"), abilities.casting(ctx, "ann").endsAt]).toEqual([100, 10, 0.5]);
  steps(1);
  expect([stat("foe"), stat("ann", "mana"), abilities.casting(ctx, "ann")]).toEqual([90, 6, null]);
  expect(abilities.readyIn(ctx, "ann", "bolt")).toBeCloseTo(2);
  expect([started.length, done]).toEqual([1, started]);
});

test.each([
  ["moved", ({ entity }) => entity.setPose("ann", { position: [1, 0, 0] })],
  ["too-far", ({ entity }) => entity.setPose("foe", { position: [0, 0, 11] })],
  ["dead", ({ entity }) => entity.effect({ to: "ann", effect: "damage", amount: 100 })],
  ["interrupted", ({ ctx }) => abilities.interrupt(ctx, "ann")],
])("a cast ends at no cost with %s", (reason, disturb) => {
  const game = duel();
  const ended = game.heard("ability.interrupted");
  game.cast("bolt");
  disturb(game);
  game.steps(12);
  expect([ended.map((event) => event.reason), game.stat("foe"), game.stat("ann", "mana")]).toEqual([[reason], 100, 10]);
});

test("an ability that throws is reported once, and other casts end well", () => {
  const { ctx, cast, steps, stat, failures } = duel();
  abilities.cast(ctx, "foe", "bolt", { targetId: "ann" });
  steps(8);
  cast("blunder");
  steps(9);
  expect([failures.length, stat("ann"), stat("ann", "mana")]).toEqual([1, 90, 10]);
  expect(() => abilities.cast(battle().ctx, "ann", "fizzle")).toThrow("Add the system of defineAbilities");
});

test.each([
  [{ cost: { mana: -1 } }, "cost.mana"],
  [{ target: "entity" }, "range"],
  [{ range: 3 }, "range needs a target"],
  [{ standStill: true }, "standStill needs castSeconds"],
  [{ apply: undefined }, "apply"],
])("the ability %j fails when defined", (fields, message) => {
  expect(() => defineAbilities({ zap: { apply() {}, ...fields } })).toThrow(`defineAbilities: zap.${message}`);
});

test("a player's cooldown outlasts their avatar, and a creature's goes with it, even in a world just restored", () => {
  const cooldowns = defineCooldowns("moves");
  const first = duel();
  for (const id of ["ann", "foe"]) expect(cooldowns.start(first.ctx, id, "__proto__", 5)).toBeNull();
  const { ctx, entity } = battle();
  ctx.hydrate(first.ctx.snapshot());
  for (const id of ["ann", "foe"]) entity.despawn(id);
  expect(ctx[STATE].tables.get("entity:cooldowns:game:moves").size).toBe(0);
  expect(cooldowns.start(ctx, "ann", "__proto__", 5)).toEqual({ reason: "on-cooldown" });
  cooldowns.reset(ctx, "ann", "__proto__");
  expect(cooldowns.readyIn(ctx, "ann", "__proto__")).toBe(0);
});

test("targeting finds the living that are ahead and in sight, and holds one only while it qualifies", () => {
  const { ctx, entity, object } = battle();
  const places = { a: [1, 0, 2], b: [-2, 0, 3], c: [3, 0, 5], behind: [0, 0, -1], far: [9, 0, 20], walled: [0, 0, 9] };
  for (const [id, position] of Object.entries(places)) entity.spawn("orc", { id, position });
  entity.spawn("orc", { id: "ghost", position: [0, 0, 1], hidden: true });
  entity.spawn("rock", { position: [0, 0, 1] });
  object.place("wall", 0, 0, 8);
  const rules = { id: "foes", range: 10, arc: Math.PI, lineOfSight: true };
  const foes = defineTargeting(rules);
  expect(foes.candidates(ctx, "ann")).toEqual(["a", "b", "c"]);
  expect([1, 1, 1, 1, -1].map((step) => foes.cycle(ctx, "ann", step))).toEqual(["a", "b", "c", "a", "c"]);
  for (const id of ["ghost", "far", "ann", undefined])
    expect(foes.set(ctx, "ann", id)).toEqual({ reason: "invalid-target" });
  entity.effect({ to: "c", effect: "damage", amount: 50 });
  const weakest = defineTargeting({
    ...rules,
    filter: (_, id) => id !== "a",
    score: (_, id) => -entity.stats.get(id, "health").current,
  });
  expect([weakest.candidates(ctx, "ann"), foes.get(ctx, "ann")]).toEqual([["c", "b"], "c"]);
  entity.effect({ to: "c", effect: "damage", amount: 50 });
  expect([foes.get(ctx, "ann"), foes.best(ctx, "ann")]).toEqual([null, "a"]);
});

test("a cast ends with its caster's death, even if the caster is respawned at once", () => {
  const abilities = defineAbilities({ nova: { castSeconds: 0.2, apply() {} } });
  const { ctx, entity, heard, steps } = battle({ systems: [abilities.system] });
  const [casts, ends] = [heard("ability.cast"), heard("ability.interrupted")];
  ctx.game.events.on("entity.died", () => entity.spawn("orc", { id: "ann", onExisting: "replace" }));
  abilities.cast(ctx, "ann", "nova");
  entity.effect({ to: "ann", effect: "damage", amount: 100 });
  steps(6);
  expect([casts, ends.map(({ reason }) => reason)]).toEqual([[], ["dead"]]);
});
