import { between, gapBetween, type PlanPoint } from "../plan/planGeometry.js";
import { atMouth, kerbLine } from "./kerbLine.js";
import type { Junction, JunctionArm, StreetNetwork } from "./streetTypes.js";
import { type Frame, type Surface, SurfaceBuilder } from "./surfaceBuilder.js";

/** What is drawn of a network. All lie flush on its ground, and `markings` lie over `road`. */
export interface StreetSurfaces {
  /** Streets and junctions, welded into one sheet. */
  readonly road: Surface;
  readonly pavement: Surface;
  /** The kerbstones, which lie over the pavement's edge. */
  readonly kerb: Surface;
  /** Centre and lane lines, and crossings and stop lines where three or more streets meet. */
  readonly markings: Surface;
}

const [LINE, DASH, STRIPE, KERBSTONE] = [0.15, 3, 0.5, 0.3];
/** Metres from a mouth to the far side of its crossing, and to where lines begin. */
const [CROSSING, CLEAR] = [2.8, 4.2];

/** Makes the triangles of a network. */
export function streetSurfaces(network: StreetNetwork): StreetSurfaces {
  const { junctions, streets, rules } = network;
  const [road, pavement, stones, markings] = [0, 1, 2, 3].map(() => new SurfaceBuilder(network));
  const stone = Math.min(KERBSTONE, rules.sidewalkWidth);

  for (const [index, junction] of junctions.entries()) {
    const rim: PlanPoint[] = [];
    for (const [at, arm] of junction.arms.entries()) {
      const kerb = kerbLine(network, junction, at);
      rim.push(atMouth(junction, arm, 0), ...kerb);
      pavement.band(kerb, kerbLine(network, junction, at, rules.sidewalkWidth));
      stones.band(kerb, kerbLine(network, junction, at, stone));
      const street = streets[arm.street];
      if (junction.arms.length > 2) markCrossing(markings, junction, arm, street.width / 2);
      if (street.from !== index) continue;
      const far = junctions[street.to];
      const farArm = far.arms.find((other) => other.street === arm.street) as JunctionArm;
      const rows = (asides: readonly number[]): [PlanPoint[], PlanPoint[]] => [
        asides.map((aside) => atMouth(junction, arm, aside)),
        asides.map((aside) => atMouth(far, farArm, -aside)),
      ];
      const half = street.width / 2;
      road.strip(...rows([-half, 0, half]));
      for (const side of [-1, 1]) {
        pavement.strip(...rows([side * half, side * (half + rules.sidewalkWidth)]));
        stones.strip(...rows([side * half, side * (half + stone)]));
      }
      const length = gapBetween(junction.position, far.position) - arm.reach - farArm.reach;
      markLines(
        markings,
        (aside, along) => atMouth(junction, arm, aside, along),
        length,
        street.class === "arterial" ? half : undefined,
      );
    }
    rim.push(rim[0]);
    const inner = rim.map((point) => between(junction.position, point, 0.5));
    road.band(rim, inner);
    road.band(
      inner,
      inner.map(() => junction.position),
    );
  }
  return { road: road.surface, pavement: pavement.surface, kerb: stones.surface, markings: markings.surface };
}

function markCrossing(markings: SurfaceBuilder, junction: Junction, arm: JunctionArm, half: number): void {
  const at: Frame = (aside, along) => atMouth(junction, arm, aside, along);
  const stripes = Math.floor(half / STRIPE) - 1;
  for (let stripe = 0; stripe < stripes; stripe++) {
    const middle = (2 * stripe - (stripes - 1)) * STRIPE;
    markings.patch(at, middle - STRIPE / 2, middle + STRIPE / 2, 0.4, CROSSING);
  }
  // Traffic keeps right, so it arrives on the left of one who leaves.
  markings.patch(at, 0, half - STRIPE, CROSSING + 0.8, CLEAR - 0.2);
}

/** A local street has a dashed centre line. An arterial has a double one, and a dashed line in each half. */
function markLines(markings: SurfaceBuilder, at: Frame, length: number, arterialHalf: number | undefined): void {
  const dashes = Math.floor((length - 2 * CLEAR + DASH) / (2 * DASH));
  for (const aside of arterialHalf ? [-arterialHalf / 2, arterialHalf / 2] : [0]) {
    for (let dash = 0; dash < dashes; dash++) {
      const from = length / 2 + (2 * dash - dashes + 0.5) * DASH;
      markings.patch(at, aside - LINE / 2, aside + LINE / 2, from, from + DASH);
    }
  }
  for (const aside of arterialHalf ? [-LINE, LINE] : [])
    markings.patch(at, aside - LINE / 2, aside + LINE / 2, CLEAR, length - CLEAR);
}
