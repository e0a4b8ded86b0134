import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { defineDraft } from "./progress/defineDraft.js";
import { defineUnlocks } from "./progress/defineUnlocks.js";
import { defineCards } from "./tabletop/defineCards.js";
import { defineSpawnDirector } from "./waves/defineSpawnDirector.js";

// A part's handle holds no state, so a second definition on one world stands for a new version on an old save.

test("a deck that is over its new limit can be drawn from, but not added to", () => {
  const { ctx } = play();
  const cards = (limit) => defineCards("c", { deck: { visibility: "hidden", limit }, table: { visibility: "public" } });
  cards(9).set(ctx, "deck", ["a", "b", "c"]);
  expect(cards(1).draw(ctx, "deck", "table")).toEqual({ ok: true, cards: ["a"] });
  expect(cards(1).draw(ctx, "table", "deck").reason).toBe("pile-full");
});

test("a dropped unlock is not listed, and is there again if the game brings it back", () => {
  const { ctx } = play();
  const [both, one] = [defineUnlocks("u", { fire: {}, ice: {} }), defineUnlocks("u", { ice: {} })];
  both.unlock(ctx, "ann", "fire");
  one.unlock(ctx, "ann", "ice");
  expect([one.list(ctx, "ann"), both.list(ctx, "ann")]).toEqual([["ice"], ["fire", "ice"]]);
});

test("a saved offer does not take an upgrade past its new limit, and its pick is kept", () => {
  const { ctx } = play();
  const before = defineDraft("d", { upgrades: { haste: {} } });
  before.earn(ctx, "ann", 2);
  before.choose(ctx, "ann", "haste");
  const after = defineDraft("d", { upgrades: { haste: { maxStacks: 1 }, might: {} } });
  expect(after.choose(ctx, "ann", "haste")).toEqual({ reason: "not-offered" });
  after.earn(ctx, "ann", 0);
  expect([after.offer(ctx, "ann"), after.pending(ctx, "ann")]).toEqual([["might"], 1]);
});

test("a director stops saving for an entry that its wave can no longer buy", () => {
  const { ctx } = play();
  const director = (wave) => defineSpawnDirector("w", { waves: [{ budget: 1, ...wave }] });
  const ogre = { id: "ogre", cost: 9 };
  expect(director({ budgetPerSecond: 1, entries: [ogre] }).advance(ctx, 0.1, { alive: 0 })).toEqual([]);
  expect(director({ entries: [ogre, { id: "rat" }] }).advance(ctx, 0.1, { alive: 0 })).toEqual([
    { entryId: "rat", wave: 1 },
  ]);
});
