import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { createInputSnapshot } from "../input/inputSnapshot.js";

function recording(config = {}) {
  const held = [];
  return { held, ...play({ ...config, loop: { onTick: (ctx) => held.push(ctx.input.held().join("+")) } }) };
}

test("frames take effect at their ticks, whatever order they came in, and stay in force", () => {
  const { runner, steps, held } = recording();
  runner.input({ tick: 4, held: ["b"] });
  runner.input({ tick: 2, held: ["a"] });
  steps(5);
  runner.input({ tick: 1, held: ["late"] });
  steps(1);
  expect(held).toEqual(["", "a", "a", "b", "b", "late"]);
});

test("a tap between two steps is held for one", () => {
  const { runner, steps, held } = recording();
  runner.input({ held: ["fire"] });
  runner.input({ held: ["aim"] });
  steps(2);
  expect(held).toEqual(["aim+fire", "aim"]);
});

test("a bound action runs its command once for each press, and an unbound one never", () => {
  const runs = [];
  const command = (name) => ({ apply: (ctx, input) => void runs.push([name, ctx.player.userId, input]) });
  const { steps } = recording({
    input: { wave: ["KeyE"] },
    commands: { wave: command("wave"), sell: command("sell") },
  });
  steps(3, { held: ["wave", "sell"] });
  steps(1, { held: [] });
  steps(1, { held: ["wave"] });
  expect(runs).toEqual([
    ["wave", "ann", {}],
    ["wave", "ann", {}],
  ]);
});

test("analog values are clamped, and a malformed frame throws with its field", () => {
  const { ctx, runner, steps } = recording();
  steps(1, { axes: { steer: 7 }, pointer: { x: -3, y: 0.5 }, look: { yaw: 9, pitch: 0 } });
  expect(ctx.game.players.input("ann")).toEqual({
    held: [],
    axes: { steer: 1 },
    pointer: { x: -1, y: 0.5 },
    look: { yaw: 9, pitch: 0 },
  });
  expect(ctx.input.axis({ a: { analog: "steer" }, b: { pointer: "y" } })).toEqual({ a: 1, b: 0.5 });
  expect(ctx.game.players.input("bob")).toBeNull();
  for (const frame of [
    { held: "a" },
    { held: Array(33).fill("a") },
    { look: { yaw: NaN } },
    { axes: { a: "1" } },
    { tick: 0.5 },
    { hold: [] },
  ]) {
    expect(() => runner.input(frame)).toThrow(`${Object.keys(frame)[0]}:`);
  }
});

test("an input snapshot of its own samples axes from held actions", () => {
  const input = createInputSnapshot();
  input.publish(["left", "brake"]);
  const bindings = { steer: { positive: ["right"], negative: ["left"] }, pedal: { negative: ["brake"] } };
  expect(input.axis(bindings, { pedal: { min: 0, max: 1 } })).toEqual({ steer: -1, pedal: 0 });
  expect([input.isDown("left"), input.pointer()]).toEqual([true, null]);
});
