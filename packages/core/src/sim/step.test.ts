import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { defineSystem } from "../game/defineSystem.js";
import { play } from "../game/play.fixture.js";

test("a step runs its parts in the documented order", () => {
  const log = [];
  const z = (ctx) => ctx.scene.entity.get("ann").position[2];
  const { ctx, steps } = play({
    input: { wave: ["KeyE"] },
    commands: { wave: { apply: () => void log.push("input") } },
    systems: [{ id: "s", update: () => log.push("system") }],
    loop: {
      onNewPlayer: (ctx) => ctx.scene.entity.spawn("hero", { id: "ann" }),
      onTick: (ctx) => [log.push("onTick"), ctx.game.events.emit("e")],
    },
  });
  for (const phase of ["afterTick", "afterMovement", "beforeMovement"]) {
    ctx.sim.addStage({ phase, run: (ctx) => log.push(`${phase} at ${z(ctx)}`) });
  }
  ctx.sim.addStage({ phase: "afterTick", run: () => log.push("removed") })();
  ctx.time.after(0, () => log.push("timer"));
  ctx.game.events.on("e", () => log.push("event"));
  ctx.subscribe(() => log.push("commit"));
  steps(1, { held: ["wave", "moveForward"] });
  expect(log.join(", ")).toBe(
    "input, beforeMovement at 0, afterMovement at 0.25, system, onTick, timer, afterTick at 0.25, event, commit",
  );
});

test("systems run by order, after what they depend on, and boot around onInit", () => {
  const log = [];
  const system = (id, rest) => defineSystem({ id, update: () => log.push(id), ...rest });
  const hooks = {
    create: () => log.push("create"),
    start: (ctx) => [log.push("start"), ctx.game.events.emit("hello", "heard")],
    events: { hello: (_, payload) => log.push(payload) },
  };
  const systems = [
    system("a", hooks),
    system("b", { order: -1, dependsOn: ["c"] }),
    system("c", { order: 5 }),
    system("d"),
  ];
  play({ systems, loop: { onInit: () => log.push("onInit") } }).steps(1);
  expect(log).toEqual(["create", "onInit", "start", "heard", "c", "b", "a", "d"]);
});

test.each([
  [
    [
      { id: "a", dependsOn: ["b"] },
      { id: "b", dependsOn: ["a"] },
    ],
    "a → b → a",
  ],
  [[{ id: "a", dependsOn: ["b"] }], 'depends on "b", which is not'],
  [[{ id: "a" }, { id: "a" }], 'Two systems have the id "a"'],
  [[{ id: "a", update() {}, tick: { type: "fixed", every: 1 } }], 'no option "every"'],
  [[{ id: "a", update() {}, tick: { type: "interval", every: 0 } }], "tick.every"],
])("systems that cannot be ordered or timed fail when the game is defined: %#", (systems, message) => {
  expect(() => defineGame({ name: "x", systems })).toThrow(message);
});

test("fixed and interval systems keep their own rates", () => {
  const runs = { fast: [], slow: [], interval: [], tight: [] };
  const system = (id, tick) => ({ id, tick, update: (_, dt) => runs[id].push(dt) });
  const systems = [
    system("fast", { type: "fixed", rate: 60 }),
    system("slow", { type: "fixed", rate: 8 }),
    system("interval", { type: "interval", every: 1.5 }),
    system("tight", { type: "interval", every: 0.025 }),
  ];
  play({ systems }).steps(200);
  expect(runs).toEqual({
    fast: Array(600).fill(1 / 60),
    slow: Array(80).fill(1 / 8),
    interval: Array(6).fill(1.5),
    tight: Array(200).fill(0.05),
  });
});

test("a world cannot be stepped from inside itself", () => {
  const { ctx, steps, failures } = play({ loop: { onTick: (ctx) => ctx.sim.advance(1) } });
  steps(2);
  expect([ctx.sim.tick(), failures.length]).toEqual([2, 2]);
  expect(failures[0]).toContain("cannot be advanced from inside");
});
