import { checkList, checkNumber, checkOptions } from "../base/checkOptions.js";
import { scale, type Vec3 } from "../math/vec3.js";
import { checkPosition } from "../state/checkPosition.js";
import type { GameContextContent } from "../state/content.js";
import type { SceneObject } from "../state/sceneTypes.js";
import { flat } from "../world/worldFeature.js";
import {
  type HasSurroundings,
  STEP_HEIGHT,
  SURROUNDINGS,
  type Surroundings,
  slideWalker,
  WALKER_HEIGHT,
  WALKER_RADIUS,
} from "./slideWalker.js";
import { type Body, reachOf, Solids } from "./solids.js";

/** The box around a solid object. */
export interface CollisionObstacle {
  readonly instanceId: string;
  /** Its middle. */
  readonly position: Vec3;
  readonly halfExtents: Vec3;
  readonly rotationY: number;
}

/** A walker's build in metres. It defaults to a player's: a radius of 0.35, and steps of 0.4. */
export interface WalkerStepOptions {
  readonly radius?: number;
  readonly stepUpHeight?: number;
}

/** The part of a step that a walker can take. */
export interface WalkerStep {
  readonly stepX: number;
  readonly stepZ: number;
}

/** Placed objects without a world around them. `ctx.scene.object.list` with a game's `content` is one. */
export interface SolidObstacleSource extends Pick<GameContextContent, "objectById"> {
  /** It must give the same array until an object changes, and then a new one, in which changed objects are new too. */
  list(): readonly SceneObject[];
}

/** An index of one source's objects, kept between calls. */
export interface ObstacleReachCache {
  indexed?: { readonly objects: readonly SceneObject[]; readonly solids: Solids };
}

/** How far the largest solid objects reach from their positions. They are apart, so that a tower widens no search. */
export interface ObstacleReach {
  /** Along the ground, at any yaw. */
  readonly horizontal: number;
  /** Up or down. */
  readonly vertical: number;
}

/**
 * The solid objects that overlap a box, in the order of their ids. The box stands on `position`.
 * @capability Find the solid objects near a point
 */
export function solidObstaclesNear(
  ctx: HasSurroundings,
  position: Vec3,
  reachX: number,
  reachZ: number,
  height = WALKER_HEIGHT,
): CollisionObstacle[] {
  return obstaclesIn(ctx[SURROUNDINGS].solids, position, reachX, reachZ, height);
}

/**
 * Slides a step along what stops players: solid objects and the world's edge, and with a physics backend its bodies
 * and steep slopes too. It moves nothing.
 * @capability Keep a creature out of the walls that stop players
 */
export function resolveWalkerStep(
  ctx: HasSurroundings,
  position: Vec3,
  stepX: number,
  stepZ: number,
  options: WalkerStepOptions = {},
): WalkerStep {
  return stepAmong(ctx[SURROUNDINGS], position, stepX, stepZ, options);
}

/** An empty cache, for one source. */
export function createObstacleReachCache(): ObstacleReachCache {
  return {};
}

/** `solidObstaclesNear`, without a world. */
export function sourceObstaclesNear(
  source: SolidObstacleSource,
  cache: ObstacleReachCache,
  position: Vec3,
  reachX: number,
  reachZ: number,
  height = WALKER_HEIGHT,
): CollisionObstacle[] {
  return obstaclesIn(solidsOf(source, cache), position, reachX, reachZ, height);
}

/** `resolveWalkerStep`, without a world: the ground is level with the walker, and has no edge. */
export function resolveSourceWalkerStep(
  source: SolidObstacleSource,
  cache: ObstacleReachCache,
  position: Vec3,
  stepX: number,
  stepZ: number,
  options: WalkerStepOptions = {},
): WalkerStep {
  const world = { ...flat(), groundHeightAt: () => position[1] };
  return stepAmong({ world, solids: solidsOf(source, cache) }, position, stepX, stepZ, options);
}

/** The reach of a source's solid objects, for an index of one's own. It looks at each of them. */
export function sourceObstacleReach(source: SolidObstacleSource, cache: ObstacleReachCache): ObstacleReach {
  const solids = solidsOf(source, cache);
  let [horizontal, vertical] = [0, 0];
  for (const { solid, collider } of source.list().map((object) => solids.bodyOf(object))) {
    if (!solid) continue;
    horizontal = Math.max(horizontal, reachOf(collider));
    vertical = Math.max(vertical, Math.abs(collider.bounds.center[1]) + collider.bounds.halfExtents[1]);
  }
  return { horizontal, vertical };
}

/** `resolveSourceWalkerStep`, among boxes that one has already, such as those of `solidObstaclesNear`. */
export function slideStep(
  position: Vec3,
  stepX: number,
  stepZ: number,
  obstacles: readonly CollisionObstacle[],
  options: WalkerStepOptions = {},
): WalkerStep {
  const sizes = new Map<string, Vec3>();
  const objects = checkList("obstacles", obstacles).map((box, i): SceneObject => {
    const name = `obstacles[${i}]`;
    const [x, y, z] = checkPosition(name, box.position);
    const rotationY = checkNumber(`${name}.rotationY`, box.rotationY);
    sizes.set(name, scale(box.halfExtents, 2));
    return { instanceId: name, catalogId: name, position: [x, y - box.halfExtents[1], z], rotationY };
  });
  const source = { list: () => objects, objectById: (kind: string) => ({ size: sizes.get(kind) }) };
  return resolveSourceWalkerStep(source, {}, position, stepX, stepZ, options);
}

function solidsOf(source: SolidObstacleSource, cache: ObstacleReachCache): Solids {
  const objects = source.list();
  const { objects: before = [], solids = new Solids({ followers: [] }, source) } = cache.indexed ?? {};
  if (objects === before) return solids;
  // A bad kind throws partway, and must not leave half an index behind.
  cache.indexed = undefined;
  const gone = new Set(before);
  const added = objects.filter((object) => !gone.delete(object));
  for (const { instanceId } of gone) solids.set(instanceId, undefined);
  for (const object of added) solids.set(object.instanceId, object);
  cache.indexed = { objects, solids };
  return solids;
}

function stepAmong(around: Surroundings, from: Vec3, x: number, z: number, options: WalkerStepOptions): WalkerStep {
  checkOptions("A walker's step", options, ["radius", "stepUpHeight"]);
  checkPosition("a walker", from);
  checkNumber("stepX", x);
  checkNumber("stepZ", z);
  checkNumber("A walker's radius", options.radius ?? WALKER_RADIUS, 0.05);
  checkNumber("A walker's stepUpHeight", options.stepUpHeight ?? STEP_HEIGHT, 0);
  const end = slideWalker(around, from, x, z, options.radius, options.stepUpHeight);
  return { stepX: end.x - from[0], stepZ: end.z - from[2] };
}

function obstaclesIn(solids: Solids, at: Vec3, reachX: number, reachZ: number, height: number): CollisionObstacle[] {
  const [x, y, z] = checkPosition("a search for obstacles", at);
  for (const [name, value] of Object.entries({ reachX, reachZ, height })) checkNumber(name, value, 0);
  return solids
    .near(x - reachX, z - reachZ, x + reachX, z + reachZ)
    .filter((body) => body.solid && body.top >= y && body.bottom <= y + height)
    .filter((body) => meets(body, x - body.x, z - body.z, reachX, reachZ))
    .map((body) => ({
      instanceId: body.object.instanceId,
      position: [body.x, (body.bottom + body.top) / 2, body.z],
      halfExtents: body.collider.bounds.halfExtents,
      rotationY: body.object.rotationY,
    }));
}

/** Two rectangles meet unless one of their four axes parts them. */
function meets(
  { halfWidth, halfDepth, sin, cos }: Body,
  x: number,
  z: number,
  reachX: number,
  reachZ: number,
): boolean {
  const [s, c] = [Math.abs(sin), Math.abs(cos)];
  return (
    Math.abs(x) <= reachX + halfWidth * c + halfDepth * s &&
    Math.abs(z) <= reachZ + halfWidth * s + halfDepth * c &&
    Math.abs(x * cos - z * sin) <= halfWidth + reachX * c + reachZ * s &&
    Math.abs(x * sin + z * cos) <= halfDepth + reachX * s + reachZ * c
  );
}
