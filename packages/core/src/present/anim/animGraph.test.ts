import { expect, test } from "bun:test";
import { clipNamesOf } from "../../entries/animDriver.js";
import { createAnimGraphRuntime } from "./createAnimGraphRuntime.js";
import { defineAnimGraph } from "./defineAnimGraph.js";
import { guessLocomotion } from "./guessLocomotion.js";
import { locomotionGraph } from "./locomotionGraph.js";

const ahead = (z) => [0, 0, z];
const CLIPS = {
  idle: { duration: 2 },
  walk: { duration: 1, speed: 1 },
  run: { duration: 0.5, speed: 4 },
  swing: { duration: 1 },
  pose: { duration: 0 },
  roll: { duration: 1, root: { times: [0, 0.5, 1], positions: [ahead(1), ahead(2), ahead(4)] } },
};
const clip = (name, more) => ({ kind: "clip", clip: name, ...more });
const layer = (states, transitions, more) => ({
  id: "base",
  entry: Object.keys(states)[0],
  states,
  transitions,
  ...more,
});
const start = (states, transitions, events) =>
  createAnimGraphRuntime({ layers: [layer(states, transitions)], events }, CLIPS);
const round = (value) => Math.round(value * 1000) / 1000;
const mix = ({ clips }) => clips.map(({ clip, weight, time }) => `${clip} ${round(weight)} @${round(time)}`);
const names = ({ events }) => events.map(({ name }) => name);
const pointsOf = (places) => Object.entries(places).map(([clip, at]) => ({ clip, at }));
const gaits = (more) => ({ kind: "blend1D", param: "v", points: pointsOf({ run: 4, idle: 0, walk: 1 }), ...more });

test("a 1D blend mixes neighbours, holds at its ends, and keeps cycles of unlike length in phase", () => {
  expect(mix(start({ a: gaits() }).advance(0, { v: -3 }))).toEqual(["idle 1 @0"]);
  expect(mix(start({ a: gaits() }).advance(0.6, { v: 9 }))).toEqual(["run 1 @0.1"]);
  // Half and half, a cycle takes 0.75 s.
  expect(mix(start({ a: gaits() }).advance(0.3, { v: 2.5 }))).toEqual(["run 0.5 @0.2", "walk 0.5 @0.4"]);
});

test("a 2D blend gives each point its own clip, and weights that add up to 1 anywhere", () => {
  const points = pointsOf({ idle: [0, 0], walk: [0, 1], run: [1, 0], swing: [-1, 0] });
  const graph = start({ a: { kind: "blend2D", params: ["x", "y"], points } });
  for (const { clip, at } of points) expect(mix(graph.advance(0, { x: at[0], y: at[1] }))).toEqual([`${clip} 1 @0`]);
  expect(mix(graph.advance(0, { x: 0.25 }))).toEqual(["idle 0.75 @0", "run 0.25 @0"]);
  for (let i = 0; i < 49; i++) {
    const { clips } = graph.advance(0, { x: (i % 7) / 2 - 1.6, y: i / 9 - 3 });
    expect(clips.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 9);
  }
});

test.each([
  [0, 0.5],
  [0.5, 1],
  [2.5, 2.5 / 1.5],
  [6, 3],
  [99, 8],
])("matching a speed of %d takes %d cycles a second", (v, cycles) => {
  const graph = start({ a: gaits({ matchSpeed: "v" }) });
  graph.advance(1, { v });
  expect(graph.snapshot().layers[0].plays[0].phase).toBeCloseTo(cycles, 9);
});

test.each([
  ["<", "b,a,a"],
  ["<=", "b,b,a"],
  ["==", "a,b,a"],
  ["!=", "b,a,b"],
  [">=", "a,b,b"],
  [">", "a,a,b"],
])("the comparison %s", (op, expected) => {
  const states = [false, true, 2].map((v) => {
    const graph = start({ a: clip("idle"), b: clip("walk") }, [
      { from: "a", to: "b", when: [{ param: "v", op, value: 1 }] },
    ]);
    graph.advance(0, { v });
    return graph.stateOf();
  });
  expect(`${states}`).toBe(expected);
});

test("a crossfade that is interrupted makes no jump, and a clip can fade into itself", () => {
  const ways = ["b", "c"].map((to) => ({ from: "*", to, trigger: to, duration: 1 }));
  const graph = start({ a: clip("idle"), b: clip("walk"), c: clip("swing") }, ways);
  graph.trigger("b");
  expect(mix(graph.advance(0.25))).toEqual(["idle 0.75 @0.25", "walk 0.25 @0.25"]);
  graph.trigger("c");
  expect(mix(graph.advance(0))).toEqual(["idle 0.75 @0.25", "walk 0.25 @0.25"]);
  expect(mix(graph.advance(0.5))).toEqual(["idle 0.375 @0.75", "walk 0.125 @0.75", "swing 0.5 @0.5"]);
  expect(mix(graph.advance(0.75))).toEqual(["swing 1 @0.25"]);
  graph.trigger("c");
  expect(mix(graph.advance(0.5))).toEqual(["swing 0.5 @0.75", "swing 0.5 @0.5"]);
  for (let i = 0; i < 30; i++) {
    graph.trigger("c");
    const { clips } = graph.advance(0.01);
    expect(clips.length).toBeLessThanOrEqual(8);
    expect(clips.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 9);
  }
});

test("a trigger is used once, waits for an exit time, and lapses where nothing wants it", () => {
  const graph = start({ a: clip("idle"), b: clip("swing"), c: clip("walk") }, [
    { from: "a", to: "b", trigger: "go" },
    { from: "b", to: "c", trigger: "go", exitTime: 0.5 },
    { from: "c", to: "a", trigger: "stop" },
  ]);
  const after = (trigger, dt) => {
    if (trigger) graph.trigger(trigger);
    graph.advance(dt);
    return graph.stateOf();
  };
  expect([after("stop", 0), after("go", 0.1), after("go", 0.1), after(null, 0.4), after(null, 1)].join("")).toBe(
    "abbcc",
  );
  expect([after("stop", 0), after("go", 5)].join("")).toBe("ab");
});

test("any-state does not restart its own state, and states that chase each other do not hang", () => {
  const when = [{ param: "on", op: "==", value: true }];
  const graph = start({ a: clip("idle"), b: clip("walk") }, [{ from: "*", to: "b", when, duration: 0 }]);
  graph.advance(0.25, { on: true });
  expect(mix(graph.advance(0.25, { on: true }))).toEqual(["walk 1 @0.5"]);
  const chase = start({ a: clip("pose"), b: clip("pose") }, [
    { from: "a", to: "b", exitTime: 1 },
    { from: "b", to: "a", exitTime: 1 },
  ]);
  expect(mix(chase.advance(1e6))).toEqual(["pose 1 @0"]);
});

test.each([1, 7, 64, 333])("events, exit times and root motion come out alike in %d steps", (steps) => {
  const events = [
    { clip: "roll", atSec: 1, name: "end" },
    { clip: "roll", atSec: 0, name: "start" },
    { clip: "roll", atSec: 0.5, name: "mid" },
    { clip: "swing", atSec: 9, name: "hit" },
  ];
  const states = { a: clip("roll", { rootMotion: true }), b: clip("swing", { loop: false }) };
  const graph = start(states, [{ from: "a", to: "b", exitTime: 2.25, duration: 0 }], events);
  const outputs = Array.from({ length: steps }, () => graph.advance(5 / steps));
  expect(outputs.flatMap(names).sort().join()).toBe("end,end,hit,mid,mid,start,start,start");
  expect(outputs.reduce((sum, { rootDelta }) => sum + rootDelta[2], 0)).toBeCloseTo(6.5, 9);
  expect(mix(outputs.at(-1))).toEqual(["swing 1 @1"]);
});

test("a blend has one clip's events, and an interrupted clip has no more", () => {
  const events = ["walk", "run"].map((clip) => ({ clip, atSec: 0.25, name: clip }));
  const graph = start({ a: gaits(), b: clip("idle") }, [{ from: "a", to: "b", trigger: "stop", duration: 5 }], events);
  expect(names(graph.advance(1.5, { v: 2 }))).toEqual(["walk", "walk"]);
  graph.trigger("stop");
  expect(names(graph.advance(2, { v: 2 }))).toEqual([]);
});

test("layers share a trigger, and are weighted by a parameter", () => {
  const ways = [{ from: "a", to: "b", trigger: "go", duration: 1 }];
  const upper = layer({ a: { kind: "empty" }, b: clip("swing") }, ways, { id: "upper", mask: ["spine"], weight: "w" });
  const graph = createAnimGraphRuntime({ layers: [layer({ a: clip("idle"), b: clip("walk") }, ways), upper] });
  graph.trigger("go");
  expect(mix(graph.advance(0.5, { w: 0.5 }, CLIPS))).toEqual(["idle 0.5 @0.5", "walk 0.5 @0.5", "swing 0.25 @0.5"]);
  expect([graph.stateOf(), graph.stateOf("upper")]).toEqual(["b", "b"]);
});

test("a snapshot resumes through JSON in mid-fade, and what is refused changes nothing", () => {
  const make = () =>
    createAnimGraphRuntime(locomotionGraph({ idle: "idle", oneShots: { a: "swing", b: "roll" } }), CLIPS);
  const [live, copy] = [make(), make()];
  live.trigger("a");
  live.advance(0.1);
  live.trigger("b");
  const saved = JSON.stringify(live.snapshot());
  copy.restore(JSON.parse(saved));
  expect(() => copy.restore(JSON.parse(saved.replace('"state":"a"', '"state":"z"')))).toThrow("plays[1].state");
  expect(() => copy.restore(null)).toThrow("snapshot.triggers");
  expect(() => copy.advance(0.1, { speed: NaN })).toThrow('"speed"');
  expect(() => copy.advance(-1)).toThrow("dt");
  expect(() => copy.advance(0.1, {}, { idle: CLIPS.idle })).toThrow('no "swing". It has idle.');
  for (let i = 0; i < 20; i++) expect(copy.advance(0.07)).toEqual(live.advance(0.07));
});

test("locomotion leaves the ground, returns from a one-shot, and stays dead until revived", () => {
  const oneShots = { hit: "swing", death: "roll" };
  const graph = createAnimGraphRuntime(locomotionGraph({ idle: "idle", walk: "walk", air: "run", oneShots }), CLIPS);
  const after = (triggers, dt, params) => {
    for (const trigger of triggers) graph.trigger(trigger);
    graph.advance(dt, params);
    return graph.stateOf();
  };
  expect([after([], 1, { airborne: true }), after(["hit"], 0.9), after([], 0.2)]).toEqual(["air", "hit", "locomotion"]);
  expect([after(["hit", "death"], 9), after(["hit"], 9), after(["revive"], 1)]).toEqual([
    "death",
    "death",
    "locomotion",
  ]);
  expect(after([], 0.1)).toBe("locomotion");
  expect(() => locomotionGraph({ idle: "a", walk: "b", run: "c", runSpeed: 1 })).toThrow("runSpeed");
});

const a = clip("idle");
test.each([
  ["graph.layers must list at least 1", []],
  ["layers[1].id repeats", [layer({ a }), layer({ a })]],
  ["layers[0].entry", [layer({ a }, [], { entry: "toString" })]],
  ["layers[0].weight", [layer({ a }, [], { weight: 2 })]],
  ["layers[0].mask", [layer({ a }, [], { mask: "spine" })]],
  ["states.a.kind", [layer({ a: null })]],
  ['states.a has no option "lop"', [layer({ a: { ...a, lop: true } })]],
  ["states.a takes rootMotion or matchSpeed", [layer({ a: { ...a, rootMotion: true, matchSpeed: "v" } })]],
  ["states.a.points[1].at repeats", [layer({ a: gaits({ points: pointsOf({ x: 1, y: 1 }) }) })]],
  ["transitions[0].to", [layer({ a }, [{ from: "a", to: "b", exitTime: 1 }])]],
  ["transitions[0].from", [layer({ a }, [{ from: ["a", "b"], to: "a", exitTime: 1 }])]],
  ["transitions[0] needs when", [layer({ a }, [{ from: "a", to: "a" }])]],
  ["when[0].op", [layer({ a }, [{ from: "a", to: "a", when: [{ param: "v", op: "=", value: 1 }] }])]],
  ["events[0].clip", [layer({ a })], [{ clip: "walk", atSec: 0, name: "step" }]],
])("a bad graph is refused with %s", (message, layers, events = []) => {
  expect(() => defineAnimGraph({ layers, events })).toThrow(message);
});

test("the plainest clips are picked by name", () => {
  const names = "2H_Melee_Idle Sit_Idle Idle Jump_Idle Walking_Backwards Walking_A Running_Strafe_Left Rig|Running_B";
  expect(guessLocomotion([...names.split(" "), "Death_A_Pose", "Death_A", "Block_Hit", "Hit_A"])).toEqual({
    idle: "Idle",
    walk: "Walking_A",
    run: "Rig|Running_B",
    air: "Jump_Idle",
    oneShots: { hit: "Hit_A", death: "Death_A" },
  });
  expect(guessLocomotion(["Open", "Trunk"])).toBeNull();
});

test("a graph names each clip that any layer can play, once", () => {
  const arms = layer({ rest: { kind: "empty" }, hit: clip("swing"), sway: clip("walk") }, [], { id: "arms" });
  const graph = defineAnimGraph({ layers: [layer({ go: gaits() }, []), arms] });
  expect(clipNamesOf(graph).sort()).toEqual(["idle", "run", "swing", "walk"]);
});
