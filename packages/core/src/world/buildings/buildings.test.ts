import { expect, test } from "bun:test";
import { DEFAULT_BUILDING_STYLE } from "../../entries/buildings.js";
import { buildingBlocks } from "./buildingBlocks.js";
import { buildingIndex } from "./buildingIndex.js";
import { buildingKitVariantCounts, defineBuildingKit, resolveBuildingKitPart } from "./buildingKit.js";
import { STYLES } from "./buildingStyles.js";
import { PART_KINDS } from "./buildingTypes.js";
import { createBuildingConfig } from "./createBuildingConfig.js";
import { deriveBuildingLots } from "./deriveBuildingLots.js";
import { generateBuilding } from "./generateBuilding.js";
import { generateBuildingDistrict } from "./generateBuildingDistrict.js";

const near = (values) => values.map((value) => expect.closeTo(value, 6));
const isPanel = ({ kind }) => ["wall", "window", "storefront"].includes(kind);

test("panels cover each facade once, with the way in on the front of a turned building", () => {
  const input = {
    center: [10, 20],
    baseY: 5,
    rotationY: Math.PI / 2,
    floors: 2,
    baysWide: 3,
    baysDeep: 2,
    bayDepth: 4,
  };
  const { parts, footprint, height } = generateBuilding({ ...input, probabilities: { storefront: 0 } });
  const panels = parts.filter(isPanel);
  expect([footprint, height, new Set(panels.map(({ position }) => `${position}`)).size]).toEqual([
    { w: 9, d: 8 },
    6,
    20,
  ]);
  expect(panels.reduce((area, { scale }) => area + scale[0] * scale[1], 0)).toBe(2 * (9 + 8) * 6);
  expect(parts.filter(({ kind }) => kind === "storefront")).toMatchObject([
    { facade: "front", floor: 0, position: near([13.85, 6.5, 20]) },
  ]);
});

test("the styles differ, and between them have blocks for every kind of part", () => {
  const buildings = Object.keys(STYLES).map((style) => generateBuilding({ style, floors: 8, baysWide: 8 }));
  const blocks = buildings.map(({ config, parts }) => parts.flatMap((part) => buildingBlocks(config, part)));
  expect(new Set(buildings.flatMap(({ parts }) => parts.map(({ kind }) => kind)))).toEqual(new Set(PART_KINDS));
  expect(new Set(blocks.map((each) => each[0].color)).size).toBe(10);
  const having = (holds) => Object.keys(STYLES).filter((_, index) => blocks[index].some(holds));
  expect([having(({ glow }) => glow), having(({ shape }) => shape === "prism")]).toEqual([
    ["neon"],
    ["village", "coastal", "frontier"],
  ]);
});

test("a config is filled in and brought within its ranges", () => {
  const config = createBuildingConfig({
    floors: 1e6,
    baysWide: 0,
    probabilities: { window: 2 },
    palette: { wall: "#f00" },
  });
  expect(config).toMatchObject({
    floors: 100,
    baysWide: 1,
    style: DEFAULT_BUILDING_STYLE,
    probabilities: { window: 1 },
    palette: { wall: "#f00" },
  });
  expect(createBuildingConfig(config)).toEqual(config);
});

test("a kit binds, omits or leaves each kind, and its counts change no part's place", () => {
  const kit = defineBuildingKit({
    id: "stone",
    parts: { wall: ["a", { model: "b", fit: "contain" }] },
    omit: ["awning"],
  });
  expect([0, 3].map((variant) => resolveBuildingKitPart(kit, "wall", { variant }))).toMatchObject([
    { type: "model", part: { model: "a" }, fit: "stretch" },
    { type: "model", part: { model: "b" }, fit: "contain" },
  ]);
  expect([
    resolveBuildingKitPart(kit, "awning"),
    resolveBuildingKitPart(kit, "roof"),
    resolveBuildingKitPart(undefined, "wall"),
  ]).toEqual([{ type: "omit" }, { type: "box" }, { type: "box" }]);
  const [plain, dressed] = [{}, buildingKitVariantCounts(kit)].map(
    (variants) => generateBuilding({ variants, probabilities: { window: 0.3 } }).parts,
  );
  expect(dressed.map(({ kit: _, ...part }) => part)).toEqual(plain.map(({ kit: _, ...part }) => part));
  expect(new Set(dressed.filter(({ kind }) => kind === "wall").map((part) => part.kit.variant))).toEqual(
    new Set([0, 1]),
  );
});

test("a district's buildings stand on their lots, and the index finds them", () => {
  const district = generateBuildingDistrict({
    rows: 2,
    columns: 3,
    origin: [100, 0],
    lotSize: { w: 10, d: 6 },
    streetWidth: 4,
    floorRange: [2, 3],
  });
  expect(district.map(({ center }) => `${center}`).join(" ")).toBe("86,-5 100,-5 114,-5 86,5 100,5 114,5");
  expect(new Set(district.map(({ height }) => height))).toEqual(new Set([6, 9]));
  const index = buildingIndex([
    ...district,
    generateBuilding({ id: "turned", rotationY: Math.PI / 2, baysWide: 9, baysDeep: 1 }),
  ]);
  expect(
    [
      [104.9, 7.9],
      [105.1, 7.9],
      [0, 13],
      [13, 0],
    ].map((point) => index.at(point)?.id),
  ).toEqual(["building-1-1", undefined, "turned", undefined]);
  expect(index.within([90, 0], [96, 3]).map(({ id }) => id)).toEqual(["building-1-0", "building-1-1"]);
  expect(index.nearest([122, 12])).toMatchObject({ building: { id: "building-1-2" }, distance: expect.closeTo(5) });
});

test("lots face their road from its setback, and leave a crossing road clear", () => {
  const options = { footprint: { w: 10, d: 8 }, spacing: 2, setback: 1 };
  const roads = [
    {
      path: [
        [0, 0],
        [0, 34],
      ],
      width: 6,
    },
  ];
  expect(deriveBuildingLots({ ...options, roads, sides: "left" })).toMatchObject(
    [5, 17, 29].map((z) => ({ center: [8, z], rotationY: -Math.PI / 2 })),
  );
  expect(deriveBuildingLots({ ...options, roads, maxLots: 4 })[3]).toMatchObject({
    center: [-8, 5],
    rotationY: Math.PI / 2,
  });
  const crossed = deriveBuildingLots({
    ...options,
    roads: [
      ...roads,
      {
        path: [
          [-9, 17],
          [9, 17],
        ],
        width: 2,
      },
    ],
    sides: "left",
  });
  expect(crossed.map(({ center }) => center[1])).toEqual([5, 25]);
});

test.each([
  [() => generateBuilding({ bayWidth: -3 }), "bayWidth"],
  [() => generateBuilding({ style: "gothic" }), 'style must be one of "generic"'],
  [() => generateBuilding({ palette: { wall: "red" } }), "palette.wall"],
  [() => generateBuildingDistrict({ rows: 51, columns: 50 }), "rows times columns"],
  [() => defineBuildingKit({ id: "k", parts: { wall: [] } }), "parts.wall must list at least 1"],
  [() => defineBuildingKit({ id: "k", parts: { walls: ["a"] } }), 'The nearest is "wall"'],
  [() => defineBuildingKit({ id: "k", parts: { wall: ["a"] }, omit: ["wall"] }), "also in omit"],
  [
    () =>
      deriveBuildingLots({
        roads: [
          {
            path: [
              [0, 0],
              [0, 1, 2],
            ],
            width: 1,
          },
        ],
      }),
    "roads[0].path[1] must be [x, z]",
  ],
])("what is impossible is refused by name: %#", (make, message) => {
  expect(make).toThrow(message);
});
