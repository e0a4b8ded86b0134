import { expect, test } from "bun:test";
import { readQuantity } from "./readQuantity.js";

const refused = { ok: false, reason: "invalid-quantity" };

test("only a whole number of at least one is a quantity", () => {
  expect(readQuantity(3)).toEqual({ ok: true, quantity: 3 });
  for (const value of [0, -1, 2.5, 2 ** 53, 1e308, Infinity, NaN, "3", "", null, undefined, true, [3], {}, 3n]) {
    expect(readQuantity(value)).toEqual(refused);
  }
});

test("both bounds are included, and nothing is clamped to them", () => {
  expect([-3, -2, 5, 6].map((n) => readQuantity(n, { min: -2, max: 5 }).ok)).toEqual([false, true, true, false]);
  expect(readQuantity(-0, { min: 0 })).toEqual({ ok: true, quantity: 0 });
  expect(readQuantity(1, { max: 0 })).toEqual(refused);
});

test("a wrong bound throws", () => {
  expect(() => readQuantity(1, { max: NaN })).toThrow("max");
  expect(() => readQuantity(1, { maximum: 3 })).toThrow("maximum");
});
