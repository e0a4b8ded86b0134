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
