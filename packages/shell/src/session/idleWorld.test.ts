import { expect, jest, onTestFinished, test } from "bun:test";
import { createSoloWorld, defineGame } from "@jgengine/core";
import { idleWorld } from "./idleWorld.js";
import { pausableWorld } from "./pausableWorld.js";

test("an idle solo world stands still, and a hosted one goes on with nothing held", () => {
  jest.useFakeTimers();
  onTestFinished(() => jest.useRealTimers());
  const solo = pausableWorld(createSoloWorld({ game: defineGame({ name: "keep" }) }));
  const told = [];
  const hosted = { setInput: (input) => told.push(input), advance: (seconds) => told.push(seconds) };
  const stops = [solo, hosted].map(idleWorld);
  jest.advanceTimersByTime(200);
  for (const stop of stops) stop();
  jest.advanceTimersByTime(200);
  expect([solo.ctx.time.now(), told]).toEqual([0, [{ held: [] }, 0.1, 0.1]]);
  solo.advance(0.1);
  expect(solo.ctx.time.now()).toBeGreaterThan(0);
});
