import { checkChoice, checkOptions } from "../base/checkOptions.js";
import { ZERO } from "../math/vec3.js";
import type { JointProperties } from "./backendTypes.js";
import { checkAmount, checkDirection, checkNumbers, checkVector } from "./checkVectors.js";
import type { SolverJoint } from "./solverTypes.js";

const KEYS: Readonly<Record<JointProperties["kind"], readonly string[]>> = {
  fixed: [],
  ball: [],
  hinge: ["axis", "limits"],
  slider: ["axis", "limits"],
  rope: ["length"],
  spring: ["length", "stiffness", "damping"],
};

/** Every kind of joint. */
const JOINT_KINDS = Object.keys(KEYS) as readonly JointProperties["kind"][];

type Checked = JointProperties & Pick<SolverJoint, "anchorA" | "anchorB">;

/** Gives a checked copy of how a joint holds, with its defaults. `others` are the keys that the caller checks. */
export function checkJoint(name: string, joint: JointProperties, others: readonly string[] = []): Checked {
  checkChoice(`${name}.kind`, joint?.kind, JOINT_KINDS);
  checkOptions(name, joint, ["kind", "anchorA", "anchorB", ...KEYS[joint.kind], ...others]);
  const anchors = {
    anchorA: checkVector(`${name}.anchorA`, joint.anchorA ?? ZERO),
    anchorB: checkVector(`${name}.anchorB`, joint.anchorB ?? ZERO),
  };
  switch (joint.kind) {
    case "fixed":
    case "ball":
      return { kind: joint.kind, ...anchors };
    case "hinge":
    case "slider": {
      const free = { kind: joint.kind, ...anchors, axis: checkDirection(`${name}.axis`, joint.axis) };
      if (joint.limits === undefined) return free;
      const [min, max] = checkNumbers(`${name}.limits`, joint.limits, 2);
      if (min > max) throw new RangeError(`${name}.limits must be [min, max], but ${min} is above ${max}.`);
      return { ...free, limits: [min, max] };
    }
    case "rope":
      return { kind: "rope", ...anchors, length: checkAmount(`${name}.length`, joint.length) };
    case "spring":
      return {
        kind: "spring",
        ...anchors,
        length: checkAmount(`${name}.length`, joint.length),
        stiffness: checkAmount(`${name}.stiffness`, joint.stiffness),
        damping: checkAmount(`${name}.damping`, joint.damping ?? 0),
      };
  }
}
