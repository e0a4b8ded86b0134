import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { play } from "../../game/play.fixture.js";
import { heard } from "../heard.fixture.js";
import { defineCards } from "./defineCards.js";
import { defineTurns } from "./defineTurns.js";

describe("cards", () => {
  const cards = defineCards("game", {
    deck: { visibility: "hidden", refillFrom: "discard" },
    discard: { visibility: "public" },
    hand: { visibility: "owner", limit: 3 },
  });
  const hand = ["hand", "ann"];

  test("are drawn from the top, then from the shuffled discards, and a refusal moves none", () => {
    const { ctx } = play();
    cards.set(ctx, "deck", ["A", "B", "C"]);
    expect(cards.draw(ctx, "deck", hand, 2)).toEqual({ ok: true, cards: ["A", "B"] });
    expect(cards.move(ctx, "C", hand, "discard")).toEqual({ reason: "no-such-card" });
    expect(cards.move(ctx, "B", hand, "discard")).toBeNull();
    const before = ctx.sim.hash();
    expect([cards.draw(ctx, "deck", hand, 3).reason, ctx.sim.hash()]).toEqual(["not-enough-cards", before]);
    expect(cards.draw(ctx, "deck", hand, 2).cards).toEqual(["C", "B"]);
    cards.set(ctx, "deck", ["D"]);
    expect([cards.draw(ctx, "deck", hand).reason, cards.move(ctx, "D", "deck", hand).reason]).toEqual([
      "pile-full",
      "pile-full",
    ]);
    expect(["deck", "discard", hand].map((pile) => cards.count(ctx, pile))).toEqual([1, 0, 3]);
  });

  test("are conserved by any run of draws, moves and shuffles", () => {
    const piles = ["deck", "discard", hand, ["hand", "__proto__"]];
    const [pile, deck] = [fc.constantFrom(...piles), [..."AABCDE"]];
    const operations = fc.array(fc.tuple(fc.nat(2), pile, pile, fc.nat(5)), { maxLength: 30, size: "max" });
    const holds = (steps) => {
      const { ctx } = play();
      cards.set(ctx, "deck", deck);
      for (const [kind, from, to, n] of steps) {
        if (kind === 0) cards.draw(ctx, from, to, n);
        else if (kind === 1) cards.move(ctx, deck[n], from, to);
        else cards.shuffle(ctx, from);
      }
      expect(piles.flatMap((each) => cards.list(ctx, each)).sort()).toEqual(deck);
      expect(piles.map((each) => cards.count(ctx, each))).toEqual(piles.map((each) => cards.list(ctx, each).length));
    };
    fc.assert(fc.property(operations, holds), { seed: 1, numRuns: 60 });
  });

  test("come out of a shuffle in each order equally often", () => {
    const { ctx } = play();
    const orders = {};
    for (let i = 0; i < 1200; i++) {
      cards.set(ctx, "deck", ["A", "B", "C"]);
      cards.shuffle(ctx, "deck");
      const order = cards.list(ctx, "deck").join("");
      orders[order] = (orders[order] ?? 0) + 1;
    }
    expect(Object.values(orders).map((count) => Math.abs(count - 200) < 40)).toEqual(Array(6).fill(true));
  });

  test("name a wrong pile or definition", () => {
    const { ctx } = play();
    expect(() => cards.list(ctx, "hand")).toThrow('write ["hand", userId]');
    expect(() => cards.list(ctx, ["deck", "ann"])).toThrow('write "deck" alone');
    expect(() => cards.set(ctx, hand, [..."ABCD"])).toThrow("from 0 to 3, not 4");
    expect(() => defineCards("g", { deck: { visibility: "hidden", refillFrom: "bin" } })).toThrow("deck.refillFrom");
    expect(() => defineCards("g", { hand: { visibility: "owner", perPlayer: false } })).toThrow("hand is shared");
  });
});

describe("turns", () => {
  const turns = defineTurns("game", { seconds: 1 });

  test("pass when their player ends them or their time runs out, and count rounds", () => {
    const { ctx, steps } = play({ systems: [turns.system] });
    const events = heard(ctx, "turn.ended");
    turns.start(ctx, ["ann", "bob"]);
    expect([turns.end(ctx, "bob"), turns.end(ctx, "ann")]).toEqual([{ reason: "not-your-turn" }, null]);
    steps(19);
    expect(turns.check(ctx, "bob")).toBeNull();
    steps(1);
    expect(turns.current(ctx)).toMatchObject({ userId: "ann", turn: 3, round: 2, endsAt: expect.closeTo(2) });
    expect(events.map(([, { userId, cause }]) => `${userId} ${cause}`)).toEqual(["ann ended", "bob timeout"]);
    turns.stop(ctx);
    expect(turns.current(ctx)).toBeNull();
  });

  test("go on as players come and go, and end with the last", () => {
    const { ctx } = play({ systems: [turns.system] });
    for (const userId of ["ann", "bob", "cat", "bob"]) turns.add(ctx, userId);
    turns.remove(ctx, "bob");
    turns.remove(ctx, "ann");
    expect(turns.current(ctx)).toMatchObject({ userId: "cat", order: ["cat"], round: 1 });
    turns.remove(ctx, "cat");
    expect(turns.current(ctx)).toBeNull();
    expect(() => turns.start(ctx, ["ann", "ann"])).toThrow("names someone twice");
  });
});
