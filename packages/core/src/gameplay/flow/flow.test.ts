import { expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { heard } from "../heard.fixture.js";
import { defineFeed } from "./defineFeed.js";
import { gamePhase, setGamePhase } from "./gamePhase.js";

test("a world is playing until its phase is set, and only a change is announced", () => {
  const { ctx } = play();
  const events = heard(ctx, "phase.changed");
  for (const phase of ["playing", "ended", "ended"]) setGamePhase(ctx, phase);
  expect([gamePhase(ctx), events]).toEqual(["ended", [["phase.changed", { from: "playing", to: "ended" }]]]);
  expect(() => setGamePhase(ctx, "over")).toThrow('must be one of "menu"');
});

test("a feed keeps its latest entries in order, with a user's own among them", () => {
  const feed = defineFeed("log", { limit: 3 });
  const { ctx } = play();
  const texts = (userId) => feed.recent(ctx, userId).map(({ data }) => data);
  for (let i = 1; i <= 11; i++) feed.push(ctx, i, i === 10 ? { to: "ann" } : undefined);
  expect([texts(), texts("ann"), texts("bob")]).toEqual([
    [8, 9, 11],
    [9, 10, 11],
    [8, 9, 11],
  ]);
  expect(() => feed.push(ctx, "secret", { to: undefined })).toThrow("to must be a string");
  feed.clear(ctx);
  expect(texts("ann")).toEqual([]);
});
