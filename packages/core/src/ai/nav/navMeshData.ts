import { checkChoice, checkList, checkNumber, checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import { describeValue } from "../../codec/plainValue.js";
import type { Vec3 } from "../../math/vec3.js";
import { checkPosition, MAX_COORDINATE } from "../../state/checkPosition.js";

/** A way between two places that is not a walk, such as a jump, a ladder or a teleporter. */
export interface NavLink {
  /** Names it in paths and events. */
  readonly id: string;
  /** Each end must be within 2 m of the mesh, and is moved onto it. */
  readonly from: Vec3;
  readonly to: Vec3;
  /** Defaults to true. */
  readonly twoWay?: boolean;
  /** The metres of walking that it is worth. Defaults to its length. */
  readonly cost?: number;
}

/** Where the middle of an agent's feet may be, as plain data that survives JSON. `bakeNavMesh` makes it. */
export interface NavMeshData {
  readonly version: 1;
  /** X, Y and Z of each vertex in turn. */
  readonly vertices: readonly number[];
  /** Vertex indices, convex from above, in either winding. Two polygons join where they share both ends of an edge. */
  readonly polygons: readonly (readonly number[])[];
  /** For each polygon, triangles of vertex indices that give its heights. With none, its corners do. */
  readonly surfaces?: readonly (readonly number[])[];
  readonly links?: readonly NavLink[];
}

/** Checks the form of a mesh's data, and throws with the path of the first fault. */
export function checkNavMeshData(value: unknown): NavMeshData {
  if (typeof value !== "object" || value === null) {
    throw new TypeError(`A navmesh's data must be an object, not ${describeValue(value)}. Parse JSON text first.`);
  }
  const data = value as NavMeshData;
  if (data.version !== 1) {
    throw new TypeError(`navmesh.version is ${describeValue(data.version)}, but only 1 can be read. Bake it again.`);
  }
  checkOptions("A navmesh", data, ["version", "vertices", "polygons", "surfaces", "links"]);
  const { vertices, polygons, surfaces, links = [] } = data;
  for (const [at, number] of checkList("navmesh.vertices", vertices).entries()) {
    checkNumber(`navmesh.vertices[${at}]`, number, -MAX_COORDINATE, MAX_COORDINATE);
  }
  if (vertices.length % 3 !== 0) throw new RangeError("navmesh.vertices must hold three numbers for each vertex.");
  if (checkList("navmesh.polygons", polygons).length === 0) throw new RangeError("navmesh.polygons is empty.");

  function countIndices(name: string, indices: readonly number[]): number {
    for (const [at, index] of checkList(name, indices).entries()) {
      checkWhole(`${name}[${at}]`, index, 0, vertices.length / 3 - 1);
    }
    return indices.length;
  }

  if (surfaces !== undefined && checkList("navmesh.surfaces", surfaces).length !== polygons.length) {
    throw new RangeError(`navmesh.surfaces has ${surfaces.length} entries for ${polygons.length} polygons.`);
  }
  for (const [at, polygon] of polygons.entries()) {
    if (countIndices(`navmesh.polygons[${at}]`, polygon) < 3) {
      throw new RangeError(`navmesh.polygons[${at}] needs at least three corners.`);
    }
    if (surfaces && countIndices(`navmesh.surfaces[${at}]`, surfaces[at]) % 3 !== 0) {
      throw new RangeError(`navmesh.surfaces[${at}] must hold three indices for each triangle.`);
    }
  }
  checkLinks(links);
  return data;
}

function checkLinks(links: readonly NavLink[]): void {
  const ids = new Set<string>();
  for (const [at, link] of checkList("navmesh.links", links).entries()) {
    const name = `navmesh.links[${at}]`;
    checkOptions(name, link, ["id", "from", "to", "twoWay", "cost"]);
    if (ids.has(checkString(`${name}.id`, link.id))) throw new Error(`${name}.id repeats "${link.id}".`);
    ids.add(link.id);
    checkPosition(`${name}.from`, link.from);
    checkPosition(`${name}.to`, link.to);
    checkChoice(`${name}.twoWay`, link.twoWay ?? true, [true, false]);
    checkNumber(`${name}.cost`, link.cost ?? 0, 0);
  }
}
