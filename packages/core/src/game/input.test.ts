import { expect, test } from "bun:test";
import { DEFAULT_WALK_CODES } from "../input/bindings.js";
import { checkInputFrame, readInputFrame } from "../input/inputFrame.js";
import { defineGame } from "./defineGame.js";
import { Simulation } from "./simulation.js";

function host() {
  const definition = defineGame({
    name: "pads",
    input: { ...DEFAULT_WALK_CODES, gas: { hold: ["KeyG"] } },
    commands: { shake: { apply: (ctx, options) => ctx.input.rumble(options) } },
    loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId }) },
  });
  const errors = [];
  const world = new Simulation({ definition, onError: (...report) => errors.push(report) }, "host");
  world.boot();
  world.join("ann");
  function step(frame) {
    world.input("ann", checkInputFrame(frame));
    world.step(0.1);
  }
  return { world, ctx: world.ctx, errors, step };
}

test("a stick's axis sets the pace of walking, though its action is held as well", () => {
  const { ctx, step } = host();
  const speedAt = (frame) => step(frame) ?? ctx.scene.entity.get("ann").velocity[2];
  const full = speedAt({ held: ["moveForward"] });
  expect(speedAt({ held: ["moveForward"], axes: { moveZ: 0.6 } })).toBeCloseTo(0.6 * full, 6);
});

test("the rules read how far an action is down, and what the pointer is over", () => {
  const { world, ctx, step } = host();
  const pointer = { x: 0.5, y: 0, point: [1, 2, 3], entity: "wolf" };
  step({ held: ["moveBack"], axes: { gas: 0.25 }, pointer });
  const read = [];
  const bindings = { pedal: { positive: ["gas"] }, both: { positive: ["gas"], negative: ["moveBack"] } };
  ctx.game.commands.define("read", { apply: () => void read.push(ctx.input.axis(bindings), ctx.input.pointer()) });
  world.command("ann", "read", {});
  expect(read).toEqual([{ pedal: 0.25, both: -0.75 }, pointer]);
});

test.each([{ point: [1, 2] }, { point: null }, { entity: 7 }, { object: "x".repeat(257) }])(
  "a malformed hit (%#) makes a frame invalid",
  (hit) => expect(readInputFrame({ pointer: { x: 0, y: 0, ...hit } }).reason).toBe("invalid-input"),
);

test("a rumble goes to one player, and a wrong one is refused", () => {
  const { world, errors } = host();
  const sent = [];
  world.onEvent = ({ name, payload, to }) => sent.push([name, payload, to]);
  for (const options of [{ strong: 0.5 }, { to: "bob", weak: 0, durationMs: 50 }, { strong: 2 }]) {
    world.command("ann", "shake", options);
  }
  expect(sent).toEqual([
    ["input.rumble", { strong: 0.5, weak: 0.5, durationMs: 200, to: "ann" }, ["ann"]],
    ["input.rumble", { strong: 1, weak: 0, durationMs: 50, to: "bob" }, ["bob"]],
  ]);
  expect(errors).toHaveLength(1);
});
