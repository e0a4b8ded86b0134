import { expect, test } from "bun:test";
import { KeyedRateWindow } from "./rateWindow.js";

test("each key has a limit of its own, and is forgotten once that has passed", () => {
  const limiter = new KeyedRateWindow({ count: 1, perMs: 100 });
  expect([limiter.allow("ann", 0), limiter.allow("ann", 99), limiter.allow("bob", 99)]).toEqual([true, false, true]);
  expect(limiter.allow("ann", 200)).toBe(true);
  expect([...limiter.keys.keys()]).toEqual(["ann"]);
});

test("past maxKeys the key that was used longest ago is forgotten, and asking counts nothing", () => {
  const limiter = new KeyedRateWindow({ count: 1, perMs: 100 }, 2);
  for (const key of ["ann", "bob", "ann", "cat"]) limiter.allow(key, 0);
  expect(["ann", "bob", "bob", "cat"].map((key) => limiter.hasRoom(key, 1))).toEqual([false, true, true, false]);
});
