import { expect, test } from "bun:test";
import {
  chunkCoordAt,
  chunkKeyAt,
  chunkKeyOf,
  chunkKeysAround,
  chunkKeysInRadius,
  DEFAULT_CHUNK_SIZE,
  parseChunkKey,
} from "./chunks.js";

test("a chunk holds its low edges, and height plays no part", () => {
  expect([0, DEFAULT_CHUNK_SIZE - 0.1, DEFAULT_CHUNK_SIZE, -0.1].map((x) => chunkKeyAt([x, 999, 0]))).toEqual([
    "0,0",
    "0,0",
    "1,0",
    "-1,0",
  ]);
  expect(chunkCoordAt([-0, 0, 25], 10)).toEqual({ cx: 0, cz: 2 });
});

test("only the text that a key is written as parses", () => {
  expect(chunkKeyOf({ cx: -3, cz: 12 })).toBe("-3,12");
  expect(parseChunkKey("-3,12")).toEqual({ cx: -3, cz: 12 });
  for (const key of ["", "1", "1,2,3", "01,2", "-0,0", "1.5,2", " 1,2", "1,2\n"]) expect(parseChunkKey(key)).toBeNull();
});

test("a neighbourhood is a square, and a radius takes only the chunks that its circle touches", () => {
  expect(chunkKeysAround([1, 0, 1])).toHaveLength(9);
  expect(chunkKeysAround([1, 0, 1], 0)).toEqual(["0,0"]);
  // The corner at the origin is 14.1 m away, and the two sides 10 m.
  expect(chunkKeysInRadius([10, 0, 10], 12).sort()).toEqual(["-1,0", "0,-1", "0,0"]);
  expect(() => chunkKeysInRadius([0, 0, 0], 1e9)).toThrow("rings");
  expect(() => chunkKeyAt([0, 0, 0], 0)).toThrow("size");
});
