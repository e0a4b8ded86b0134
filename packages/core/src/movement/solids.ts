import { checkNumber } from "../base/checkOptions.js";
import { cos, sin } from "../math/trig.js";
import type { GameContextContent } from "../state/content.js";
import { byInstanceId, ObjectIndex } from "../state/objectIndex.js";
import type { ObjectTable } from "../state/objectTable.js";
import type { SceneObject } from "../state/sceneTypes.js";

const SMALLEST_REACH = 2;

/** An object's box: upright, and turned about Y. */
export interface Body {
  readonly object: SceneObject;
  readonly solid: boolean;
  readonly x: number;
  readonly z: number;
  readonly bottom: number;
  readonly top: number;
  readonly halfWidth: number;
  readonly halfDepth: number;
  readonly sin: number;
  readonly cos: number;
}

/** The X part of a direction or offset, in a body's own frame. */
export function localX(body: Body, x: number, z: number): number {
  return x * body.cos - z * body.sin;
}

/** The Z part of a direction or offset, in a body's own frame. */
export function localZ(body: Body, x: number, z: number): number {
  return x * body.sin + z * body.cos;
}

/** The bodies of a world's placed objects, derived from their rows and the game's catalog. */
export class Solids {
  private readonly bodies = new WeakMap<SceneObject, Body>();
  /** Objects by how far they may reach from their position, so that one lake does not widen the search for every tree. */
  private readonly byReach = new Map<number, ObjectIndex>();

  constructor(
    objects: ObjectTable,
    private readonly content: GameContextContent,
  ) {
    objects.followers.push(this);
  }

  /** Follows a write. A kind with a bad entry in the catalog throws here, where it is placed, and not under a walker. */
  set(id: string, object: SceneObject | undefined): void {
    for (const index of this.byReach.values()) index.set(id, undefined);
    if (!object) return;
    const { width, depth } = this.shapeOf(object.catalogId);
    let reach = SMALLEST_REACH;
    while (reach < width / 2 + depth / 2) reach *= 4;
    const index = this.byReach.get(reach) ?? new ObjectIndex();
    this.byReach.set(reach, index);
    index.set(id, object);
  }

  /** The bodies that may overlap a rectangle on the ground, solid or not, in the order of their ids. */
  near(minX: number, minZ: number, maxX: number, maxZ: number): Body[] {
    return [...this.byReach]
      .flatMap(([reach, index]) => index.within(minX - reach, minZ - reach, maxX + reach, maxZ + reach))
      .sort(byInstanceId)
      .map((object) => this.bodyOf(object))
      .filter(({ x, z, halfWidth, halfDepth }) => {
        const own = halfWidth + halfDepth;
        return x + own >= minX && x - own <= maxX && z + own >= minZ && z - own <= maxZ;
      });
  }

  private shapeOf(kind: string): { width: number; height: number; depth: number; solid: boolean } {
    const { size = [1, 1, 1], solid = true } = this.content.objectById?.(kind) ?? {};
    const [width, height, depth] = [0, 1, 2].map((axis) => checkNumber(`The size of object "${kind}"`, size[axis], 0));
    return { width, height, depth, solid };
  }

  private bodyOf(object: SceneObject): Body {
    const known = this.bodies.get(object);
    if (known) return known;
    const { width, height, depth, solid } = this.shapeOf(object.catalogId);
    const [x, bottom, z] = object.position;
    const turn = { sin: sin(object.rotationY), cos: cos(object.rotationY) };
    const body = {
      object,
      solid,
      x,
      z,
      bottom,
      top: bottom + height,
      halfWidth: width / 2,
      halfDepth: depth / 2,
      ...turn,
    };
    this.bodies.set(object, body);
    return body;
  }
}
