import { expect, test } from "bun:test";
import fc from "fast-check";
import { createGameContext } from "../game/createGameContext.js";
import { defineGame } from "../game/defineGame.js";
import { balanceAfter, defineCurrency, roundCurrency } from "./currency.js";

const cash = defineCurrency({ id: "cash", decimals: 2 });

test("amounts round to the nearest minor unit, halves up, as they were written", () => {
  expect([1.005, 1.004, 0.285, 8.345, 1e-9].map((n) => roundCurrency(cash, n))).toEqual([1.01, 1, 0.29, 8.35, 0]);
  expect(roundCurrency(defineCurrency({ id: "gems" }), 2.5)).toBe(3);
});

test("sums agree with integer arithmetic at every precision and size", () => {
  const minor = fc.bigInt(0n, 499_999_999_999_999n);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 8 }), minor, minor, (decimals, a, b) => {
      const currency = defineCurrency({ id: "c", decimals });
      const major = (units) => Number(`${units}e-${decimals}`);
      expect(balanceAfter(currency, major(a), 1, major(b))).toBe(major(a + b));
      expect(balanceAfter(currency, major(a + b), -1, major(b))).toBe(major(a));
    }),
    { numRuns: 2000 },
  );
});

test("a live world's wallet spends ten dimes as one dollar, and stops short of losing a cent", () => {
  const { economy } = createGameContext({ definition: defineGame({ name: "shop" }) }).game;
  for (let dime = 0; dime < 10; dime++) economy.grant("ann", cash, 0.1);
  expect([economy.balance("ann", cash), economy.balance("ann", "cash")]).toEqual([1, 1]);
  expect(economy.charge("ann", cash, 1.01)).toEqual({ reason: "insufficient-funds" });
  expect(() => economy.grant("ann", cash, 9_999_999_999_999)).toThrow("too large");
  expect(economy.charge("ann", cash, 1)).toBeNull();
  expect(economy.balance("ann", cash)).toBe(0);
});

test("a wrong precision throws", () => {
  for (const decimals of [-1, 1.5, 9, "2"]) expect(() => defineCurrency({ id: "c", decimals })).toThrow("decimals");
  expect(() => roundCurrency({ id: "c" }, 1)).toThrow("defineCurrency");
});
