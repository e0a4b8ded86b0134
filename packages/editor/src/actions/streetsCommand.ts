import { checkOptions } from "@jgengine/core/internal";
import type { EditorCommand, EditorDocument, TerrainStroke } from "@jgengine/core/scene";
import {
  generateStreets,
  type StreetNetwork,
  type StreetNetworkRules,
  streetHeightAt,
} from "@jgengine/core/world/city";
import { sidewalksOf } from "./sidewalksOf.js";

/** What `streetsCommand` takes. */
export interface StreetsCommandOptions {
  /** The id of the group that holds them. Defaults to "streets". */
  readonly id?: string;
  readonly rules?: StreetNetworkRules;
}

/** The steepest slope of a dab, for each metre of its height over its radius. */
const DAB_SLOPE = 1.5;
const LEAST_HILL = 0.01;

/**
 * Gives the command that lays a network of streets: its roads, their sidewalks, and the hills of its `elevation` as brush
 * strokes. It replaces what it laid before under that id, and grows a terrain that is too small. A bad rule throws.
 * @capability Lay streets into a scene from a script
 */
export function streetsCommand(document: EditorDocument, options: StreetsCommandOptions = {}): EditorCommand {
  checkOptions("streetsCommand", options, ["id", "rules"]);
  const { id = "streets", rules = {} } = options;
  const network = generateStreets(rules);
  const { sidewalkWidth: _, elevation: __, maxGrade: ___, ...plan } = rules;
  const { hills: oldHills, ...meta } = document.markers.find((marker) => marker.id === id)?.meta ?? {};
  const hills = hillsOf(network);
  const old = new Set(Array.isArray(oldHills) ? oldHills : []);
  const before = document.terrain?.strokes ?? [];
  const strokes = [...hills, ...before.filter((stroke) => !old.has(nameOf(stroke)))];
  const isGroundSame = hills.length === 0 && strokes.length === before.length;
  const bounds = document.terrain?.bounds;
  const commands: EditorCommand[] = [
    { type: "generateStreets", id, rules: plan },
    { type: "patch", ids: [id], patch: { meta: { ...meta, streets: rules, hills: hills.map(nameOf) } } },
    ...sidewalksOf(network).map(
      (points, index): EditorCommand => ({
        type: "add",
        section: "paths",
        item: {
          id: freeId(`${id}-sidewalk-${index + 1}`),
          kind: "road",
          parent: id,
          points,
          width: network.rules.sidewalkWidth,
          meta: { street: "sidewalk", color: "#a9a69e", markings: false },
        },
      }),
    ),
    ...(isGroundSame ? [] : [{ type: "setTerrain", patch: { strokes } } as const]),
    ...(bounds ? [{ type: "setTerrain", patch: { bounds: grownFor(network, bounds) } } as const] : []),
  ];
  return { type: "batch", commands };

  /** An author may have taken a sidewalk out of the group, to keep it. */
  function freeId(usual: string): string | undefined {
    const taken = document.paths.find((path) => path.id === usual);
    return taken && !(taken.parent === id && taken.meta?.street) ? undefined : usual;
  }
}

/** Bounds that are no smaller, and have ground under every street. */
function grownFor({ junctions, rules }: StreetNetwork, { w, d }: { w: number; d: number }): { w: number; d: number } {
  const margin = Math.max(rules.arterialWidth, rules.streetWidth) + rules.sidewalkWidth;
  const side = (axis: number): number =>
    2 * Math.ceil(Math.max(...junctions.map(({ position }) => Math.abs(position[axis]))) + margin);
  return { w: Math.max(w, side(0)), d: Math.max(d, side(1)) };
}

/** Dabs that do not overlap, so that the steepest of them is the steepest ground. */
function hillsOf(network: StreetNetwork): TerrainStroke[] {
  const { center, size, maxGrade } = network.rules;
  const radius = Math.floor(Math.min(size.w, size.d, 480) / 4);
  const places = (middle: number, side: number): number[] => {
    const count = Math.floor(side / (2 * radius));
    return Array.from({ length: count }, (_, at) => middle + (2 * at + 1 - count) * radius);
  };
  return places(center[0], size.w).flatMap((x) =>
    places(center[1], size.d).flatMap((z): TerrainStroke[] => {
      const rise = streetHeightAt(network, x, z);
      const strength = Math.floor(100 * Math.min(Math.abs(rise), (maxGrade * radius) / DAB_SLOPE)) / 100;
      return strength < LEAST_HILL ? [] : [{ brush: rise > 0 ? "raise" : "lower", radius, strength, points: [[x, z]] }];
    }),
  );
}

function nameOf({ brush, radius, strength, points }: TerrainStroke): string {
  return [brush, radius, strength, ...points.flat()].join(" ");
}
