import { expect, test } from "bun:test";
import { defineGame } from "../../../game/defineGame.js";
import { createHeadlessRunner } from "../../../game/headlessRunner.js";
import { seededRng } from "../../../math/rng.js";
import { distanceBetween } from "../../../math/vec3.js";
import { STATE } from "../../../state/worldState.js";
import { createNavMesh } from "../createNavMesh.js";
import { maze, meshOf, planOf, slab, TWO_STOREYS } from "../plans.fixture.js";
import { defineNavAgents } from "./defineNavAgents.js";

const FIELD = meshOf([slab(0, 0, 20, 20)]);
const GAP = { ...planOf(["..###.."]), links: [{ id: "jump", from: [1.5, 0, 0.5], to: [5.5, 0, 0.5], cost: 2 }] };

function open(data, options = {}) {
  const mesh = createNavMesh(data);
  const agents = defineNavAgents({ mesh, speed: 2, ...options });
  const definition = defineGame({ name: "agents", simulation: { hz: 20 }, systems: [agents.system] });
  const errors = [];
  const { ctx, step } = createHeadlessRunner({ definition, onError: (error) => errors.push(error) });
  const events = [];
  for (const name of ["arrived", "failed", "link"])
    ctx.game.events.on(`nav.${name}`, (e) => events.push({ name, ...e }));
  const at = (id) => ctx.scene.entity.get(id).position;
  const isBusy = (id) => ["planning", "moving"].includes(agents.status(ctx, id));
  /** Steps until all are at rest, and gives the seconds that it took and the nearest that two came. */
  function run(limit = 30) {
    const ids = ctx.scene.entity.ids();
    let [ticks, nearest] = [0, Infinity];
    for (; ticks < limit * 20 && ids.some(isBusy); ticks++) {
      step(0.05);
      const places = ids.map(at);
      for (const [i, place] of places.entries()) {
        if (!data.links && !mesh.closestPoint(place, 1e-4)) errors.push(`${ids[i]} is off the mesh at ${place}`);
        for (const other of places.slice(0, i)) nearest = Math.min(nearest, distanceBetween(place, other));
      }
    }
    expect(errors).toEqual([]);
    return { seconds: ticks / 20, nearest };
  }
  function send(id, position, goal, move) {
    ctx.scene.entity.spawn("walker", { id, position });
    return goal ? agents.moveTo(ctx, id, goal, move) : agents.stop(ctx, id);
  }
  const statuses = () => [...new Set(ctx.scene.entity.ids().map((id) => agents.status(ctx, id)))];
  return { ctx, mesh, agents, events, at, run, send, statuses, step };
}

test("an agent climbs to the storey above at its speed, and its arrival is told once", () => {
  const { ctx, agents, send, run, at, events } = open(TWO_STOREYS);
  send("a", [1, 0, 3], [1, 3, 3]);
  expect(agents.status(ctx, "a")).toBe("planning");
  expect(run().seconds).toBeCloseTo((Math.hypot(9, 1) + 6 + Math.hypot(15, 1)) / 2, 0.8);
  expect(at("a")).toEqual([1, 3, 3]);
  expect(ctx.scene.entity.get("a").velocity).toEqual([0, 0, 0]);
  expect(ctx.scene.entity.get("a").rotationY).toBeCloseTo(Math.atan2(-15, 1));
  expect(events).toEqual([{ name: "arrived", id: "a", system: "nav", goal: [1, 3, 3] }]);
});

test("rows are not written between bends, nor by a repeated order, and go with their entity", () => {
  const { ctx, agents, send, step } = open(FIELD);
  const trips = ctx[STATE].tables.get("entity:navTrips:nav");
  send("a", [1, 0, 1], [19, 0, 19]);
  step(0.05);
  const { version } = trips;
  for (let i = 0; i < 40; i++) agents.moveTo(ctx, "a", [19, 0, 19]) && step(0.05);
  expect(trips.version).toBe(version);
  ctx.scene.entity.despawn("a");
  expect([trips.size, agents.moveTo(ctx, "a", [1, 0, 1]), agents.stop(ctx, "a")]).toEqual([0, false, false]);
});

test("a trip goes with its entity even in a version of the game that has no agents", () => {
  const { ctx, agents, send, run } = open(FIELD);
  send("a", [1, 0, 1], [19, 0, 19]);
  const without = createHeadlessRunner({ definition: defineGame({ name: "agents", simulation: { hz: 20 } }) }).ctx;
  without.sim.restore(ctx.sim.snapshot());
  without.scene.entity.despawn("a");
  ctx.sim.restore(without.sim.snapshot());
  send("b", [1, 0, 1], [2, 0, 1]);
  run();
  expect(["a", "b"].map((id) => agents.status(ctx, id))).toEqual(["idle", "arrived"]);
});

test("searches are bounded in each step, and those who have waited longest go first", () => {
  const { ctx, agents, send, step } = open(FIELD, { plansPerTick: 2 });
  for (const [i, id] of ["b", "c", "d"].entries()) send(id, [1, 0, 4 * i], [19, 0, 4 * i]);
  step(0.05);
  for (const [i, id] of ["a1", "a2"].entries()) send(id, [1, 0, 14 + 4 * i], [19, 0, 19]);
  step(0.05);
  expect(ctx.scene.entity.ids().filter((id) => agents.status(ctx, id) === "planning")).toEqual(["a2"]);
});

test("speed, stopDistance, stop and frozen are heeded", () => {
  const { ctx, agents, send, run, at } = open(FIELD);
  send("short", [0, 0, 1], [10, 0, 1], { speed: 8, stopDistance: 3 });
  for (const [i, id] of ["own", "frozen", "stopped"].entries()) send(id, [0, 0, 5 + 5 * i], [20, 0, 5 + 5 * i]);
  ctx.scene.entity.update("own", { movement: { walkSpeed: 1 } });
  ctx.scene.entity.update("frozen", { movement: { frozen: true } });
  run(1);
  agents.stop(ctx, "stopped");
  run(1);
  expect(["short", "own", "frozen", "stopped"].map((id) => +at(id)[0].toFixed(6))).toEqual([7, 2, 0, 2]);
  expect(["short", "stopped"].map((id) => agents.status(ctx, id))).toEqual(["arrived", "idle"]);
});

test("a chaser stops at its distance from a player, or else against them", () => {
  for (const stopDistance of [1.5, 0]) {
    const { ctx, send, run, at, statuses } = open(FIELD);
    ctx.scene.entity.spawn("hero", { id: "hero", role: "player", position: [10, 0, 10] });
    send("wolf", [2, 0, 10], at("hero"), { stopDistance });
    expect(run().seconds).toBeLessThan(4.5);
    expect(distanceBetween(at("wolf"), at("hero"))).toBeCloseTo(stopDistance || 0.85, stopDistance ? 5 : 0.5);
    expect(statuses()).toEqual(["idle", "arrived"]);
  }
});

test("an unreachable goal fails at once, or after an approach", () => {
  for (const [goal, reason] of [
    [[6.5, 0, 0.5], "no-route"],
    [[2, 9, 0.5], "goal-off-mesh"],
  ]) {
    for (const approach of [false, true]) {
      const { ctx, agents, send, run, at, events } = open(planOf(["..###.."]));
      send("a", [0.5, 0, 0.5], goal, { approach });
      run();
      expect(agents.state(ctx, "a")).toMatchObject({ status: "failed", reason });
      expect([at("a")[0], events.length]).toEqual([approach ? 2 : 0.5, 1]);
    }
  }
});

test("partial paths are joined up, and given up when they lead no nearer", () => {
  const long = open(planOf([".".repeat(12)]), { maxNodes: 4 });
  long.send("a", [0.5, 0, 0.5], [11.5, 0, 0.5]);
  long.run();
  expect(long.statuses()).toEqual(["arrived"]);
  const trap = open(planOf(["........", "#######.", "........"]), { maxNodes: 3 });
  trap.send("a", [0.5, 0, 0.5], [0.5, 0, 2.5]);
  trap.run();
  expect(trap.events).toMatchObject([{ name: "failed", reason: "search-limit" }]);
});

test("a link takes the time of its cost, and is finished before a stop or a new order", () => {
  for (const [interrupt, x, status] of [
    [() => {}, 6.5, "arrived"],
    [({ agents, ctx }) => agents.stop(ctx, "a"), 5.5, "idle"],
    [({ agents, ctx }) => agents.moveTo(ctx, "a", [6, 0, 0.5]), 6, "arrived"],
  ]) {
    const world = open(GAP);
    world.send("a", [0.5, 0, 0.5], [6.5, 0, 0.5]);
    world.run(1);
    expect([world.at("a")[0], world.agents.state(world.ctx, "a").link]).toEqual([expect.closeTo(3.5), "jump"]);
    interrupt(world);
    world.run();
    expect([world.at("a")[0], ...world.statuses()]).toEqual([x, status]);
    expect(world.events.filter(({ name }) => name === "link")).toMatchObject([{ link: "jump" }]);
  }
});

test("one that is put elsewhere finds a new path, and one beside the mesh steps onto it", () => {
  const { ctx, send, run, at, step } = open(TWO_STOREYS);
  send("a", [1, 0, 3], [8, 0, 3]);
  run(0.5);
  ctx.scene.entity.setPose("a", { position: [2, 3, 4.3] });
  for (let i = 0; i < 4; i++) step(0.05);
  run();
  expect(at("a")).toEqual([8, 0, 3]);
});

test.each([1, 2, 6])("two pass head on in a corridor at %d m/s without touching", (speed) => {
  for (const z of [0, 0.5, 1]) {
    const { send, run, statuses } = open(meshOf([slab(0, 0, 10, 1)]), { speed });
    send("a", [0, 0, z], [10, 0, z]);
    send("b", [10, 0, z], [0, 0, z]);
    const { seconds, nearest } = run();
    expect(statuses()).toEqual(["arrived"]);
    expect(nearest).toBeGreaterThan(0.65);
    expect(seconds).toBeLessThan(13 / speed);
  }
});

test.each([
  ["agent", 1, { name: "arrived" }, false],
  ["agent", 0.3, { name: "arrived" }, true],
  ["player", 1, { name: "arrived" }, false],
  ["player", 0.3, { name: "failed", reason: "blocked" }, false],
])("a standing %s is met in a way that is %d m wide", (who, width, outcome, isSqueezed) => {
  const { ctx, agents, send, run, events } = open(meshOf([slab(0, 0, 10, width)]));
  send("a", [0, 0, 0.1], [10, 0, 0.1]);
  ctx.scene.entity.spawn("guard", { id: "guard", role: who === "player" ? who : "prop", position: [5, 0, 0.2] });
  if (who === "agent") agents.stop(ctx, "guard");
  expect(run().nearest < 0.65).toBe(isSqueezed);
  expect(events).toMatchObject([outcome]);
});

test("one who stands on a corner is passed on the outside of the bend", () => {
  const { send, run, events } = open(planOf(["..", "#."], { size: 3 }));
  send("a", [0.5, 0, 3], [3, 0, 5.5]);
  send("guard", [3.2, 0, 2.8]);
  expect(run().nearest).toBeGreaterThan(0.65);
  expect(events).toMatchObject([{ name: "arrived" }]);
});

test("two crowds get through one door, and gather at their goals", () => {
  const { send, run, statuses } = open(planOf([...Array(7).keys()].map((z) => `.......${z === 3 ? "." : "#"}.......`)));
  for (let i = 0; i < 8; i++) {
    send(`w${i}`, [1 + (i % 2), 0, 1 + (i >> 1)], [13, 0, 3.5]);
    send(`e${i}`, [14 - (i % 2), 0, 1 + (i >> 1)], [2, 0, 3.5]);
  }
  expect(run().seconds).toBeLessThan(20);
  expect(statuses()).toEqual(["arrived"]);
});

test("agents cross seeded mazes, and stay on the mesh", () => {
  for (let seed = 0; seed < 4; seed++) {
    const { mesh, send, run, statuses } = open(planOf(maze(seed, 10, 0.2), { size: 2 }), { speed: 4 });
    const rng = seededRng(seed);
    for (let i = 0; i < 12; i++) {
      const from = mesh.randomPoint(rng);
      send(`a${i}`, from, mesh.randomPointNear(rng, from, 20) ?? from);
    }
    run();
    expect(statuses(), `seed ${seed}`).toEqual(["arrived"]);
  }
});

test("mistakes are named", () => {
  const { ctx, mesh, agents } = open(FIELD);
  expect(() => defineNavAgents({ mesh: FIELD })).toThrow("createNavMesh(data)");
  expect(() => defineNavAgents({ mesh, plansPerTick: 0 })).toThrow("defineNavAgents: plansPerTick");
  expect(() => defineNavAgents({ mesh, id: "other" }).stop(ctx, "a")).toThrow('Agents "other" are not installed');
  expect(() => agents.moveTo(ctx, "a", [0, 0])).toThrow('the goal of agent "a"');
  expect(() => agents.moveTo(ctx, "a", [0, 0, 0], { sped: 1 })).toThrow('The nearest is "speed"');
});
