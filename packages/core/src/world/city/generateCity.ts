import { checkFlag, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { seededStreams } from "../../math/rng.js";
import type { BuildingConfig, BuildingConfigInput } from "../buildings/buildingTypes.js";
import { createBuildingConfig } from "../buildings/createBuildingConfig.js";
import { type BuildingLot, deriveBuildingLots } from "../buildings/deriveBuildingLots.js";
import { checkFloorRange, configOnLot, MAX_BUILDINGS } from "../buildings/generateBuildingDistrict.js";
import { frameAt, gapBetween, type PlanRect } from "../plan/planGeometry.js";
import { FORECOURT } from "./forecourtSurface.js";
import { networkOf, streetHeightAt } from "./generateStreets.js";
import { type CircuitRoute, type CircuitRules, extractCircuitRoute } from "./raceCircuit.js";
import { type CitySignal, type ParkedVehicle, parkedVehiclesOf, signalsOf } from "./streetFurniture.js";
import { resolveStreetRules } from "./streetRules.js";
import type { StreetNetwork, StreetNetworkRules } from "./streetTypes.js";

/** A lot decides the rest of each building. */
const SHARED = [
  "style",
  "palette",
  "roof",
  "floorHeight",
  "bayWidth",
  "bayDepth",
  "probabilities",
  "variants",
] as const;

/** What decides a city: its streets' rules, and these. */
export interface CityRules extends StreetNetworkRules {
  /** The usual lot. Defaults to 18 m along the street by 16 m. */
  readonly footprint?: PlanRect["footprint"];
  /** Buildings are lowest at the edge and highest in the middle. Defaults to 2 and 9. */
  readonly floorRange?: readonly [min: number, max: number];
  /** What the buildings have in common, such as a style. */
  readonly building?: Pick<BuildingConfigInput, (typeof SHARED)[number]>;
  /** The share of parking places that are taken. Defaults to 0.25. */
  readonly parkedCars?: number;
  /** Whether junctions have signals and signs. Defaults to true. */
  readonly signals?: boolean;
  /** Closes some streets for a race, and clears them of parked cars. */
  readonly race?: boolean | CircuitRules;
}

/** A city as plain data. */
export interface ResolvedCity {
  readonly network: StreetNetwork;
  /** At most 2,500: arterials are built along first, and then streets from the middle outward. `road` is a street's index. */
  readonly lots: readonly BuildingLot[];
  /** One for each lot. Give one to `generateBuilding` when its parts are needed. */
  readonly buildings: readonly BuildingConfig[];
  readonly signals: readonly CitySignal[];
  readonly vehicles: readonly ParkedVehicle[];
  readonly race: CircuitRoute | null;
}

/**
 * Makes a city. The same rules give the same one on every engine.
 * @capability Generate a city, with a street race
 */
export function generateCity(given: CityRules = {}): ResolvedCity {
  const name = "generateCity";
  const rules = resolveStreetRules(name, given, [
    "footprint",
    "floorRange",
    "building",
    "parkedCars",
    "signals",
    "race",
  ]);
  const [least, most] = checkFloorRange(`${name}: floorRange`, given.floorRange ?? [2, 9]);
  const parked = checkNumber(`${name}: parkedCars`, given.parkedCars ?? 0.25, 0, 1);
  const hasSignals = checkFlag(`${name}: signals`, given.signals ?? true);
  checkOptions(`${name}: building`, given.building ?? {}, SHARED);
  const network = networkOf(rules);
  const race = given.race ? extractCircuitRoute(network, given.race === true ? {} : given.race) : null;
  const lots = lotsOf(network, given.footprint ?? { w: 18, d: 16 });
  const streams = seededStreams(rules.seed);
  const heights = streams("floors");
  const buildings = lots.map((lot, index) => {
    const centrality = Math.max(
      0,
      1 - (2 * gapBetween(lot.center, rules.center)) / Math.max(rules.size.w, rules.size.d),
    );
    const floors = least + Math.round((most - least) * Math.min(1, (0.2 + centrality) * (0.3 + 0.9 * heights())));
    const door = frameAt(lot.center, lot.rotationY)(0, lot.footprint.d / 2);
    const own = {
      id: `building-${index}`,
      seed: `${rules.seed}/${index}`,
      floors,
      baseY: streetHeightAt(network, ...door),
    };
    return createBuildingConfig({ ...configOnLot(lot, given.building ?? {}), ...own });
  });
  const vehicles = parkedVehiclesOf(network, parked, race?.streets ?? [], streams("vehicles"));
  return { network, lots, buildings, signals: hasSignals ? signalsOf(network) : [], vehicles, race };
}

function lotsOf({ junctions, streets, rules }: StreetNetwork, footprint: PlanRect["footprint"]): BuildingLot[] {
  const roads = streets
    .map(({ from, to, width, class: kind }, index) => {
      const path = [junctions[from].position, junctions[to].position];
      return { index, path, width, rank: gapBetween(path[0], rules.center) + (kind === "arterial" ? 0 : 1e6) };
    })
    .sort((a, b) => a.rank - b.rank);
  // The outside of a bend sweeps a little wider than its streets.
  const setback = rules.sidewalkWidth + FORECOURT;
  const lots = deriveBuildingLots({
    roads,
    footprint,
    setback,
    spacing: 1,
    variation: 0.3,
    seed: rules.seed,
    maxLots: MAX_BUILDINGS,
  });
  return lots.map((lot) => ({ ...lot, road: roads[lot.road].index }));
}
