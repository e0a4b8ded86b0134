import { expect, test } from "bun:test";
import { defineCurrency } from "../../gameplay/currency.js";
import { balanceOf, chargePlayer, grantPlayer } from "./playerWallet.js";
import { createEmptyPlayerRow, createRuntimeSnapshot } from "./snapshot.js";

const cash = defineCurrency({ id: "__proto__", decimals: 2 });
const start = createRuntimeSnapshot({ gameId: "g", serverId: "s", players: { ann: createEmptyPlayerRow("ann") } });

test("grants and charges are exact, and mark only their player", () => {
  const granted = grantPlayer(grantPlayer(start, "ann", cash, 0.1), "ann", cash, 0.2);
  expect(balanceOf(granted.players.ann, cash)).toBe(0.3);
  expect(balanceOf(chargePlayer(granted, "ann", cash, 0.3).players.ann, cash)).toBe(0);
  expect(granted.dirty).toEqual({ server: false, players: ["ann"], chunks: [] });
  expect(chargePlayer(granted, "ann", cash, 0.31)).toEqual({ reason: "insufficient-funds" });
  expect(grantPlayer(granted, "ann", cash, 9_999_999_999_999.99)).toEqual({ reason: "wallet-full" });
});

test("a negative, huge or text amount is refused either way", () => {
  for (const amount of [-1, -0.001, 1e300, Infinity, NaN, "5", null, undefined]) {
    for (const currency of [cash, "bare"]) {
      expect(grantPlayer(start, "ann", currency, amount)).toEqual({ reason: "invalid-amount" });
      expect(chargePlayer(start, "ann", currency, amount)).toEqual({ reason: "invalid-amount" });
    }
  }
});

test("a player outside the snapshot is the programmer's mistake", () => {
  expect(() => chargePlayer(start, "constructor", cash, 1)).toThrow("scope");
});
