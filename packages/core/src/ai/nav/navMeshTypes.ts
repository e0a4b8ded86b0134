import type { Vec3 } from "../../math/vec3.js";

/** A link on a path. It leads from `points[at]` to `points[at + 1]`. */
export interface NavPathLink {
  readonly id: string;
  readonly at: number;
  readonly cost: number;
}

/** Why a path does not reach its goal. */
export type NavPathReason = "search-limit" | "no-route" | "start-off-mesh" | "goal-off-mesh";

/** What a search found. */
export interface NavPath {
  /** `partial`: there is a way, but `maxNodes` ran out first. `unreachable`: there is none. */
  readonly status: "complete" | "partial" | "unreachable";
  /** Null if it is complete. */
  readonly reason: NavPathReason | null;
  /**
   * The start, each bend and the end. Short of the goal, it ends at the nearest place that was found. It is empty if
   * either end is off the mesh. Between two points the ground may rise and fall.
   */
  readonly points: readonly Vec3[];
  readonly links: readonly NavPathLink[];
  /** Metres, from point to point. */
  readonly length: number;
  /** The same, with each link counted at its cost. */
  readonly cost: number;
}

/** How points that are off the mesh are treated. */
export interface NavSnapOptions {
  /** One within this many metres is moved onto the mesh. Defaults to 2. */
  readonly snapDistance?: number;
}

/** The bounds of a search. */
export interface NavPathOptions extends NavSnapOptions {
  /** How many ways into polygons it may look at. Defaults to 16,384. */
  readonly maxNodes?: number;
}

/** Where a straight walk ends. */
export interface NavRaycast {
  /** Whether an edge of the mesh stopped it. */
  readonly hit: boolean;
  /** On the storey that the walk led to, which may be above or below its target. */
  readonly point: Vec3;
  /** Metres, seen from above. */
  readonly distance: number;
  /** Level, and pointing from that edge into the mesh. Null without a hit. */
  readonly normal: Vec3 | null;
}

/** Queries on a mesh. It never changes and equal questions get equal answers, so any number of worlds may share one. */
export interface NavMesh {
  /** @capability Find a path round walls, up stairs and over links */
  findPath(from: Vec3, to: Vec3, options?: NavPathOptions): NavPath;
  /** Whether any path leads from one point to the other. It makes no search. */
  isReachable(from: Vec3, to: Vec3, options?: NavSnapOptions): boolean;
  /**
   * The surface within 0.6 m straight above or below a point, or else the nearest within `maxDistance`, by default any.
   * @capability Find the nearest place where a creature can stand
   */
  closestPoint(point: Vec3, maxDistance?: number): Vec3 | null;
  /** The height of the surface straight above or below a point, on the nearest storey. Null if there is none. */
  heightAt(point: Vec3): number | null;
  /**
   * Walks straight toward `to`, whose height is not read, and takes no link. Null if `from` is off the mesh.
   * @capability Tell whether a creature can walk straight to a place
   */
  raycast(from: Vec3, to: Vec3, options?: NavSnapOptions): NavRaycast | null;
  /**
   * A point drawn evenly from the whole mesh, with `ctx.rng` or a `seededRng`.
   * @capability Pick a random place to walk to
   */
  randomPoint(rng: () => number): Vec3;
  /** A point within `radius` that can be reached from `centre`. Null if `centre` is off the mesh, or 64 tries find none. */
  randomPointNear(rng: () => number, centre: Vec3, radius: number): Vec3 | null;
}
