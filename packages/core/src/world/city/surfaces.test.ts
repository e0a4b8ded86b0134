import { expect, test } from "bun:test";
import { circuitSurfaces, forecourtSurface, generateStreets } from "../../entries/city.js";
import { extractCircuitRoute } from "./raceCircuit.js";

const network = generateStreets({ winding: 0, compactness: 1, outline: 0, elevation: 0 });
const along = ({ vertices }, axis) => vertices.filter((_, at) => at % 3 === axis);
const spanOf = (values) => [Math.min(...values), Math.max(...values)];

/** The area of each triangle as it is seen from above, which is negative if it faces down. */
function areasOf({ vertices, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, at) => {
    const [a, b, c] = indices.slice(3 * at, 3 * at + 3).map((index) => vertices.slice(3 * index, 3 * index + 3));
    return ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  });
}

test("a forecourt paves the metre and a half before its lot, and reaches 0.6 m under each neighbour", () => {
  const paving = forecourtSurface(network, [{ center: [10, 20], rotationY: 0, footprint: { w: 8, d: 6 } }]);
  const spans = [...spanOf(along(paving, 0)), ...spanOf(along(paving, 2))];
  expect(spans).toEqual([5.4, 14.6, 22.4, 25.1].map((edge) => expect.closeTo(edge)));
  expect(areasOf(paving).reduce((sum, area) => sum + area)).toBeCloseTo(9.2 * 2.7);
});

test("a race's paint faces up, and the black is half of a chequer across the start", () => {
  const race = extractCircuitRoute(network, { lapLength: 320, arterial: 0 });
  const paint = circuitSurfaces(network, race);
  for (const surface of Object.values(paint)) expect(Math.min(...areasOf(surface))).toBeWithin(1e-9, 10);
  const { width, position } = race.start;
  const [xs, zs] = [along(paint.black, 0), along(paint.black, 2)];
  expect(Math.max(...xs.map((x, at) => Math.hypot(x - position[0], zs[at] - position[2])))).toBeLessThan(width / 2 + 1);
  const [[left, right], [near, far]] = [spanOf(xs), spanOf(zs)];
  expect(Math.max(right - left, far - near)).toBeCloseTo(width);
  expect(areasOf(paint.black).reduce((sum, area) => sum + area) / (right - left) / (far - near)).toBeCloseTo(0.5, 1);
});
