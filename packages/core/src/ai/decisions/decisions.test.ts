import { expect, test } from "bun:test";
import { defineDecisionGraph } from "../../game/defineAi.js";
import { play } from "../../game/play.fixture.js";
import { definePerception } from "../perception/definePerception.js";
import { defineInterestScheduler } from "./defineInterestScheduler.js";

const act = (args) => ({ type: "action", name: "act", args });
const when = (args, not) => ({ type: "condition", name: "flag", args, not });
const sequence = (...children) => ({ type: "sequence", children });
const selector = (...children) => ({ type: "selector", children });

/** Conditions, scores and the results of actions are read from `facts`. `think` gives what one thought did. */
function mind(root, more = {}) {
  const [facts, log] = [{}, []];
  const graph = defineDecisionGraph("mind", {
    root,
    conditions: { flag: (_, { args }) => facts[args] },
    scores: { score: (_, { args }) => facts[args] ?? 0 },
    actions: { act: (_, { args }) => log.push(args) && facts[args] },
    onInterrupt: (_, id, action) => void log.push(`(${id} drops ${action})`),
    ...more,
  });
  const { ctx, steps, failures } = play({ systems: [graph.system] });
  ctx.scene.entity.spawn("wolf", { id: "wolf", behaviors: [graph.behavior] });
  const think = (news) => Object.assign(facts, news) && (steps(1) ?? log.splice(0).join(" "));
  return { ctx, graph, think, failures };
}

test("a sequence resumes its running action while its conditions hold, and a selector's earlier branch interrupts", () => {
  const { ctx, graph, think } = mind(
    selector(sequence(when("hurt"), act("hide")), sequence(when("fed", true), act("howl"), act("hunt"), act("eat"))),
  );
  expect([think({ hunt: "running" }), think(), graph.running(ctx, "wolf")]).toEqual(["howl hunt", "hunt", "act"]);
  expect([think({ hurt: true }), think({ hurt: false })]).toEqual(["(wolf drops act) hide", "howl hunt"]);
  expect([think({ hunt: "success" }), think({ hunt: "failure" })]).toEqual(["hunt eat", "howl hunt"]);
  think({ hunt: "running" });
  expect([think({ fed: true }), graph.running(ctx, "wolf")]).toEqual(["(wolf drops act)", null]);
  graph.release(ctx, "wolf");
  expect(think({ hurt: true })).toBe("");
});

test("a wait holds its sequence for its time, at each place that names it", () => {
  const { think } = mind(sequence(act("a"), "nap", act("b"), "nap"), {
    nodes: { nap: { type: "wait", seconds: 0.1 } },
  });
  expect(Array.from({ length: 6 }, () => think())).toEqual(["a", "", "b", "", "", "a"]);
});

test("utility takes the best weighted score, sticks to it, and falls back when it fails", () => {
  const option = (name, weight) => ({ score: "score", args: `${name}Score`, weight, node: act(name) });
  const { think } = mind(
    { type: "utility", stickiness: 0.5, options: [option("eat"), option("sleep", 2)] },
    { onInterrupt: undefined },
  );
  expect([think(), think({ eatScore: 3, sleepScore: 1, eat: "running" })]).toEqual(["", "eat"]);
  expect([think({ sleepScore: 1.7 }), think({ sleepScore: 1.8 }), think({ sleep: "failure" })]).toEqual([
    "eat",
    "sleep",
    "sleep eat",
  ]);
});

test("a thought that throws is undone and reported, and others go on, after looking around", () => {
  const senses = definePerception("eyes", { kinds: ["wolf"] });
  function bite(ctx, { id }) {
    ctx.game.economy.grant(id, "bites", senses.memories(ctx, id).length);
    return id === "cub" ? "maybe" : undefined;
  }
  const { ctx, graph, think, failures } = mind(act(), { senses, actions: { act: bite } });
  ctx.scene.entity.spawn("wolf", { id: "cub", behaviors: [graph.behavior] });
  ctx.scene.entity.spawn("hero", { role: "player", position: [0, 0, 5] });
  think();
  expect(["cub", "wolf"].map((id) => ctx.game.economy.balance(id, "bites"))).toEqual([0, 1]);
  expect(failures).toEqual([expect.stringContaining('Decision graph "mind": What action "act" gives must be one of')]);
});

const loop = selector();
loop.children.push(loop);
test.each([
  [
    { root: "a", nodes: { a: sequence("b"), b: selector(act(), "a") } },
    "nodes.b.children[1] leads back to itself: a → b → a",
  ],
  [{ root: loop }, "root.children[0] leads back to itself"],
  [{ root: sequence(act(), "nap") }, "root.children[1], which names one of nodes,"],
  [{ root: selector({ type: "action", name: "fly" }) }, "root.children[0].name, which names one of actions,"],
  [{ root: { type: "utility", options: [{ score: "score", weight: -1, node: act() }] } }, "root.options[0].weight"],
  [{ root: { type: "parallel" } }, "root.type must be one of"],
  [{ root: act(), nodes: { unused: sequence() } }, "nodes.unused.children must list at least 1"],
])("a bad graph throws with its path: %#", (config, message) => {
  expect(() => mind(config.root, config)).toThrow(message);
});

test.each([
  [2, 2],
  [undefined, 0],
])("agents think by their distance from a player, spread over the steps, with beyond of %p", (beyond, farThoughts) => {
  const scheduler = defineInterestScheduler({
    tiers: [
      { within: 10, every: 0 },
      { within: 50, every: 0.5 },
    ],
    beyond,
  });
  const [thoughts, perStep, herd] = [{ near: [], far: [] }, [], Array.from({ length: 200 }, (_, i) => `middle-${i}`)];
  const onTick = (ctx, dt) => {
    perStep.push(0);
    scheduler.eachDue(ctx, ["near", "far", ...herd], dt, (id, seconds) => {
      thoughts[id] = [...(thoughts[id] ?? []), seconds];
      perStep[perStep.length - 1]++;
    });
  };
  const { ctx, steps } = play({ loop: { onTick } });
  for (const [id, x] of [["ann", 100], ["near", 95], ["far", 0], ...herd.map((id) => [id, 60])]) {
    ctx.scene.entity.spawn("one", { id, position: [x, 0, 0] });
  }
  steps(80);
  expect([thoughts.near.length, thoughts.far.length]).toEqual([80, farThoughts]);
  for (const id of herd) expect(thoughts[id]).toEqual(Array(8).fill(0.5));
  expect(Math.max(...perStep)).toBeLessThan(35);
});
