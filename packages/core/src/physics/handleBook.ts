import type { BodyHandle, BodyKind, JointHandle } from "./backendTypes.js";

/** A `HandleBook` as plain data. */
export interface SavedHandles {
  readonly lastBody: BodyHandle;
  readonly lastJoint: JointHandle;
  readonly bodies: readonly (readonly [BodyHandle, BodyKind])[];
  readonly joints: readonly (readonly [JointHandle, readonly BodyHandle[]])[];
}

/** Which bodies and joints a backend has, so that its solver is never given a handle that it does not know. */
export class HandleBook {
  lastBody: BodyHandle;
  lastJoint: JointHandle;
  readonly bodies: Map<BodyHandle, BodyKind>;
  private readonly joints = new Map<JointHandle, readonly BodyHandle[]>();
  private readonly jointsByBody = new Map<BodyHandle, Set<JointHandle>>();

  constructor(saved?: SavedHandles) {
    this.lastBody = saved?.lastBody ?? 0;
    this.lastJoint = saved?.lastJoint ?? 0;
    this.bodies = new Map(saved?.bodies);
    for (const [joint, bodies] of saved?.joints ?? []) this.addJoint(joint, bodies);
  }

  addJoint(joint: JointHandle, bodies: readonly BodyHandle[]): void {
    this.joints.set(joint, bodies);
    for (const body of bodies) this.jointsByBody.set(body, (this.jointsByBody.get(body) ?? new Set()).add(joint));
  }

  removeJoint(joint: JointHandle): boolean {
    for (const body of this.joints.get(joint) ?? []) {
      const joints = this.jointsByBody.get(body);
      if (joints?.delete(joint) && joints.size === 0) this.jointsByBody.delete(body);
    }
    return this.joints.delete(joint);
  }

  jointsOf(body: BodyHandle): JointHandle[] {
    return [...(this.jointsByBody.get(body) ?? [])];
  }

  save(): SavedHandles {
    return { lastBody: this.lastBody, lastJoint: this.lastJoint, bodies: [...this.bodies], joints: [...this.joints] };
  }
}
