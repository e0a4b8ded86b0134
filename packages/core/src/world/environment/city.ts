import { lerp, smoothstep } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";
import { type BuildingKit, buildingKitVariantCounts, defineBuildingKit } from "../buildings/buildingKit.js";
import { forecourtOf } from "../city/forecourtSurface.js";
import { type CityRules, generateCity, type ResolvedCity } from "../city/generateCity.js";
import { streetHeightAt } from "../city/generateStreets.js";
import type { CircuitRoute, StreetPose } from "../city/raceCircuit.js";
import { cornersOf, frameAt, gapToRect, type PlanRect } from "../plan/planGeometry.js";
import type { WorldSolid } from "../worldFeature.js";
import type { EnvironmentPart } from "./environmentPart.js";
import { inAny, searchAmong, solidOfBuilding } from "./fixedSolids.js";
import { nearAny } from "./road.js";

/** A city's rules, with models for its buildings. */
export interface CityEnvironmentConfig extends CityRules {
  readonly kit?: BuildingKit;
}

/** A generated city. Its `race` has the checkpoints and the grid. */
export interface CityEnvironmentDescriptor extends EnvironmentPart, ResolvedCity {
  readonly kind: "city";
  readonly kit: BuildingKit | undefined;
}

/** The metres over which the land around eases to the city's own ground. */
const OUTSKIRTS = 60;
const CAR: Vec3 = [1.8, 1.5, 4.3];
const POST: Vec3 = [0.2, 3, 0.2];
const [BARRIER_HEIGHT, BARRIER_DEPTH] = [1.2, 0.8];
/** A barrier reaches this far into the ground, which may slope under it. */
const FOOTING = 1;

/**
 * Describes a city for an `environment`. It brings its own ground, around height zero. Its buildings, parked cars, posts
 * and barriers are solid.
 * @capability Put a generated city in a world
 */
export function city(config: CityEnvironmentConfig = {}): CityEnvironmentDescriptor {
  const { kit: given, ...rules } = config;
  const kit = given && defineBuildingKit(given);
  const resolved = generateCity(
    kit ? { ...rules, building: { variants: buildingKitVariantCounts(kit), ...rules.building } } : rules,
  );
  const { network, lots } = resolved;
  const limits = limitsOf(resolved);
  const [isBuiltOn, isPaved] = [inAny([...lots, ...lots.map(forecourtOf)]), nearAny(pavedLines(resolved))];
  return {
    kind: "city",
    ...resolved,
    kit,
    shapeGround: (below) => (x, z) => {
      const wild = smoothstep(0, OUTSKIRTS, gapToRect(limits, [x, z]));
      return wild === 1 ? below(x, z) : lerp(streetHeightAt(network, x, z), wild && below(x, z), wild);
    },
    takes: (x, z) => isPaved(x, z) || isBuiltOn(x, z),
    solidsOn: () => searchAmong(solidsOf(resolved)),
  };
}

function pavedLines({ network: { junctions, streets, rules } }: ResolvedCity): Parameters<typeof nearAny>[0] {
  const margin = rules.sidewalkWidth;
  return [
    ...streets.map(({ from, to, width }) => ({
      from: junctions[from].position,
      to: junctions[to].position,
      reach: width / 2 + margin,
    })),
    ...junctions.map(({ position, arms }) => ({
      from: position,
      to: position,
      reach: Math.max(...arms.map(({ reach }) => reach)) + margin,
    })),
  ];
}

/** The rectangle around all that is built or paved. */
function limitsOf({ network, lots }: ResolvedCity): PlanRect {
  const points = [...network.junctions.map(({ position }) => position), ...lots.flatMap(cornersOf)];
  const [[minX, maxX], [minZ, maxZ]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const margin = network.rules.arterialWidth + network.rules.streetWidth + 2 * network.rules.sidewalkWidth;
  return {
    center: [(minX + maxX) / 2, (minZ + maxZ) / 2],
    rotationY: 0,
    footprint: { w: maxX - minX + margin, d: maxZ - minZ + margin },
  };
}

function solidsOf({ buildings, vehicles, signals, race }: ResolvedCity): WorldSolid[] {
  const solid = (kind: string, index: number, { position, rotationY }: StreetPose, size: Vec3): WorldSolid => ({
    id: `${kind}-${index}`,
    kind,
    position,
    rotationY,
    size,
  });
  return [
    ...buildings.map(solidOfBuilding),
    ...vehicles.map((vehicle, index) => solid("parkedCar", index, vehicle, CAR)),
    ...[...signals, ...(race ? gantryLegs(race.start) : [])].map((post, index) => solid("post", index, post, POST)),
    ...(race?.seals ?? []).map(({ position: [x, y, z], rotationY, width }, index) =>
      solid("barrier", index, { position: [x, y - FOOTING, z], rotationY }, [
        width,
        BARRIER_HEIGHT + FOOTING,
        BARRIER_DEPTH,
      ]),
    ),
  ];
}

/** The gantry over a start line stands half a metre behind each kerb. */
function gantryLegs({ position: [x, y, z], rotationY, width }: CircuitRoute["start"]): StreetPose[] {
  return [-1, 1].map((side) => {
    const [legX, legZ] = frameAt([x, z], rotationY)((side * (width + 1)) / 2, 0);
    return { position: [legX, y, legZ], rotationY };
  });
}
