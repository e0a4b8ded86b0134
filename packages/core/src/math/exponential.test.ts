import { expect, test } from "bun:test";
import { exp, log, pow } from "./exponential.js";
import { SPECIAL_VALUES, worstUlps } from "./floats.fixture.js";

test.each([
  ["exp near zero", 1, exp, Math.exp, (s) => [s.between(-2, 2)]],
  ["exp from underflow to overflow", 1, exp, Math.exp, (s) => [s.between(-750, 715)]],
  ["log near one", 1, log, Math.log, (s) => [s.between(0.5, 2)]],
  ["log at any magnitude", 1, log, Math.log, (s) => [Math.abs(s.anySize())]],
  ["pow over game ranges", 2, pow, Math.pow, (s) => [s.between(0, 100), s.between(-30, 30)]],
  ["pow of any base", 2, pow, Math.pow, (s) => [Math.abs(s.anySize()), s.between(-2, 2)]],
  ["pow to any exponent", 2, pow, Math.pow, (s) => [s.between(2, 100), s.anySize()]],
  ["pow at its worst, huge exponents near √2,", 24, pow, Math.pow, (s) => [s.between(1.3, 1.5), s.between(1e3, 2e3)]],
])("%s is within %d ulp", (_name, ulps, ours, native, draw) => {
  expect(worstUlps(ours, native, draw)).toBeLessThanOrEqual(ulps);
});

test("exp and log treat special values as Math does", () => {
  for (const x of [...SPECIAL_VALUES, 1e300, -1e300, 710, -745, -746]) expect(exp(x)).toBe(Math.exp(x));
  for (const x of [...SPECIAL_VALUES, 1, -1, 2, Number.MIN_VALUE, Number.MAX_VALUE]) expect(log(x)).toBe(Math.log(x));
});

test("pow treats special values and negative bases as Math does", () => {
  for (const x of [...SPECIAL_VALUES, 1, -1, 4, -4, 0.25, -0.25]) {
    for (const y of [...SPECIAL_VALUES, 1, -1, 2, -2, 3, -3, 0.5, -0.5, 1e308, -1e308, Number.MAX_SAFE_INTEGER]) {
      expect([x, y, pow(x, y)]).toEqual([x, y, x ** y]);
    }
  }
});

test("whole powers are exact where a double can hold them, and rounded once beyond", () => {
  for (let base = -40; base <= 40; base++) {
    for (let n = 0; n <= 64; n++) expect(pow(base, n)).toBe(Number(BigInt(base) ** BigInt(n)));
  }
  for (let n = -1074, expected = Number.MIN_VALUE; n <= 1024; n++, expected *= 2) expect(pow(2, n)).toBe(expected);
  expect(pow(1.5, 5)).toBe(243 / 32);
  expect(pow(10, -3)).toBe(0.001);
});
