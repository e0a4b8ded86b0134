// The clips were drawn on level ground at the entity's height. Each foot is raised or lowered by as much as the ground
// under it differs from that, so that it keeps the lift of its step, and the body sinks until the lowest foot can reach.

import type { GameContext, Vec3 } from "@jgengine/core";
import { floorUnder } from "@jgengine/core/anim/driver";
import { solveTwoBone } from "@jgengine/core/anim/ik";
import { MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import { aim, placeOf, turnBy, turnOf } from "./bones.js";

const FADE_SECONDS = 0.12;
/** Metres per second at which a foot follows a ledge, on top of the entity's own speed. */
const FOLLOW = 2;
/** Metres to each side at which the slope is read, and the steepest that is no ledge. */
const SLOPE = { span: 0.06, most: 1.2 };
const UP = new Vector3(0, 1, 0);
const [point, other, kept, now] = [new Vector3(), new Vector3(), new Quaternion(), new Quaternion()];

/** Foot IK for one copy. */
export class FootPlanter {
  private weight = 0;
  private readonly feet: { lift: number; readonly tilt: Quaternion }[];

  /** `body` is the copy, within `frame`, which stands at the entity's pose. */
  constructor(
    private readonly ctx: GameContext,
    private readonly frame: Object3D,
    private readonly body: Object3D,
    private readonly legs: readonly (readonly Object3D[])[],
    private readonly reach = 0.4,
  ) {
    this.feet = legs.map(() => ({ lift: 0, tilt: new Quaternion() }));
  }

  get isIdle(): boolean {
    return this.weight === 0;
  }

  apply(isOn: boolean, speed: number, dt: number): void {
    const { legs, feet, frame, body } = this;
    this.weight = MathUtils.clamp(this.weight + (isOn ? dt : -dt) / FADE_SECONDS, 0, 1);
    if (this.isIdle) return;
    const ankles = legs.map((leg) => placeOf(leg[2]));
    if (isOn) for (const [index, ankle] of ankles.entries()) this.follow(feet[index], ankle, speed, dt);

    const sink = this.weight * Math.min(...feet.map(({ lift }) => lift));
    point.setFromMatrixPosition(body.matrixWorld).addScaledVector(UP, sink);
    body.position.copy((body.parent as Object3D).worldToLocal(point));
    body.updateMatrixWorld(true);

    for (const [index, [thigh, shin, foot]] of legs.entries()) {
      const [x, y, z] = ankles[index];
      const [root, mid, tip] = [placeOf(thigh), placeOf(shin), placeOf(foot)];
      // A straight knee has no side of its own, so the pole leans a little forward.
      const lean = 0.02 * point.fromArray(root).distanceTo(other.fromArray(tip));
      const pole = point
        .set(0, 0, 1)
        .transformDirection(frame.matrixWorld)
        .multiplyScalar(lean)
        .add(other.fromArray(mid));
      const target: Vec3 = [x, y + this.weight * feet[index].lift, z];
      const solved = solveTwoBone({ root, mid, tip, target, pole: pole.toArray() });
      turnOf(foot, kept).premultiply(now.identity().slerp(feet[index].tilt, this.weight));
      aim(thigh, shin, solved.mid);
      aim(shin, foot, solved.tip);
      turnBy(foot, kept.multiply(turnOf(foot, now).invert()));
    }
  }

  private follow(foot: FootPlanter["feet"][number], [x, , z]: Vec3, speed: number, dt: number): void {
    const { ctx, reach } = this;
    const level = placeOf(this.frame)[1];
    const heightAt = (dx: number, dz: number): number => floorUnder(ctx, [x + dx, level + reach, z + dz]) - level;
    const height = heightAt(0, 0);
    // Over a drop, a foot stays where the clip has it.
    const wanted = height < -1.5 * reach ? 0 : MathUtils.clamp(height, -reach, reach);
    const most = (FOLLOW + speed) * dt;
    foot.lift += MathUtils.clamp(wanted - foot.lift, -most, most);
    const slopeX = (heightAt(SLOPE.span, 0) - height) / SLOPE.span;
    const slopeZ = (heightAt(0, SLOPE.span) - height) / SLOPE.span;
    const isSlope = wanted === height && Math.hypot(slopeX, slopeZ) <= SLOPE.most;
    now.setFromUnitVectors(UP, isSlope ? point.set(-slopeX, 1, -slopeZ).normalize() : UP);
    foot.tilt.slerp(now, 1 - Math.exp(-dt / FADE_SECONDS));
  }
}
