import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { scenario } from "../host/scenario.fixture.js";
import { applyWorldSnapshot, composeWorldSnapshot } from "../sim/worldSnapshot.js";
import { createWorldMirror } from "./worldMirror.js";
import { applyWorldDiff, createWorldReplicator, diffSnapshots } from "./worldReplication.js";

test("the diff between any two moments of a game turns the one into the other", () => {
  const { runner, ctx } = play(scenario.game);
  const snapshots = [];
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 50 === 0) snapshots.push({ ...ctx.snapshot(), ...(tick % 100 === 0 && { weather: { tick } }) });
    scenario.act(tick, runner);
    runner.step(0.05);
  }
  for (const from of snapshots) {
    for (const to of snapshots)
      expect(applyWorldDiff(from, JSON.parse(JSON.stringify(diffSnapshots(from, to, 1))))).toEqual(to);
  }
});

test("a replicator's revision rises only on a change, even one made in place", () => {
  const source = { store: [["k", 1]], feed: [] };
  const replicator = createWorldReplicator(() => source);
  expect([replicator.commit(), replicator.commit()]).toEqual([1, 1]);
  source.feed.push("hello");
  expect(replicator.commit()).toBe(2);
  expect(replicator.diff(1)).toMatchObject({ revision: 2, store: [], modules: { feed: ["hello"] } });
  expect(applyWorldDiff({}, replicator.diff(0))).toEqual(source);
  expect(() => replicator.diff(9)).toThrow("Send a baseline");
});

test("a mirror needs a baseline first, and ignores a stale diff", () => {
  const hydrated = [];
  const mirror = createWorldMirror({ hydrate: (snapshot) => hydrated.push(snapshot) });
  const diff = diffSnapshots({}, { feed: 1 }, 5);
  expect(() => mirror.applyDiff(diff)).toThrow("before any baseline");
  mirror.applyBaseline(5, { feed: 2 });
  mirror.applyDiff(diff);
  expect(hydrated).toEqual([{ feed: 2 }]);
});

test("modules are captured under their keys, and one that a snapshot lacks is left alone", () => {
  const values = { a: 1, toString: 2 };
  const modules = Object.keys(values).map((key) => ({
    key,
    snapshot: () => values[key],
    hydrate: (data) => Reflect.set(values, key, data),
  }));
  applyWorldSnapshot(modules, { a: 3 });
  expect(composeWorldSnapshot(modules)).toEqual({ a: 3, toString: 2 });
});

test("a snapshot with a bad row hydrates nothing", () => {
  const { ctx, entity } = play();
  entity.spawn("x");
  const before = ctx.snapshot();
  expect(() => ctx.hydrate({ entities: [], store: [["k", NaN]] })).toThrow('store["k"] is NaN');
  expect(() => ctx.hydrate({ entities: {} })).toThrow('its "entities" is an object');
  expect(ctx.snapshot()).toEqual(before);
});
