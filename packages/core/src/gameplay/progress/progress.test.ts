import { describe, expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { heard } from "../heard.fixture.js";
import { curve } from "./curve.js";
import { defineDraft } from "./defineDraft.js";
import { defineLevels } from "./defineLevels.js";
import { defineQuests } from "./defineQuests.js";
import { defineUnlocks } from "./defineUnlocks.js";

test.each([
  [{ kind: "const", value: 7 }, [7, 7, 7, 7]],
  [{ kind: "linear", base: 10, per: 5, max: 22 }, [10, 15, 20, 22]],
  [{ kind: "power", base: 3, exponent: 3, round: "ceil" }, [3, 24, 81, 192]],
  [{ kind: "geometric", base: 100, ratio: 1.1, round: "floor" }, [100, 110, 121, 133]],
  [{ kind: "steps", values: [1, 5, 9], min: 2 }, [2, 5, 9, 9]],
  [
    {
      kind: "piecewise",
      points: [
        [1.5, 10],
        [3.5, 30],
      ],
    },
    [10, 15, 25, 30],
  ],
])("the curve %j gives %j", (spec, values) => {
  expect([1, 2, 3, 4].map(curve(spec))).toEqual(values);
});

const quest = { title: "Hunt", objectives: [{ deed: "kill:wolf" }] };
test.each([
  [() => curve({ kind: "cubic" }), "kind must be one of"],
  [() => curve({ kind: "linear", base: 1, pre: 2 }), 'The nearest is "per"'],
  [
    () =>
      curve({
        kind: "piecewise",
        points: [
          [2, 0],
          [1, 0],
        ],
      }),
    "points[1][0] must be a finite number of at least 2",
  ],
  [
    () => defineLevels("hero", { xp: { kind: "linear", base: 2, per: -1 }, maxLevel: 9 }),
    'Levels "hero": xp at level 3',
  ],
  [() => defineUnlocks("tech", { a: { requires: ["b"] }, b: { requires: ["a"] } }), "a → b → a"],
  [() => defineUnlocks("tech", { a: { requires: ["constructor"] } }), 'a.requires[0] is "constructor"'],
  [() => defineQuests("q", { hunt: { ...quest, objectives: [{ deed: "x", count: -1 }] } }), "hunt.objectives[0].count"],
  [
    () => defineQuests("q", { hunt: { ...quest, objectives: [{ deed: "x" }, { deed: "x" }] } }),
    "objectives[1] repeats",
  ],
  [() => defineQuests("q", { hunt: { ...quest, requires: ["hunt"] } }), "hunt → hunt"],
  [() => defineDraft("run", { upgrades: { haste: { weight: -1 } } }), "upgrades.haste.weight"],
])("a bad definition throws with its path: %#", (define, message) => {
  expect(define).toThrow(message);
});

test("experience carries over levels, announces each, and stops at the last", () => {
  const levels = defineLevels("hero", { xp: { kind: "linear", base: 10, per: 10 }, maxLevel: 4 });
  const { ctx } = play();
  const events = heard(ctx, "level.up");
  expect([levels.grant(ctx, "ann", 9), levels.grant(ctx, "ann", 26)]).toEqual([0, 2]);
  expect(levels.get(ctx, "ann")).toEqual({ level: 3, xp: 5, xpToNext: 30 });
  expect(levels.grant(ctx, "ann", 1e9)).toBe(1);
  expect(levels.get(ctx, "ann")).toEqual({ level: 4, xp: 0, xpToNext: null });
  expect(events.map(([, { level }]) => level)).toEqual([2, 3, 4]);
  expect(() => levels.grant(ctx, "ann", -1)).toThrow("an amount of experience");
  levels.reset(ctx, "ann");
  expect(levels.get(ctx, "ann").level).toBe(1);
});

test("an unlock waits for what it requires, and goes when that is revoked", () => {
  const tech = defineUnlocks("tech", {
    fire: {},
    kiln: { requires: ["fire"] },
    glass: { requires: ["kiln"] },
    rope: {},
  });
  const { ctx } = play();
  const events = heard(ctx, "unlock.granted");
  const unlock = (id) => tech.unlock(ctx, "ann", id)?.reason ?? "ok";
  expect(tech.available(ctx, "ann")).toEqual(["fire", "rope"]);
  expect(["kiln", "toString", "fire", "fire", "kiln", "glass", "rope"].map(unlock).join()).toBe(
    "locked,unknown-unlock,ok,already-unlocked,ok,ok,ok",
  );
  expect([tech.has(ctx, "ann", "glass"), tech.has(ctx, "bob", "glass"), events.length]).toEqual([true, false, 4]);
  expect(() => tech.has(ctx, "ann", "glas")).toThrow('has no "glas"');
  tech.revoke(ctx, "ann", "kiln");
  expect(tech.list(ctx, "ann")).toEqual(["fire", "rope"]);
});

test("revoking looks at each unlock of a deep lattice, and not at each path through it", () => {
  const ids = Array.from({ length: 100 }, (_, at) => `u${at}`);
  const lattice = ids.map((id, at) => [id, { requires: ids.slice(Math.max(0, at - 2), at) }]);
  const tech = defineUnlocks("tech", { ...Object.fromEntries(lattice), rope: {} });
  const { ctx } = play();
  for (const id of ["rope", ...ids]) tech.unlock(ctx, "ann", id);
  tech.revoke(ctx, "ann", "rope");
  tech.revoke(ctx, "ann", "u3");
  expect(tech.list(ctx, "ann")).toEqual(["u0", "u1", "u2"]);
});

describe("quests", () => {
  const quests = defineQuests("story", {
    hunt: { title: "Hunt", objectives: [{ deed: "kill:wolf", count: 3 }, { deed: "report" }], rewards: { gold: 5 } },
    patrol: { title: "Patrol", objectives: [{ deed: "kill:wolf" }], requires: ["hunt"], repeatable: true },
  });
  const statuses = (ctx) => quests.list(ctx, "ann").map(({ status }) => status);
  function finishHunt(ctx) {
    quests.accept(ctx, "ann", "hunt");
    quests.record(ctx, "ann", "kill:wolf", 99);
    quests.record(ctx, "ann", "report");
    return quests.turnIn(ctx, "ann", "hunt");
  }

  test("count only deeds done while active, and only up to what is asked", () => {
    const { ctx } = play();
    quests.record(ctx, "ann", "kill:wolf");
    expect(quests.accept(ctx, "ann", "patrol")).toEqual({ reason: "quest-locked" });
    expect(quests.accept(ctx, "ann", "hunt")).toBeNull();
    expect(quests.accept(ctx, "ann", "hunt")).toEqual({ reason: "quest-active" });
    quests.record(ctx, "ann", "kill:wolf", 2);
    expect(quests.get(ctx, "ann", "hunt").objectives.map(({ progress }) => progress)).toEqual([2, 0]);
    expect(quests.turnIn(ctx, "ann", "hunt").reason).toBe("quest-not-ready");
    expect([quests.abandon(ctx, "ann", "hunt"), quests.abandon(ctx, "ann", "hunt")]).toEqual([true, false]);
    expect(quests.get(ctx, "ann", "hunt").objectives[0].progress).toBe(0);
    expect(quests.accept(ctx, "ann", "__proto__")).toEqual({ reason: "unknown-quest" });
  });

  test("pay once, open those that require them, and repeat only if they say so", () => {
    const { ctx } = play();
    const events = heard(ctx, "quest.accepted", "quest.ready", "quest.completed");
    expect(finishHunt(ctx)).toEqual({ ok: true, rewards: { gold: 5 } });
    expect(finishHunt(ctx).ok).toBe(false);
    expect(events.map(([name]) => name)).toEqual(["quest.accepted", "quest.ready", "quest.completed"]);
    for (let round = 0; round < 2; round++) {
      expect(statuses(ctx)).toEqual(["completed", "available"]);
      quests.accept(ctx, "ann", "patrol");
      quests.record(ctx, "ann", "kill:wolf");
      expect(quests.turnIn(ctx, "ann", "patrol").ok).toBe(true);
    }
  });
});

describe("a draft", () => {
  test("offers distinct open upgrades until none is left", () => {
    const upgrades = { a: { maxStacks: 2 }, b: { maxStacks: 1, requires: ["a"] }, never: { weight: 0 } };
    const draft = defineDraft("run", { upgrades });
    const { ctx } = play();
    expect(draft.reroll(ctx, "ann")).toEqual({ reason: "no-offer" });
    draft.earn(ctx, "ann", 4);
    expect(draft.offer(ctx, "ann")).toEqual(["a"]);
    expect(draft.choose(ctx, "ann", "b")).toEqual({ reason: "not-offered" });
    draft.choose(ctx, "ann", "a");
    draft.earn(ctx, "ann");
    expect([[...draft.offer(ctx, "ann")].sort(), draft.pending(ctx, "ann")]).toEqual([["a", "b"], 4]);
    for (const id of ["a", "b"]) expect(draft.choose(ctx, "ann", id)).toBeNull();
    expect([draft.offer(ctx, "ann"), draft.pending(ctx, "ann"), draft.stacks(ctx, "ann", "a")]).toEqual([[], 0, 2]);
    draft.reset(ctx, "ann");
    expect(draft.stacks(ctx, "ann", "a")).toBe(0);
  });

  test("draws by weight", () => {
    const draft = defineDraft("run", { choices: 1, upgrades: { common: { weight: 3 }, rare: {} } });
    const { ctx } = play();
    draft.earn(ctx, "ann");
    const offers = Array.from({ length: 1000 }, () => draft.reroll(ctx, "ann") ?? draft.offer(ctx, "ann")[0]);
    expect(offers.filter((id) => id === "rare").length).toBeWithin(200, 300);
  });

  test("draws again when the game has dropped all that a saved offer held", () => {
    const { ctx } = play();
    defineDraft("run", { upgrades: { old: {} } }).earn(ctx, "ann");
    const draft = defineDraft("run", { upgrades: { fresh: {} } });
    expect(draft.offer(ctx, "ann")).toEqual([]);
    draft.reroll(ctx, "ann");
    expect(draft.offer(ctx, "ann")).toEqual(["fresh"]);
  });
});
