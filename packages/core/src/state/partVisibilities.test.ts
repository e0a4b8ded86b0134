import { expect, test } from "bun:test";
import { notePartTable } from "./partVisibilities.js";
import { WorldState } from "./worldState.js";

test.each([
  ["all", "all", "all"],
  ["owner", "owner", "owner"],
  ["all", "owner", "owner"],
  ["owner", "all", "owner"],
  ["all", "nobody", "nobody"],
  ["nobody", "all", "nobody"],
  ["all", undefined, "nobody"],
])("a table saved for %s, and now defined for %s, is sent to %s until it is used", (saved, defined, audience) => {
  const name = `sample:${saved}:${defined}`;
  if (defined) notePartTable({ name, visibility: defined });
  expect(new WorldState(() => {}).adopt(name, saved).audience).toBe(audience);
});

test("another game's part of the same name widens no save, and gives way to the game's own", () => {
  notePartTable({ name: "sample:shared", visibility: "all" });
  notePartTable({ name: "sample:shared", visibility: "owner" });
  const audienceOf = (saved) => new WorldState(() => {}).adopt("sample:shared", saved).audience;
  expect(["owner", "nobody"].map(audienceOf)).toEqual(["owner", "nobody"]);
  const state = new WorldState(() => {});
  state.adopt("sample:shared", "all");
  expect(state.table({ name: "sample:shared", visibility: "owner" }).audience).toBe("owner");
});
