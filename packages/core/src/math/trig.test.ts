import { describe, expect, test } from "bun:test";
import { SPECIAL_VALUES, worstUlps } from "./floats.fixture.js";
import { atan2, cos, sin } from "./trig.js";

describe.each([
  ["sin", sin, Math.sin],
  ["cos", cos, Math.cos],
])("%s", (_name, ours, native) => {
  test.each([
    ["within a turn", (s) => [s.between(-7, 7)]],
    ["on both sides of the switch to long reduction", (s) => [s.between(-2e6, 2e6)]],
    ["next to multiples of π/2", (s) => [Math.round(s.between(-1e6, 1e6)) * (Math.PI / 2)]],
    ["at any magnitude", (s) => [s.anySize()]],
  ])("is within 2 ulp %s", (_range, draw) => {
    expect(worstUlps(ours, native, draw)).toBeLessThanOrEqual(2);
  });

  test("treats special values as Math does", () => {
    for (const x of [...SPECIAL_VALUES, Number.MIN_VALUE, Math.PI / 2, Math.PI]) expect(ours(x)).toBe(native(x));
  });
});

describe("atan2", () => {
  test.each([
    ["across a map", (s) => [s.between(-1000, 1000), s.between(-1000, 1000)]],
    ["at any magnitude", (s) => [s.anySize(), s.anySize()]],
  ])("is within 2 ulp %s", (_range, draw) => {
    expect(worstUlps(atan2, Math.atan2, draw)).toBeLessThanOrEqual(2);
  });

  test("treats axes, diagonals and special values as Math does", () => {
    const values = [...SPECIAL_VALUES, 3, -3];
    for (const y of values) for (const x of values) expect([y, x, atan2(y, x)]).toEqual([y, x, Math.atan2(y, x)]);
  });
});
