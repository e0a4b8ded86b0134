import { seededRng } from "@jgengine/core";

const COLORS = [
  "#e2574c",
  "#3f86d9",
  "#9763d1",
  "#ee8a2e",
  "#e0609f",
  "#1fa39a",
  "#5a62d6",
  "#b8452f",
  "#55708a",
  "#c79a12",
];
const TRAITS = "Amber Bold Brisk Calm Clever Dusky Gentle Jolly Keen Lucky Merry Misty Nimble Quiet Rosy Sunny".split(
  " ",
);
const ANIMALS = "Badger Crane Finch Fox Hare Heron Lark Lynx Marten Newt Otter Owl Puffin Seal Stoat Wren".split(" ");

/** A player's name and colour follow from their id, so showing them needs no row of theirs. */
export function settlerOf(userId: string): { readonly name: string; readonly color: string } {
  const random = seededRng(userId);
  const pick = (list: readonly string[]): string => list[Math.floor(random() * list.length)];
  return { name: `${pick(TRAITS)} ${pick(ANIMALS)}`, color: pick(COLORS) };
}
