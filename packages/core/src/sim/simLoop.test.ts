import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { createPoseHistory } from "./poseInterpolation.js";
import { createSimLoop } from "./simLoop.js";

test("a fixed rate takes the same steps however the time is cut", () => {
  for (const frameRate of [20, 30, 60, 144]) {
    const loop = createSimLoop({ hz: 20 });
    const steps = [];
    for (let frame = 0; frame < 10 * frameRate; frame++) loop.advance(1 / frameRate, (dt) => steps.push(dt));
    expect(steps).toEqual(Array(200).fill(0.05));
  }
});

test("a stall is dropped rather than played back", () => {
  const loop = createSimLoop({ hz: 10 });
  expect(loop.advance(3.05, () => {})).toEqual({ steps: 5, dropped: 25, tick: 5, alpha: expect.closeTo(0.5) });
  expect(loop.advance(0.01, () => {}).steps).toBe(0);
});

test("without a rate each advance is a step, until one is set", () => {
  const loop = createSimLoop();
  const steps = [];
  loop.advance(0.3, (dt, tick) => steps.push([dt, tick]));
  loop.retune({ hz: 4 });
  loop.advance(0.375, (dt, tick) => steps.push([dt, tick]));
  expect(steps).toEqual([
    [0.3, 1],
    [0.25, 2],
  ]);
  const copy = createSimLoop({ hz: 4 });
  copy.restore(loop.snapshot());
  expect([copy.tick(), copy.alpha()]).toEqual([2, 0.5]);
  for (const seconds of [-1, NaN, Infinity]) expect(() => loop.advance(seconds, () => {})).toThrow("seconds");
});

test("an entity is drawn between its last two poses, and where it is once it rests or after a teleport", () => {
  const moves = [
    [2, 0, 0],
    [2, 0, 0],
    [50, 0, 0],
  ];
  const onTick = (ctx) => {
    ctx.scene.entity.setPose("a", { position: [-1, 0, 0] });
    ctx.scene.entity.setPose("a", { position: moves[ctx.sim.tick() - 1] });
  };
  const { ctx, entity } = play({ loop: { onTick } });
  entity.spawn("x", { id: "a" });
  const drawnAfter = (seconds) => ctx.sim.advance(seconds) && ctx.sim.renderPose("a")[0];
  expect([0.0625, 0.05, 0.05].map(drawnAfter)).toEqual([expect.closeTo(0.5), 2, 50]);
  expect(ctx.sim.renderPose("nobody")).toBeNull();
});

test("a turn is drawn the short way round", () => {
  const history = createPoseHistory();
  history.record("a", 0, 0, 0, 3);
  expect(history.sample("a", [0, 0, 0, -3], 0.5)[3]).toBeCloseTo(Math.PI);
});
