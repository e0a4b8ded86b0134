import { expect, test } from "bun:test";
import { parseRotationPolicy, resolveAnchorOffset, snapHeading } from "../../entries/assetSpace.js";
import { createHeadlessRunner, defineGame } from "../../index.js";
import {
  measureAsset,
  parseAssetSpace,
  resolveFacingRotationY,
  rotatedFootprint,
  toEngineUnits,
  validateAssetSpace,
} from "./assetSpace.js";
import { objectEntryFromDims } from "./modelDims.js";
import { applyRotationPolicy, headingToRotationY, normalizeDegrees, rotationYToHeading } from "./rotationPolicy.js";

const bounds = { min: [100, 50, 0], max: [300, 150, 400] };

test.each([
  [{}, [2, 4, 2, 2, 0.5, 1.5]],
  [{ facing: "-z" }, [2, 4, -2, -2, 0.5, 1.5]],
  [{ facing: "+x" }, [4, 2, -2, 2, 0.5, 1.5]],
  [{ facing: "-x" }, [4, 2, 2, -2, 0.5, 1.5]],
  [{ anchor: "base" }, [2, 4, 0, 0, 0, 1]],
  [{ anchor: "center" }, [2, 4, 0, 0, -0.5, 0.5]],
  [{ anchor: "top" }, [2, 4, 0, 0, -1, 0]],
  [{ anchor: "corner", facing: "+x" }, [4, 2, 2, 1, 0, 1]],
  [{ anchor: [300, 50, 0], facing: "+x" }, [4, 2, -2, -1, 0, 1]],
  [{ footprint: { w: 1, d: 3 } }, [1, 3, 0, 0, 0.5, 1.5]],
])("a model in centimetres is measured with %j", (space, [w, d, x, z, minY, maxY]) => {
  expect(measureAsset(bounds, parseAssetSpace({ units: "cm", ...space }))).toEqual({
    footprint: { w, d },
    center: { x, z },
    minY,
    maxY,
  });
});

test("units, facing and footprints convert", () => {
  expect(toEngineUnits(10, { units: "ft" })).toBeCloseTo(3.048);
  expect(resolveFacingRotationY({ facing: "+x" }, Math.PI / 2)).toBe(0);
  expect(rotatedFootprint({ w: 4, d: 1 }, -Math.PI / 2)).toEqual({ w: 1, d: 4 });
  expect(rotatedFootprint({ w: 1, d: 1 }, Math.PI / 4).w).toBeCloseTo(Math.SQRT2);
});

test("headings run clockwise, and policies give the nearest allowed", () => {
  expect([0, 90, 180, 270].map(headingToRotationY)).toEqual([0, -Math.PI / 2, Math.PI, Math.PI / 2]);
  expect([0, Math.PI / 2].map(rotationYToHeading)).toEqual([0, 270]);
  expect([-360, -1e-20, 725].map(normalizeDegrees)).toEqual([0, 0, 5]);
  const snapped = (snapDegrees, heading) => applyRotationPolicy({ mode: "snap", snapDegrees }, heading);
  expect([snapped(90, 44), snapped(90, -100), snapped(90, 359), snapped(100, 340)]).toEqual([0, 270, 0, 0]);
  expect([applyRotationPolicy({ mode: "locked", degrees: -90 }, 5), applyRotationPolicy(undefined, 5)]).toEqual([
    270, 5,
  ]);
});

test("a step that does not divide the circle leaves a shorter last one", () => {
  expect([149, 150, 329, 330, -100].map((heading) => snapHeading(heading, 100))).toEqual([100, 200, 300, 0, 300]);
  expect(() => snapHeading(10, 0)).toThrow("snapDegrees");
});

test("a policy may be its mode alone, and takes only that mode's field", () => {
  expect(["free", "snap", { mode: "locked" }].map((value) => parseRotationPolicy(value))).toEqual([
    { mode: "free" },
    { mode: "snap", snapDegrees: 90 },
    { mode: "locked", degrees: 0 },
  ]);
  expect(() => parseRotationPolicy({ mode: "locked", snapDegrees: 15 })).toThrow("snapDegrees");
});

test("an anchor's offset brings that point of the model to the origin, in metres", () => {
  const offsets = ["origin", "base", "corner"].map((anchor) => resolveAnchorOffset({ units: "cm", anchor }, bounds));
  expect(offsets).toEqual([
    [0, 0, 0],
    [-2, -0.5, -2],
    [-1, -0.5, 0],
  ]);
});

test("each bad field is an issue", () => {
  const space = {
    units: 0,
    facing: "north",
    anchor: [1, 2],
    footprint: [1, 1],
    rotation: { mode: "free", degrees: 1 },
    unit: 1,
  };
  expect(validateAssetSpace(space).map(({ field }) => field)).toEqual(Object.keys(space));
  expect(() => parseAssetSpace(null)).toThrow("space must be an object");
});

test("rays meet an object where its dims are", () => {
  const entry = objectEntryFromDims(measureAsset(bounds, { units: "cm" }));
  const { ctx } = createHeadlessRunner({
    definition: defineGame({ name: "shed", content: { objectById: () => entry } }),
  });
  ctx.scene.object.place("shed", 0, 0, 0);
  const cast = (y) => ctx.scene.object.raycast({ origin: [-5, y, 2], direction: [1, 0, 0], maxDistance: 20 })?.distance;
  expect([cast(1), cast(0.25)]).toEqual([expect.closeTo(6), undefined]);
});
