import { meshOfSystem } from "../../ai/nav/agents/defineNavAgents.js";
import { graphOf } from "../../ai/nav/createNavMesh.js";
import type { NavMesh } from "../../ai/nav/navMeshTypes.js";
import { NONE } from "../../ai/nav/polygons.js";
import type { GameScene } from "../../game/authored/defineScene.js";
import type { GameDefinition } from "../../game/defineGame.js";
import type { PlayableWorld } from "../../game/playableWorld.js";
import type { Vec3 } from "../../math/vec3.js";
import { Interest, VIEW_SPAN } from "../../net/interest.js";
import { STATE } from "../../state/worldState.js";

/** A mesh as lines: pairs of points in a row. */
export interface NavMeshLines {
  /** The edges that an agent cannot cross. */
  readonly border: readonly Vec3[];
  /** Those between two polygons, once each. */
  readonly inner: readonly Vec3[];
  readonly links: readonly Vec3[];
}

/** The meshes of a game's `defineNavAgents` systems, and those that are baked in its scene. */
export function navMeshesOf(game: Pick<GameDefinition, "systems" | "scene">): NavMesh[] {
  const scene = game.scene as GameScene | undefined;
  const baked = scene?.document.bakes.map(({ id }) => scene.navMesh(id)) ?? [];
  return [...new Set([...game.systems.flatMap((system) => meshOfSystem.get(system) ?? []), ...baked])];
}

/**
 * The edges and links of a mesh from `createNavMesh`.
 * @capability Draw a navigation mesh
 */
export function navMeshLines(mesh: NavMesh): NavMeshLines {
  const { polygons, crossings } = graphOf("What is drawn", mesh);
  const border: Vec3[] = [];
  const inner: Vec3[] = [];
  polygons.twin.forEach((twin, edge) => {
    if (twin < edge) (twin === NONE ? border : inner).push(polygons.corner(edge), polygons.corner(polygons.next[edge]));
  });
  return { border, inner, links: crossings.flatMap(({ from, to }) => [from.point, to.point]) };
}

/** Where the body that a world's player controls is, which is where they see from. Null if they have none. */
export function viewerOf({ ctx, userId }: Pick<PlayableWorld, "ctx" | "userId">): Vec3 | null {
  return ctx.scene.entity.get(ctx[STATE].bodyOf(userId))?.position ?? null;
}

/** A square of ground, as minimum X and Z, then maximum. */
export type ViewCell = readonly [minX: number, minZ: number, maxX: number, maxZ: number];

/** Gives the cells that a host sends to a viewer at a point. There are none for a game without `aoiRadius`. */
export function viewCellsOf(game: Pick<GameDefinition, "replication">): (viewer: Vec3) => ViewCell[] {
  const interest = new Interest(game.replication.aoiRadius);
  return ([x, , z]) => {
    const [origin, shape] = [interest.keyAt(x, z), interest.shapeAt(x, z)];
    const cells: ViewCell[] = [];
    for (let at = shape; interest.isLimited && at < shape + 2 * VIEW_SPAN; at += 2) {
      for (let key = interest.shapes[at]; key < interest.shapes[at + 1]; key++)
        cells.push(interest.boundsOf(origin + key));
    }
    return cells;
  };
}
