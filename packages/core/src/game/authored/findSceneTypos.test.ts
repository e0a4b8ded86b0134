import { expect, test } from "bun:test";
import { gameOf, piece } from "./authored.fixture.js";
import { findSceneTypos } from "./findSceneTypos.js";

test("a mistyped catalogId or kind is named once, and names of the game's own are not", () => {
  const objects = ["wall", "wlal", "wlal", "rock"].map((catalogId, at) => piece(`o${at}`, 0, 0, { catalogId }));
  const kinds = ["spwan", "spawn", "spawn2", "vendor", "Pond", "pond"];
  const markers = kinds.map((kind, at) => ({ id: `m${at}`, kind, position: [0, 0, 0] }));
  const content = { objectById: (kind) => (kind === "rock" ? { solid: false } : null) };
  expect(findSceneTypos(gameOf({ objects, markers }, { content, kinds: { pond: () => ({}) } }))).toEqual([
    'The catalogId "wlal" of "o1" has no asset or content, so it collides as a 1 m cube. The nearest that has is "wall".',
    'The kind "spwan" of "m0" does nothing by itself. Is it "spawn"?',
    'The kind "Pond" of "m4" does nothing by itself. Is it "pond"?',
  ]);
});
