import { expect, test } from "bun:test";
import { defineGame } from "../../index.js";
import { BIND } from "../../movement/bodies/openPhysics.js";
import { withStatelessWorld } from "./statelessWorld.js";

test("a world's physics is freed after each call, whether that returns, throws or cannot boot", () => {
  let held = 0;
  const backend = () => {
    held++;
    return { [BIND]: () => ({ api: {}, step() {}, release: () => void held-- }) };
  };
  const fail = () => {
    throw new Error("broken");
  };
  const call = (onInit, work) => {
    const definition = defineGame({ name: "g", physics: { backend }, loop: { onInit } });
    return withStatelessWorld({ definition, hz: 20, maxSteps: 20, graceMs: 1000, minPlayersToStart: 1 }, [], 0, work);
  };
  expect(call(undefined, () => held)).toBe(1);
  expect(() => call(undefined, fail)).toThrow("broken");
  expect(() => call(fail, () => {})).toThrow("onInit");
  expect(held).toBe(0);
});
