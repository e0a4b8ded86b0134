import { ZERO } from "../../math/vec3.js";
import type { BodyHandle } from "../../physics/backendTypes.js";
import { expectSame } from "../expectations.js";
import { Skip } from "../runChecks.js";
import { BALL, CUBE, expectNear, G, type PhysicsChecks, type PhysicsTrial } from "./physicsTrial.js";

/** Bodies that crowd together as they fall, and are still sliding after a second. */
function pile(trial: PhysicsTrial): BodyHandle[] {
  trial.floor();
  return Array.from({ length: 27 }, (_, i) => {
    const [x, y, z] = [i % 3, Math.floor(i / 9), Math.floor(i / 3) % 3];
    return trial.add(i % 2 ? CUBE : BALL, [x * 1.05 + y * 0.3, 0.6 + y * 1.2, z * 1.05 + y * 0.2], {
      contacts: true,
      friction: 0.1,
      velocity: [(1 - x) * 2 + 3, 0, 1 - z],
    });
  });
}

function play(trial: PhysicsTrial, bodies: readonly BodyHandle[]): unknown {
  const contacts = trial.listen();
  trial.run(0.5);
  return { bodies: bodies.map((body) => trial.of(body)), contacts: [...contacts] };
}

/** Snapshots, and that equal calls give equal results. */
export const SNAPSHOT_CHECKS: PhysicsChecks = {
  "a run that is restored amid many contacts matches the live one"(trial) {
    const bodies = pile(trial);
    trial.run(0.5);
    const snapshot = trial.backend.snapshot();
    const live = play(trial, bodies);
    for (const target of [trial, trial.sibling()]) {
      target.backend.restore(snapshot);
      expectSame(target === trial ? "The restored run" : "The run in another backend", play(target, bodies), live);
    }
  },
  "restore brings back handles, joints and gravity, and drops what came after"(trial) {
    const { backend } = trial;
    const [hook, hung, free] = [trial.fix(BALL, [0, 3, 0]), trial.add(BALL, ZERO), trial.add(BALL, [5, 0, 0])];
    const joint = backend.addJoint({ kind: "fixed", bodyA: hook, bodyB: hung, anchorA: [0, -3, 0] });
    const snapshot = backend.snapshot();
    backend.removeBody(hung);
    trial.weightless();
    const later = trial.add(BALL, [9, 0, 0]);
    backend.restore(snapshot);
    expectSame("The body that was added later", backend.body(later), null);
    expectSame("The body that was removed", backend.overlap({ shape: CUBE, position: ZERO }), [hung]);
    trial.run(1);
    expectNear("The velocity of the free body", trial.of(free).velocity, [0, -G, 0], 0.01);
    if (backend.capabilities.joints.includes("fixed"))
      expectNear("The joined body", trial.of(hung).position, ZERO, 0.05);
    expectSame("The removal of the joint", backend.removeJoint(joint), true);
  },
  "equal calls give equal bits"(trial) {
    if (!trial.backend.capabilities.deterministic) throw new Skip("capabilities.deterministic is false.");
    const other = trial.sibling();
    expectSame("The second run", play(other, pile(other)), play(trial, pile(trial)));
  },
};
