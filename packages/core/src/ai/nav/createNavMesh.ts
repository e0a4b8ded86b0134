import { checkCallback, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { groundDistance, type Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import { CorridorSearch } from "./corridorSearch.js";
import { NavGraph } from "./navGraph.js";
import { checkNavMeshData } from "./navMeshData.js";
import type { NavMesh, NavPath, NavPathOptions, NavRaycast, NavSnapOptions } from "./navMeshTypes.js";
import { SNAP_DISTANCE, type Spot } from "./polygonGrid.js";
import { NONE } from "./polygons.js";
import { pullString } from "./pullString.js";
import { createAreaSampler, randomPointNear } from "./randomPoints.js";
import { SurfaceWalk } from "./surfaceWalk.js";

/** The default bound of a search. */
export const MAX_NODES = 16_384;

const graphs = new WeakMap<NavMesh, NavGraph>();

/** The index behind a mesh. It throws, under `name`, for anything that `createNavMesh` did not make. */
export function graphOf(name: string, mesh: NavMesh): NavGraph {
  const graph = graphs.get(mesh);
  if (graph) return graph;
  throw new TypeError(`${name} must be a navmesh. Make one from baked data with createNavMesh(data).`);
}

/**
 * Checks and indexes a `NavMeshData`, such as imported JSON. A fault throws, with its path. Make it once, beside the
 * game's definition.
 * @capability Load a baked navigation mesh
 */
export function createNavMesh(data: unknown): NavMesh {
  const graph = new NavGraph(checkNavMeshData(data));
  const { polygons, grid } = graph;
  const search = new CorridorSearch(graph);
  const walk = new SurfaceWalk(graph);
  let sampleArea: ((rng: () => number) => Vec3) | undefined;

  function snap(name: string, point: Vec3, { snapDistance = SNAP_DISTANCE }: NavSnapOptions): Spot | null {
    return grid.closest(checkPosition(name, point), checkNumber("snapDistance", snapDistance, 0));
  }

  function findPath(from: Vec3, to: Vec3, options: NavPathOptions = {}): NavPath {
    checkOptions("findPath", options, ["snapDistance", "maxNodes"]);
    const maxNodes = checkWhole("maxNodes", options.maxNodes ?? MAX_NODES, 1);
    const start = snap("a path's start", from, options);
    const goal = snap("a path's goal", to, options);
    if (!start || !goal) {
      const reason = start ? "goal-off-mesh" : "start-off-mesh";
      return { status: "unreachable", reason, points: [], links: [], length: 0, cost: 0 };
    }
    const corridor = search.find(start, goal, maxNodes);
    const line = pullString(polygons, start.point, corridor);
    if (corridor.isComplete) return { status: "complete", reason: null, ...line };
    if (graph.connects(start.polygon, goal.polygon)) return { status: "partial", reason: "search-limit", ...line };
    return { status: "unreachable", reason: "no-route", ...line };
  }

  function raycast(from: Vec3, to: Vec3, options: NavSnapOptions = {}): NavRaycast | null {
    checkOptions("A navmesh's raycast", options, ["snapDistance"]);
    checkPosition("a ray's target", to);
    const start = snap("a ray's start", from, options);
    if (!start) return null;
    const [x, , z] = start.point;
    walk.place(start.polygon, x, z).cast(to[0] - x, to[2] - z);
    const point = walk.point();
    const normal: Vec3 | null =
      walk.wall === NONE ? null : [polygons.normalX[walk.wall] + 0, 0, polygons.normalZ[walk.wall] + 0];
    return { hit: normal !== null, point, distance: groundDistance(start.point, point), normal };
  }

  const mesh: NavMesh = {
    findPath,
    raycast,
    isReachable(from, to, options = {}) {
      checkOptions("isReachable", options, ["snapDistance"]);
      const start = snap("a path's start", from, options);
      const goal = snap("a path's goal", to, options);
      return start !== null && goal !== null && graph.connects(start.polygon, goal.polygon);
    },
    closestPoint(point, maxDistance = Infinity) {
      if (maxDistance !== Infinity) checkNumber("maxDistance", maxDistance, 0);
      return grid.closest(checkPosition("closestPoint's point", point), maxDistance)?.point ?? null;
    },
    heightAt(point) {
      const [x, y, z] = checkPosition("heightAt's point", point);
      const polygon = grid.under(x, y, z, Infinity);
      return polygon === NONE ? null : polygons.heightAt(polygon, x, z);
    },
    randomPoint(rng) {
      sampleArea ??= createAreaSampler(polygons);
      return sampleArea(checkCallback("randomPoint's rng", rng));
    },
    randomPointNear(rng, centre, radius) {
      checkCallback("randomPointNear's rng", rng);
      checkNumber("randomPointNear's radius", radius, 0);
      const spot = snap("randomPointNear's centre", centre, {});
      return spot && randomPointNear(graph, rng, spot, radius);
    },
  };
  graphs.set(mesh, graph);
  return Object.freeze(mesh);
}
