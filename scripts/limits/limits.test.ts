import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findFiles, root } from "../workspace.js";
import { CONVEX_PROBES } from "./convexProbes.fixture.js";
import { ELSEWHERE } from "./elsewhere.fixture.js";
import { FRAME_PROBES } from "./frameProbes.fixture.js";
import { GAME_PROBES } from "./gameProbes.fixture.js";
import { HOST_PROBES } from "./hostProbes.fixture.js";
import { LIVE_WORLD_PROBES } from "./liveWorldProbes.fixture.js";
import { NODE_PROBES } from "./nodeProbes.fixture.js";
import { PEER_PROBES } from "./peerProbes.fixture.js";
import { SOCIAL_PROBES } from "./socialProbes.fixture.js";
import { SOURCES } from "./sources.fixture.js";
import { STATELESS_PROBES } from "./statelessProbes.fixture.js";
import { TOOL_PROBES } from "./toolProbes.fixture.js";
import { WAIT_PROBES } from "./waitProbes.fixture.js";
import { WORLD_PROBES } from "./worldProbes.fixture.js";

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, MB: 1e6, s: 1000 };
const read = (path) => readFileSync(join(root, path), "utf8");

/** By name, each row's value in the source's units, and what it says happens beyond it. */
const rows = new Map(
  [...read("docs/limits.md").matchAll(/^\| (.+?) +\| (\d.*?) +\|.*\| (.+?) +\|$/gm)].map(([, name, cell, beyond]) => {
    const [count, perMs] = cell.split(" in ").map((part) => {
      const [digits, unit] = part.split(" ");
      return Number(digits.replaceAll(",", "")) * (UNITS[unit] ?? 1);
    });
    return [name, { count, value: perMs ? { count, perMs } : count, beyond }];
  }),
);

/** The value that follows a name or a text. It may name a constant of another file in its folder. */
function valueIn(path, before) {
  const expression = /(\{ count: [^}]+\}|\d[\d_e]*(?: (?:\*\*?|-) (?:\d[\d_]*|[A-Z_]{2,}))*)/.source;
  const found = new RegExp(`(?<![\\w.])${RegExp.escape(before)}(?: = | \\?\\? |: | )?${expression}`).exec(read(path));
  const constant = (name) =>
    findFiles(`${dirname(path)}/*.ts`)
      .map((other) => valueIn(other, `const ${name}`))
      .find(Boolean);
  return found ? new Function(`return ${found[1].replace(/[A-Z][A-Z_]+/g, constant)}`)() : undefined;
}

test("each value in the table is the one in the source", () => {
  const inSource = Object.entries(SOURCES).map(([name, place]) => {
    const [module, before] = place.split("#");
    return [name, valueIn(`packages/${module.replace("/", "/src/")}.ts`, before)];
  });
  expect([...rows].map(([name, { value }]) => [name, value])).toEqual(inSource);
});

// A probe goes as far as it is told. It gives true if all went well, and otherwise the reason or a word for what happened.
const probes = {
  ...HOST_PROBES,
  ...SOCIAL_PROBES,
  ...PEER_PROBES,
  ...GAME_PROBES,
  ...TOOL_PROBES,
  ...CONVEX_PROBES,
  ...FRAME_PROBES,
  ...NODE_PROBES,
  ...WAIT_PROBES,
  ...WORLD_PROBES,
  ...LIVE_WORLD_PROBES,
  ...STATELESS_PROBES,
};

test("each row has a probe, or names a test that exists", () => {
  expect([...Object.keys(probes), ...Object.keys(ELSEWHERE)].sort()).toEqual([...rows.keys()].sort());
  const isGone = ([file, name]) => !read(`packages/${file}.test.ts`).includes(`est("${name}", `);
  expect(Object.values(ELSEWHERE).filter(isGone)).toEqual([]);
});

const SLOW = [
  "A client's pending commands",
  "Loaded worlds",
  "Buildings of a district or a city",
  "A scene's text",
  "A frame, with all its parts",
  "Remembered users who have left",
  "A checkpoint or a journal",
  "A request to the save endpoint",
  "Columns of a navmesh bake",
  "A user's command worlds",
  "Rooms that a filter is tried on",
  "Totals of a leaderboard profile",
  "Polygons that a path searches",
  "Voxel chunks whose solids are listed",
  "Scatter cells whose solids are listed",
  "A user's cloud saves, in all",
  ...Object.keys(LIVE_WORLD_PROBES),
];
const names = Object.keys(probes).filter((name) => process.env.SLOW_TESTS || !SLOW.includes(name));

test.each(names)("%s: the limit is taken, and one more is not", async (name) => {
  const { count, beyond } = rows.get(name);
  expect(await probes[name](count)).toBe(true);
  const outcome = await probes[name](count + 1);
  expect(outcome).toBeString();
  expect(beyond).toContain(outcome);
});
