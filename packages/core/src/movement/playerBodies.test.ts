import { describe, expect, test } from "bun:test";
import { createHostedGameRunner } from "../host/hostedGameRunner.js";
import { createHeadlessRunner, DEFAULT_WALK_CODES, defineGame } from "../index.js";
import { applyHorizontalImpulses, applyMotionImpulses, createMotionIntents } from "./motionIntents.js";

function start(config = {}) {
  const errors = [];
  const definition = defineGame({
    name: "bodies",
    simulation: { hz: 20 },
    input: DEFAULT_WALK_CODES,
    content: { objectById: () => ({ solid: true, size: [4, 3, 1] }) },
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }) },
    ...config,
  });
  const runner = createHeadlessRunner({ definition, onError: (error) => errors.push(error.message) });
  const steps = (count, input) => {
    for (let i = 0; i < count; i++) runner.step(0.05, input);
  };
  const at = (id = "player") => runner.ctx.scene.entity.get(id).position;
  return { definition, runner, ctx: runner.ctx, errors, steps, at };
}

describe("motion intents", () => {
  test("a batch is taken once, and a set speed wins over impulses", () => {
    const intents = createMotionIntents();
    intents.impulse(2);
    intents.impulse(3);
    intents.pushHorizontal(1, -1);
    const batch = intents.takePending();
    expect([applyMotionImpulses(1, batch), applyHorizontalImpulses(1, 1, batch)]).toEqual([6, [2, 0]]);
    expect(intents.takePending()).toBeNull();
    intents.setVerticalVelocity(7);
    intents.impulse(1);
    expect(applyMotionImpulses(1, intents.takePending())).toBe(7);
    expect(() => intents.impulse(NaN)).toThrow("motion.impulse");
  });

  test("a batch that nobody takes stays small and keeps its sum", () => {
    const intents = createMotionIntents();
    for (let i = 0; i < 1000; i++) intents.impulse(1);
    const batch = intents.takePending();
    expect([batch.impulses.length <= 32, applyMotionImpulses(0, batch)]).toEqual([true, 1000]);
  });

  test("an impulse of 12 m/s under a pull of 24 peaks at 3 m after half a second", () => {
    const { ctx, steps, at } = start();
    ctx.player.motion.impulse(12);
    steps(10);
    expect(at()[1]).toBeCloseTo(3, 9);
  });

  test("a shove fades out, and does not pass a wall", () => {
    const { ctx, steps, at } = start();
    ctx.player.motion.pushHorizontal(6, 0);
    steps(40);
    expect(at()[0]).toBeWithin(1, 1.2);
    expect(ctx.scene.entity.get("player").velocity).toEqual([0, 0, 0]);
    ctx.scene.object.place("wall", 1, 0, 3);
    ctx.game.players.motion("player").pushHorizontal(0, 500);
    steps(40);
    expect(at()[2]).toBeWithin(2, 2.5);
  });

  test("a refused command leaves none behind, and one that waits survives a restore", () => {
    const launch = (refusal) => ({
      apply(ctx) {
        ctx.player.motion.setY(5);
        return refusal;
      },
    });
    const { runner, steps, at } = start({ commands: { refused: launch({ reason: "no" }), lift: launch() } });
    runner.command("refused");
    steps(1);
    expect(at()[1]).toBe(0);
    runner.command("lift");
    const other = start();
    other.runner.restore(JSON.parse(JSON.stringify(runner.snapshot())));
    other.steps(1);
    expect(other.at()[1]).toBe(5);
  });
});

describe("possession", () => {
  test("input moves the possessed entity, and the avatar again once that is gone", () => {
    const { ctx, steps, at } = start();
    const { possession } = ctx.player;
    ctx.scene.entity.spawn("horse", { id: "horse", movement: { walkSpeed: 10 } });
    expect(possession.possess("player", "horse")).toEqual({ reason: "not-owned" });
    possession.own("player", "horse");
    expect(possession.possess("player", "horse")).toBeNull();
    steps(20, { held: ["moveForward"] });
    expect([at("horse")[2], at()[2], possession.active("player")]).toEqual([10, 0, "horse"]);
    ctx.scene.entity.despawn("horse");
    steps(20);
    expect([at()[2], possession.active("player")]).toEqual([5, "player"]);
  });

  test("an entity has one rider, who lets go on leaving but still owns it", () => {
    const runner = createHostedGameRunner({ definition: start().definition });
    const ctx = runner.context();
    const { possession } = ctx.player;
    ctx.scene.entity.spawn("horse", { id: "horse" });
    for (const userId of ["ann", "bob"]) {
      runner.join(userId);
      possession.own(userId, "horse");
    }
    possession.own("bob", "ann");
    const tries = [
      possession.possess("ann", "horse"),
      possession.possess("bob", "horse"),
      possession.possess("bob", "ann"),
    ];
    expect(tries).toEqual([null, { reason: "occupied" }, { reason: "occupied" }]);
    runner.input("ann", { held: ["moveForward"] });
    runner.tick(0.05);
    runner.leave("ann");
    expect(ctx.scene.entity.get("horse").velocity).toEqual([0, 0, 0]);
    expect([possession.possess("bob", "horse"), possession.listOwned("ann")]).toEqual([null, ["horse"]]);
    possession.disown("bob", "horse");
    expect(possession.active("bob")).toBe("bob");
  });
});

describe("a game's own movement", () => {
  test("it keeps its memory between steps, and can use the built-in walking", () => {
    const step = (body, input, dt, { walk }) => {
      const count = (body.memory ?? 0) + 1;
      return { ...walk(body, input, dt, count <= 10 ? 2 : 4), memory: count };
    };
    const { steps, at } = start({ movement: { step } });
    steps(20, { held: ["moveForward"] });
    expect(at()[2]).toBeCloseTo(3, 9);
  });

  test.each([
    ["writes", (body, _input, _dt, { ctx }) => ctx.game.store.set("x", 1) ?? body, "movement.step may only read"],
    ["gives NaN", (body) => ({ ...body, position: [NaN, 0, 0] }), 'entity "player"'],
    ["gives nothing", () => {}, "movement.step gave"],
  ])("one that %s is reported, and the body stays", (_name, step, message) => {
    const { steps, at, errors } = start({ movement: { step } });
    steps(1, { held: ["moveForward"] });
    expect([at(), errors]).toEqual([[0, 0, 0], [expect.stringContaining(message)]]);
  });
});

test("a ray meets the nearest entity that no wall hides, but not the one that it starts in", () => {
  const { ctx } = start();
  const { entity, object } = ctx.scene;
  entity.spawn("near", { id: "near", position: [0, 0, 5] });
  entity.spawn("far", { id: "far", position: [0, 0, 9] });
  const ray = { origin: [0, 1, 0], direction: [0, 0, 2], maxDistance: 50, radius: 0.5 };
  expect(entity.raycast(ray)).toEqual({ id: "near", distance: 4.5, point: [0, 1, 4.5] });
  expect(entity.raycast({ ...ray, filter: (id) => id !== "near" }).id).toBe("far");
  expect([entity.raycast({ ...ray, origin: [0.6, 1, 0] }), entity.raycast({ ...ray, origin: [0, 2, 0] })]).toEqual([
    null,
    null,
  ]);
  expect(entity.raycast({ ...ray, origin: [0, 5, 5], direction: [0, -1, 0], height: 2 }).distance).toBe(3);
  object.place("wall", 0, 0, 3);
  expect(entity.raycast(ray)).toBeNull();
});
