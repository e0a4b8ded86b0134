import { IDENTITY } from "../../math/quat.js";
import { distanceBetween, lengthOf, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyDesc, BodyHandle, BodyShape, JointProperties } from "../../physics/backendTypes.js";
import { expectSame } from "../expectations.js";
import { Skip } from "../runChecks.js";
import {
  BALL,
  box,
  CUBE,
  DT,
  expectNear,
  expectTrue,
  G,
  type PhysicsChecks,
  type PhysicsTrial,
} from "./physicsTrial.js";
import { SPIKE } from "./queryChecks.js";

/** Joins a ball to a static hook at the origin, if the backend says that it has such joints. */
function hang(trial: PhysicsTrial, at: Vec3, joint: JointProperties, more?: Partial<BodyDesc>): BodyHandle {
  if (!trial.backend.capabilities.joints.includes(joint.kind))
    throw new Skip(`capabilities.joints lacks ${joint.kind}.`);
  const ball = trial.add(BALL, at, more);
  trial.backend.addJoint({ ...joint, bodyA: trial.fix(CUBE, ZERO), bodyB: ball });
  return ball;
}

/** A quarter of the period of a pendulum of 2 m that starts level. */
const QUARTER_SWING = 0.84;

function expectSwing(trial: PhysicsTrial, ball: BodyHandle): void {
  trial.run(QUARTER_SWING, () => expectNear("The length", lengthOf(trial.of(ball).position), 2, 0.05));
  expectNear("The ball after a quarter of a swing", trial.of(ball).position, [0, -2, 0], 0.3);
}

/** A shape on a slope of 0.6 rad rests at another height than its bounding box would. */
function restsAs(kind: BodyShape["kind"], shape: BodyShape, height: number) {
  return (trial: PhysicsTrial): void => {
    if (!trial.backend.capabilities.dynamicShapes.includes(kind)) throw new Skip(`dynamicShapes lacks ${kind}.`);
    trial.slope(0.6, { friction: 2 });
    const body = trial.add(shape, [0, height + 0.05, 0], { friction: 2, lockRotation: true });
    trial.run(1);
    expectNear("Where it rests", trial.of(body).position, [0, height, 0], 0.03);
  };
}

/** That each thing which `capabilities` claims is so. */
export const CAPABILITY_CHECKS: PhysicsChecks = {
  "bodies turn if and only if capabilities.rotation says so"(trial) {
    const { backend } = trial;
    trial.weightless();
    const spun = trial.add(BALL, ZERO, { angularVelocity: [0, Math.PI, 0] });
    const [struck, twisted] = [trial.add(BALL, [5, 0, 0]), trial.add(BALL, [10, 0, 0])];
    const locked = trial.add(BALL, [15, 0, 0], { lockRotation: true });
    backend.applyImpulse(struck, [0, 0, -0.2], [5.5, 0, 0]);
    for (const ball of [twisted, locked]) backend.applyTorque(ball, [0, 0.1 / DT, 0]);
    trial.run(0.5);
    const turns = backend.capabilities.rotation ? 1 : 0;
    expectNear("rotation[1] after a quarter turn", trial.of(spun).rotation[1], turns * Math.SQRT1_2, 0.01);
    // A solid ball of 1 kg and 0.5 m has an inertia of 0.1.
    expectNear("The spin from a push at the rim", trial.of(struck).angularVelocity, [0, turns, 0], 0.02);
    expectNear("The spin from a torque", trial.of(twisted).angularVelocity, [0, turns, 0], 0.02);
    expectSame("The rotation of a locked body", trial.of(locked).rotation, IDENTITY);
  },
  "a dynamic box collides as one": restsAs("box", CUBE, 0.842),
  "a dynamic sphere collides as one": restsAs("sphere", BALL, 0.606),
  "a dynamic capsule collides as one": restsAs("capsule", { kind: "capsule", radius: 0.5, halfHeight: 0.5 }, 1.106),
  "a dynamic hull collides as one": restsAs("convex", SPIKE, 1),
  "a bullet with ccd stops at a thin wall"(trial) {
    if (!trial.backend.capabilities.ccd) throw new Skip("capabilities.ccd is false.");
    trial.fix(box(0.01, 5, 5), [7, 0, 0]);
    const bullet = trial.add({ kind: "sphere", radius: 0.05 }, ZERO, { velocity: [300, 0, 0], ccd: true });
    trial.run(0.2);
    expectTrue(trial.of(bullet).position[0] < 7, "It went through the wall.");
  },
  "a fixed joint holds, and joined bodies do not collide"(trial) {
    const ball = hang(trial, [0.4, 0, 0], { kind: "fixed", anchorA: [0.4, 0, 0] });
    trial.run(1);
    expectNear("The ball", trial.of(ball).position, [0.4, 0, 0], 0.02);
  },
  "a ball joint swings"(trial) {
    expectSwing(trial, hang(trial, [0, 0, 2], { kind: "ball", anchorB: [0, 0, -2] }));
  },
  "a hinge swings about its axis only"(trial) {
    expectSwing(
      trial,
      hang(trial, [2, 0, 0], { kind: "hinge", axis: [0, 0, 1], anchorB: [-2, 0, 0] }, { velocity: [0, 0, 1] }),
    );
  },
  "a slider runs along its axis to its limit"(trial) {
    const ball = hang(trial, ZERO, { kind: "slider", axis: [0.6, 0.8, 0], limits: [-2, 5] });
    trial.run(2);
    expectNear("The ball", trial.of(ball).position, [-1.2, -1.6, 0], 0.05);
  },
  "a rope swings when taut, and lets go when slack"(trial) {
    const slack = hang(trial, [0, 0, 3], { kind: "rope", length: 30 });
    expectSwing(trial, hang(trial, [2, 0, 0], { kind: "rope", length: 2 }, { mask: 0 }));
    expectNear("The fall on a slack rope", distanceBetween(trial.of(slack).position, [0, 0, 3]), 3.41, 0.1);
  },
  "a spring stretches by m g / k"(trial) {
    const ball = hang(trial, [0, -2, 0], { kind: "spring", length: 2, stiffness: 40, damping: 12 }, { mass: 2 });
    trial.run(3);
    expectNear("The ball", trial.of(ball).position, [0, -2 - (2 * G) / 40, 0], 0.02);
  },
};
