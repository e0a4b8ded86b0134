import type { JointData, UnitImpulseJoint } from "@dimforge/rapier3d-compat";
import type { SolverJoint } from "@jgengine/core/physics/physicsBackend";
import { toVector, UNTURNED } from "./convert.js";
import type { Space } from "./space.js";

/** Adds a joint, and gives Rapier's handle of it. */
export function addJoint(space: Space, joint: SolverJoint): number {
  const [a, b] = [space.get(joint.bodyA).body, space.get(joint.bodyB).body];
  // Rapier would wake them in the next step, and so undo a sleep that was asked for before it.
  const made = space.world.createImpulseJoint(dataOf(space, joint), a, b, false);
  made.setContactsEnabled(false);
  if ("limits" in joint && joint.limits) (made as UnitImpulseJoint).setLimits(...joint.limits);
  a.wakeUp();
  b.wakeUp();
  return made.handle;
}

function dataOf({ rapier: { JointData } }: Space, joint: SolverJoint): JointData {
  const [a, b] = [toVector(joint.anchorA), toVector(joint.anchorB)];
  switch (joint.kind) {
    case "fixed":
      return JointData.fixed(a, UNTURNED, b, UNTURNED);
    case "ball":
      return JointData.spherical(a, b);
    case "hinge":
      return JointData.revolute(a, b, toVector(joint.axis));
    case "slider":
      return JointData.prismatic(a, b, toVector(joint.axis));
    case "rope":
      return JointData.rope(joint.length, a, b);
    case "spring":
      return JointData.spring(joint.length, joint.stiffness, joint.damping ?? 0, a, b);
  }
}
