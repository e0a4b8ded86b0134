import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { InputFrame } from "../../input/inputFrame.js";
import { add, distanceBetween, dot, lengthOf, normalize, scale, subtract, type Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { MovementTools } from "../stepBody.js";
import type { WalkerState } from "../stepWalker.js";

/** A grappling hook, in metres. */
export interface GrappleConfig {
  /** The furthest anchor. Defaults to 30. */
  readonly range?: number;
  /** In m/s. Defaults to 8. */
  readonly reelSpeed?: number;
  /** The shortest that the rope is reeled to. Defaults to 1. */
  readonly minLength?: number;
  /** How far above the feet the rope is held. Defaults to 1.5. */
  readonly handHeight?: number;
}

/** A rope in use, as plain data for a body's `memory`. */
export interface GrappleRope {
  /** Null once it is let go, while the body flies on. */
  readonly anchor: Vec3 | null;
  readonly length: number;
}

/** A body that is this many metres beyond its rope was put there, and the rope breaks. */
const BREAKING_STRETCH = 5;
const LET_GO: GrappleRope = Object.freeze({ anchor: null, length: 0 });

/**
 * A rope to swing from and reel in. It has no state: keep the rope in the body's `memory`, and it is predicted.
 * @capability Let players swing on a grappling hook
 */
export class Grapple {
  private readonly config: Required<GrappleConfig>;

  constructor(config: GrappleConfig = {}) {
    checkOptions("Grapple", config, ["range", "reelSpeed", "minLength", "handHeight"]);
    const range = checkNumber("Grapple: range", config.range ?? 30, 0);
    this.config = {
      range,
      reelSpeed: checkNumber("Grapple: reelSpeed", config.reelSpeed ?? 8, 0),
      minLength: checkNumber("Grapple: minLength", config.minLength ?? Math.min(1, range), 0, range),
      handHeight: checkNumber("Grapple: handHeight", config.handHeight ?? 1.5),
    };
  }

  /** Where a body holds the rope, and so where to aim and draw it from. */
  hand(body: Pick<WalkerState, "position">): Vec3 {
    return add(body.position, [0, this.config.handHeight, 0]);
  }

  /** A taut rope to a point, or null if that is out of range. */
  attach(body: Pick<WalkerState, "position">, anchor: Vec3): GrappleRope | null {
    const length = distanceBetween(this.hand(body), checkPosition("a rope's anchor", anchor));
    return length > this.config.range ? null : { anchor, length: Math.max(length, this.config.minLength) };
  }

  /** Lets go. Go on stepping with what it gives: the body keeps its speed until it lands, and the rope is then null. */
  release(rope: GrappleRope | null): GrappleRope | null {
    return rope && LET_GO;
  }

  /** A step on a rope, in place of `tools.walk`. Without a rope it is a step of walking. */
  step<T extends WalkerState>(
    body: T,
    input: InputFrame,
    dt: number,
    { walk }: Pick<MovementTools<unknown>, "walk">,
    { rope, reel = false }: { readonly rope: GrappleRope | null; readonly reel?: boolean },
  ): { body: T; rope: GrappleRope | null } {
    if (!rope) return { body: walk(body, input, dt), rope };
    const [x, y, z] = body.velocity;
    // In the air its speed is carried as a push, and walking adds none.
    const start: T = y === 0 ? body : { ...body, push: [x, z] };
    const move = (from: T): T => walk(from, input, dt, y === 0 ? undefined : 0);
    const free = move(start);
    const { anchor } = rope;
    if (!anchor) return { body: free, rope: free.velocity[1] === 0 ? null : rope };

    const distance = distanceBetween(this.hand(body), anchor);
    if (distance > rope.length + BREAKING_STRETCH) return { body: free, rope: LET_GO };
    const length = reel ? Math.max(this.config.minLength, distance - this.config.reelSpeed * dt) : rope.length;
    if (distanceBetween(this.hand(free), anchor) <= length) return { body: free, rope: { anchor, length } };
    const pull = scale(tug(subtract(anchor, this.hand(body)), subtract(anchor, this.hand(free)), length), 1 / dt);
    const push = [start.push[0] + pull[0], start.push[1] + pull[2]] as const;
    const held = move({ ...start, velocity: [x, y + pull[1], z], push });
    return { body: { ...held, push: free.push }, rope: { anchor, length } };
  }
}

/**
 * The move that brings a hand back within its rope, given the ways to the anchor before and after a free step. Pulling
 * the way that the rope ran before keeps a swing's energy, where pulling straight back would damp it.
 */
function tug(before: Vec3, after: Vec3, length: number): Vec3 {
  const way = normalize(before);
  const along = dot(after, way);
  const spare = along * along - dot(after, after) + length * length;
  return spare > 0 && along > 0
    ? scale(way, along - Math.sqrt(spare))
    : scale(normalize(after), lengthOf(after) - length);
}
