import { between, frameAt, gapBetween, type PlanPoint, yawBetween } from "../plan/planGeometry.js";
import type { CircuitRoute, StreetPose } from "./raceCircuit.js";
import type { StreetNetwork } from "./streetTypes.js";
import { type Frame, type Surface, SurfaceBuilder } from "./surfaceBuilder.js";

/** The paint of a race, by colour. It lies over that of the streets, and `arrows` point the way round each corner. */
export type CircuitSurfaces = Readonly<Record<"white" | "black" | "red" | "arrows", Surface>>;

const [SQUARE, KERB_WIDTH, LINE] = [0.9, 1.1, 0.18];
/** Metres before the middle of a corner. */
const ARROWS_AT = [26, 38];

/** Makes the triangles of a race's start line, grid, kerbs and arrows. */
export function circuitSurfaces(network: StreetNetwork, race: CircuitRoute): CircuitSurfaces {
  const [white, black, red, arrows] = [0, 1, 2, 3].map(() => new SurfaceBuilder(network));
  const columns = Math.round(race.start.width / SQUARE);
  const side = race.start.width / columns;
  for (let column = 0; column < columns; column++) {
    const left = (column - columns / 2) * side;
    for (let row = 0; row < 3; row++)
      ((column + row) % 2 ? white : black).patch(frameOf(race.start), left, left + side, row * side, (row + 1) * side);
  }
  for (const at of race.grid.map(frameOf)) {
    white.patch(at, -1.3, 1.3, 2.4, 2.4 + LINE);
    for (const left of [-1.3, 1.3 - LINE]) white.patch(at, left, left + LINE, 0.8, 2.4);
  }
  for (const { position, turn, kerb } of race.corners) {
    const middle: PlanPoint = [position[0], position[2]];
    const inner = kerb.map(([x, , z]): PlanPoint => [x, z]);
    const outer = inner.map((point) => between(point, middle, KERB_WIDTH / gapBetween(point, middle)));
    for (let at = 1; at < inner.length; at++)
      (at % 2 ? red : white).band(inner.slice(at - 1, at + 1), outer.slice(at - 1, at + 1));
    const stop = race.path.findIndex(([x, , z]) => x === middle[0] && z === middle[1]) - 1;
    const before = network.junctions[race.junctions.at(stop - 1) as number].position;
    const approach = frameAt(middle, yawBetween(before, middle));
    for (const metres of ARROWS_AT)
      paintArrow(arrows, (aside, along) => approach(Math.sign(turn) * aside, along - metres));
  }
  return { white: white.surface, black: black.surface, red: red.surface, arrows: arrows.surface };
}

function frameOf({ position, rotationY }: StreetPose): Frame {
  return frameAt([position[0], position[2]], rotationY);
}

/** It bends to the frame's left, and is drawn long, as a driver sees it from low down. */
function paintArrow(paint: SurfaceBuilder, at: Frame): void {
  paint.patch(at, -1.6, -0.8, -3.5, 3);
  paint.patch(at, -0.8, 0.6, 1.2, 3);
  paint.triangle(at(0.6, -0.8), at(2.4, 2.1), at(0.6, 5));
}
