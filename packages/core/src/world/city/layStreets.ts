import type { SeededRng } from "../../math/rng.js";
import { sin } from "../../math/trig.js";
import { between, type PlanPoint } from "../plan/planGeometry.js";
import type { Street, StreetNetworkRules } from "./streetTypes.js";

/** The share of a block by which a junction strays with its neighbours, and by itself. They keep each cell convex. */
const [DRIFT, JITTER] = [0.25, 0.08];
/** A dead end runs this share of the way to where its street would have gone. */
const DEAD_END = 0.45;

/** Lays a bent grid, cuts it to its outline, and drops local streets as far as every junction stays connected. */
export function layStreets(
  rules: Required<StreetNetworkRules>,
  rng: SeededRng,
): { places: PlanPoint[]; streets: Street[] } {
  const { center, size, blockSize, winding, outline, arterialEvery } = rules;
  const [columns, rows] = [size.w, size.d].map((metres) => Math.floor(metres / blockSize));
  const phases = [7 * rng(), 7 * rng()];
  const places: PlanPoint[] = [];
  const indices = new Map<string, number>();

  function junctionAt(column: number, row: number): number {
    const known = indices.get(`${column},${row}`);
    if (known !== undefined) return known;
    const stray = (across: number, phase: number): number =>
      winding * (DRIFT * sin(0.8 * across + phase) + JITTER * (2 * rng() - 1));
    const x = center[0] + blockSize * (column - columns / 2 + stray(row, phases[0]));
    const z = center[1] + blockSize * (row - rows / 2 + stray(column, phases[1]));
    indices.set(`${column},${row}`, places.length);
    return places.push([x, z]) - 1;
  }

  function hasBlock(column: number, row: number): boolean {
    const [u, v] = [(2 * column + 1) / columns - 1, (2 * row + 1) / rows - 1];
    return Math.abs(u) < 1 && Math.abs(v) < 1 && u * u + v * v <= 2 - outline;
  }

  const needed: Street[] = [];
  const optional: { street: Street; order: number }[] = [];
  function lay(column: number, row: number, alongX: number, alongZ: number): void {
    const sides = Number(hasBlock(column, row)) + Number(hasBlock(column - alongZ, row - alongX));
    if (sides === 0) return;
    const isArterial = (alongX ? row - (rows >> 1) : column - (columns >> 1)) % arterialEvery === 0;
    const street: Street = {
      from: junctionAt(column, row),
      to: junctionAt(column + alongX, row + alongZ),
      class: isArterial ? "arterial" : "local",
      width: isArterial ? rules.arterialWidth : rules.streetWidth,
    };
    // The ring around the city is always whole.
    if (isArterial || sides === 1) needed.push(street);
    else optional.push({ street, order: rng() });
  }
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      lay(column, row, 1, 0);
      lay(column, row, 0, 1);
    }
  }

  const joins = createJoiner(places.length);
  const streets = [...needed];
  for (const street of needed) joins(street);
  for (const { street } of optional.sort((a, b) => a.order - b.order)) {
    if (joins(street) || rng() < rules.compactness) streets.push(street);
    else if (rng() < rules.residentialBranches)
      streets.push({ ...street, to: places.push(between(places[street.from], places[street.to], DEAD_END)) - 1 });
  }
  return { places, streets };
}

/** Gives a function that joins a street's two junctions, and says whether they were apart. */
function createJoiner(count: number): (street: Street) => boolean {
  const parents = Array.from({ length: count }, (_, index) => index);
  const rootOf = (index: number): number => {
    if (parents[index] !== index) parents[index] = rootOf(parents[index]);
    return parents[index];
  };
  return ({ from, to }) => {
    const [a, b] = [rootOf(from), rootOf(to)];
    parents[a] = b;
    return a !== b;
  };
}
