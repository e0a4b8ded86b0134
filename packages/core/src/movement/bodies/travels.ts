import { lerpQuat, type Quat } from "../../math/quat.js";
import { lerpPoint, type Vec3 } from "../../math/vec3.js";
import type { BodyHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import type { LiveBody } from "./liveBody.js";

interface Travel {
  readonly handle: BodyHandle;
  readonly from: Vec3;
  readonly to: Vec3;
  readonly fromRotation: Quat;
  readonly toRotation: Quat;
}

/** The moves of kinematic bodies in one step, spread over its substeps. */
export class Travels {
  private readonly travels: Travel[] = [];

  constructor(private readonly backend: PhysicsBackend) {}

  add(live: LiveBody, to: Vec3, toRotation: Quat): void {
    this.travels.push({ handle: live.handle, from: live.vector(0), to, fromRotation: live.rotation(), toRotation });
  }

  /** Has each body go to a fraction of its way in the next substep. At 1 they have all arrived. */
  advance(t: number): void {
    for (const { handle, from, to, fromRotation, toRotation } of this.travels) {
      if (t === 1) this.backend.moveKinematic(handle, to, toRotation);
      else this.backend.moveKinematic(handle, lerpPoint(from, to, t), lerpQuat(fromRotation, toRotation, t));
    }
    if (t === 1) this.travels.length = 0;
  }
}
