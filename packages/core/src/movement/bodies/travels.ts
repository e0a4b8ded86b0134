import type { Quat } from "../../math/quat.js";
import { lerp } from "../../math/scalar.js";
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
      else this.backend.moveKinematic(handle, lerpPoint(from, to, t), between(fromRotation, toRotation, t));
    }
    if (t === 1) this.travels.length = 0;
  }
}

/** The short way round. The backend scales it to length one. */
function between(a: Quat, b: Quat, t: number): Quat {
  const sign = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0 ? -1 : 1;
  const part = (i: number): number => lerp(a[i], sign * b[i], t);
  return [part(0), part(1), part(2), part(3)];
}
