import { checkNumber, checkOptions } from "../base/checkOptions.js";
import type { Vec3 } from "../math/vec3.js";
import type { WorldState } from "../state/worldState.js";

/** The extent of a world in metres, centred on the origin: `w` along X and `d` along Z. */
export interface WorldBounds {
  readonly w: number;
  readonly d: number;
}

/** The ground of a game. The host and every client work it out for themselves, so none of it is sent or saved. */
export interface WorldFeature {
  readonly kind: string;
  /** Walkers stay inside these. Without them the ground has no edge. */
  readonly bounds?: WorldBounds;
  /**
   * The height of the highest ground at a place. Where ground is made of solids, `y` asks for that under a point, or for
   * the top of what buries it, and -Infinity for the floor that the solids stand on.
   */
  groundHeightAt(x: number, z: number, y?: number): number;
  /** Its own solid boxes that may reach into a rectangle. Giving the same object for a box each time saves work. */
  solidsNear?(minX: number, minZ: number, maxX: number, maxZ: number): readonly WorldSolid[];
  /** Ground that can be edited gives each running world its own, which follows that world's state. */
  open?(state: WorldState): WorldFeature;
  /** Ground that `open` gave tells these where its solids change. A solid whose box changes gets another id. */
  readonly watchers?: Set<SolidsWatcher>;
}

/** Hears that the solids whose middles lie in a rectangle may have changed. */
export type SolidsWatcher = (minX: number, minZ: number, maxX: number, maxZ: number) => void;

/**
 * A solid box of the world itself, such as a building. Rays and contacts report it as an object whose id is `world:` and
 * then its own, and whose catalog id is its `kind`.
 */
export interface WorldSolid {
  readonly id: string;
  readonly kind: string;
  /** The middle of its base. */
  readonly position: Vec3;
  readonly rotationY: number;
  /** Width, height and depth. */
  readonly size: Vec3;
}

/**
 * Level ground at height zero. A game without a `world` has it.
 * @capability Make level ground with an edge
 */
export function flat(options: { bounds?: WorldBounds } = {}): WorldFeature {
  checkOptions("flat", options, ["bounds"]);
  return { kind: "flat", bounds: options.bounds && checkBounds(options.bounds), groundHeightAt: () => 0 };
}

/**
 * Ground whose height is a function of place. It must be pure, and use this package's `sin` and `cos`, not `Math`'s.
 * @capability Make hills and valleys
 */
export function heightfield(options: { bounds: WorldBounds; heightAt(x: number, z: number): number }): WorldFeature {
  checkOptions("heightfield", options, ["bounds", "heightAt"]);
  const { heightAt } = options;
  if (typeof heightAt !== "function") throw new TypeError("heightfield needs a heightAt(x, z) function.");
  return { kind: "heightfield", bounds: checkBounds(options.bounds), groundHeightAt: (x, z) => heightAt(x, z) };
}

export function checkBounds(bounds: WorldBounds): WorldBounds {
  checkOptions("A world's bounds", bounds, ["w", "d"]);
  return { w: checkNumber("bounds.w", bounds.w, 1), d: checkNumber("bounds.d", bounds.d, 1) };
}
