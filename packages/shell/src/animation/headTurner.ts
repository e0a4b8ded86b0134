import type { GameContext, Vec3 } from "@jgengine/core";
import { solveLookAt } from "@jgengine/core/anim/ik";
import { type Object3D, Quaternion, Vector3 } from "three";
import { warnOnce } from "../models/warnOnce.js";
import type { LookAtConfig } from "./animationConfig.js";
import { placeOf, turnBy, turnOf } from "./bones.js";

/** Metres within which a head follows the player, unless it is given a target. */
const NOTICE = 6;
const TURN_SECONDS = 0.15;
/** Radians from straight ahead beyond which a target is behind it, and let go. */
const BEHIND = 2.2;
const [ahead, toward, facing, turn] = [new Vector3(), new Vector3(), new Quaternion(), new Quaternion()];

/** Look-at IK for one copy. The turn is laid over the clip's, so the head still nods and sways. */
export class HeadTurner {
  /** In the entity's frame. */
  private readonly turned = new Quaternion();

  constructor(
    private readonly ctx: GameContext,
    private readonly id: string,
    private readonly frame: Object3D,
    private readonly head: Object3D,
    private readonly config: LookAtConfig,
  ) {}

  get isIdle(): boolean {
    return Math.abs(this.turned.w) > 1 - 1e-7;
  }

  apply(isOn: boolean, focus: Vector3, dt: number): void {
    turnOf(this.frame, facing);
    turn.identity();
    try {
      if (isOn) this.aim(focus);
    } catch (error) {
      warnOnce(`The lookAt.target of the bone ${this.config.bone} failed`, error);
    }
    this.turned.slerp(turn, 1 - Math.exp(-dt / TURN_SECONDS));
    turnBy(this.head, turn.copy(facing).invert().premultiply(this.turned).premultiply(facing));
  }

  private aim(focus: Vector3): void {
    const target = this.targetOf(focus);
    if (!target) return;
    toward.fromArray(target).sub(ahead.setFromMatrixPosition(this.head.matrixWorld));
    toward.applyQuaternion(facing.clone().invert());
    if (toward.angleTo(ahead.set(0, 0, 1)) > BEHIND) return;
    const { maxAngle = 1 } = this.config;
    turn.fromArray(solveLookAt({ from: [0, 0, 0], forward: [0, 0, 1], target: toward.toArray(), maxAngle }));
  }

  /** An entity is looked at as if it were as tall. */
  private targetOf(focus: Vector3): Vec3 | null {
    const { ctx, id, config } = this;
    const at = placeOf(this.frame);
    const headOver = ([x, y, z]: Vec3): Vec3 => [x, y + placeOf(this.head)[1] - at[1], z];
    if (!config.target) {
      const gap = focus.distanceTo(toward.fromArray(at));
      // The player's own body is at the focus.
      return gap > 0.3 && gap < NOTICE ? headOver(focus.toArray()) : null;
    }
    const target = config.target(ctx, id);
    if (typeof target !== "string") return target;
    const other = target === id ? null : ctx.scene.entity.get(target);
    return other && headOver(other.position);
  }
}
