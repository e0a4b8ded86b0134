import { expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { heard } from "../heard.fixture.js";
import { createWaveRunner } from "./createWaveRunner.js";
import { defineSpawnDirector } from "./defineSpawnDirector.js";

const rats = [{ id: "rat" }];
const run = (runner, seconds, census) => Array.from({ length: seconds * 10 }, () => runner.update(0.1, census)).flat();

test.each([
  [{}, { budget: 3, budgetPerSecond: 2 }, 23],
  [{ escalationPerSecond: 1 }, { budget: 0 }, 50],
  [{ playerBudgetPerSecond: 1 }, { budget: 0 }, 30],
  [{ maxAlive: 5 }, { budget: 9 }, 0],
  [{ maxSpawnsPerTick: 2 }, { budget: 999 }, 200],
])("in ten seconds, %j and %j spawn %d", (config, wave, count) => {
  const runner = createWaveRunner({ ...config, waves: [{ ...wave, entries: rats }] });
  expect(run(runner, 10, { alive: 5, players: 3 })).toHaveLength(count);
});

test("an alert pays until it has faded", () => {
  const waves = [{ budget: 0, duration: 99, entries: rats }];
  const runner = createWaveRunner({ waves, alertBudgetPerSecond: 4, alertDecayPerSecond: 0.2 });
  runner.raiseAlert(7);
  expect(runner.view().alert).toBe(1);
  expect([run(runner, 10).length, runner.view().alert]).toEqual([10, 0]);
});

test("dear entries come as often as their weight says, though cheap ones could always be afforded first", () => {
  const entries = [
    { id: "rat", weight: 3 },
    { id: "ogre", cost: 10 },
  ];
  const spawns = run(createWaveRunner({ waves: [{ budget: 0, budgetPerSecond: 10, entries }] }), 300);
  expect(spawns.filter(({ entryId }) => entryId === "ogre").length / spawns.length).toBeWithin(0.2, 0.3);
});

test("timed waves follow each other and loop, and a restored runner goes on alike", () => {
  const waves = [2, 4].map((duration) => ({ budget: duration, duration, entries: [{ id: "rat" }, { id: "bat" }] }));
  const [seen, config] = [[], { waves, loop: true, seed: 3 }];
  const runner = createWaveRunner({ ...config, onSpawn: ({ wave }) => seen.push(wave) });
  let changes = 0;
  runner.subscribe(() => changes++);
  run(runner, 7);
  expect([seen.join(""), changes]).toEqual(["11222233", 70]);
  expect(runner.view()).toMatchObject({ wave: 3, progress: expect.closeTo(0.5), spawned: 8, done: false });
  const twin = createWaveRunner(config);
  twin.restore(JSON.parse(JSON.stringify(runner.snapshot())));
  expect(run(twin, 30)).toEqual(run(runner, 30));
  twin.nextWave();
  expect(twin.view().wave).toBe(runner.view().wave + 1);
});

test("in a world, an untimed wave ends once it is spent and cleared", () => {
  const director = defineSpawnDirector("night", { waves: [2, 1].map((budget) => ({ budget, entries: rats })) });
  const { ctx } = play();
  const events = heard(ctx, "wave.started", "waves.done");
  const counts = [0, 2, 0, 0, 0, 0].map((alive) => director.advance(ctx, 1, { alive }).length);
  expect(counts).toEqual([2, 0, 0, 1, 0, 0]);
  expect(events.map(([name, { wave }]) => `${name} ${wave}`)).toEqual(["wave.started 2", "waves.done 2"]);
  director.reset(ctx);
  director.raiseAlert(ctx, 0.5);
  director.nextWave(ctx);
  expect(director.view(ctx)).toMatchObject({ wave: 2, alert: 0.5, done: false, progress: null });
});

test("a bad wave throws with its path", () => {
  const waves = [{ budget: 1, entries: [{ id: "rat", weight: -1 }] }];
  expect(() => defineSpawnDirector("night", { waves })).toThrow('"night": waves[0].entries[0].weight');
  expect(() => createWaveRunner({ waves: [] })).toThrow("waves must list at least 1");
});
