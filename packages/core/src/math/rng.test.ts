import { expect, test } from "bun:test";
import { createGameContext } from "../game/createGameContext.js";
import { defineGame } from "../game/defineGame.js";
import { hashString, restoreRng, rngStateOf, seededRng, seededStreams } from "./rng.js";

const draws = (rng, count = 5) => Array.from({ length: count }, rng);

test("a seed gives one sequence, and another seed another", () => {
  expect(draws(seededRng("a"))).toEqual(draws(seededRng("a")));
  expect(draws(seededRng("a"))).not.toEqual(draws(seededRng("b")));
});

test("a saved position resumes the sequence, through JSON too", () => {
  const rng = seededRng(1);
  draws(rng);
  const other = seededRng(2);
  other.restore(JSON.parse(JSON.stringify(rng.state())));
  expect(draws(other)).toEqual(draws(rng));
});

test("draws, and the first draws of neighbouring seeds, fill ten bins evenly", () => {
  for (const values of [draws(seededRng(0), 20_000), draws((_, seed) => seededRng(seed)(), 20_000)]) {
    const bins = Array(10).fill(0);
    for (const value of values) bins[Math.floor(value * 10)]++;
    // With nine degrees of freedom, chi-squared passes 27.9 once in a thousand.
    expect(bins.reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0)).toBeLessThan(27.9);
  }
});

test("streams differ by name and by seed, however the two are split", () => {
  expect(draws(seededStreams("s")("loot"))).toEqual(draws(seededStreams("s")("loot")));
  expect(draws(seededStreams("s")("loot"))).not.toEqual(draws(seededStreams("s")("weather")));
  expect(draws(seededStreams("ab")("c"))).not.toEqual(draws(seededStreams("a")("bc")));
});

test("like strings get different 32-bit hashes", () => {
  const hashes = Array.from({ length: 2000 }, (_, i) => hashString(`e${i}`));
  expect(new Set(hashes).size).toBe(2000);
  expect(hashes.every((hash) => hash === hash >>> 0)).toBe(true);
});

test("a world's generator and a seeded one both go back to a position, and refuse what is none", () => {
  const ctx = createGameContext({ definition: defineGame({ name: "dice" }) });
  for (const rng of [ctx.rng, seededRng("dice")]) {
    const start = JSON.parse(JSON.stringify(rngStateOf(rng)));
    const first = draws(rng);
    restoreRng(rng, start);
    expect(draws(rng)).toEqual(first);
    for (const wrong of [null, [1, 2, 3], [1, 2, 3, -1], [1, 2, 3, 0.5]])
      expect(() => restoreRng(rng, wrong)).toThrow("four unsigned");
  }
  expect(rngStateOf(Math.random)).toBeNull();
  expect(() => restoreRng(Math.random, [1, 2, 3, 4])).toThrow("has no position");
});

test("a refused command's restore of the world's generator is undone", () => {
  const ctx = createGameContext({ definition: defineGame({ name: "dice" }) });
  const before = rngStateOf(ctx.rng);
  ctx.game.commands.define("cheat", { apply: () => restoreRng(ctx.rng, [1, 2, 3, 4]) ?? { reason: "no" } });
  expect([ctx.game.commands.run("cheat").status, rngStateOf(ctx.rng)]).toEqual(["rejected", before]);
});
