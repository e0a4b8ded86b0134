import { rotate } from "../../math/quat.js";
import { cos, sin } from "../../math/trig.js";
import { lengthOf, type Vec3, ZERO } from "../../math/vec3.js";
import { expectSame } from "../expectations.js";
import { BALL, box, CUBE, DT, expectNear, expectTrue, flatMesh, G, type PhysicsChecks } from "./physicsTrial.js";

/** Falls, bounces and slides against their closed forms. The tolerances allow a first-order integrator at 60 Hz. */
export const MOTION_CHECKS: PhysicsChecks = {
  "a body falls by g t² / 2"(trial) {
    const ball = trial.add(BALL, [0, 20, 0], { velocity: [3, 0, 0], mass: 7 });
    const light = trial.add(BALL, [0, 20, 5], { gravityScale: 0.5 });
    trial.run(1);
    expectNear("The position after a second", trial.of(ball).position, [3, 20 - G / 2, 0], 0.09);
    expectNear("The velocity after a second", trial.of(ball).velocity, [3, -G, 0], 0.01);
    expectNear("The velocity at half gravity", trial.of(light).velocity, [0, -G / 2, 0], 0.01);
  },
  "damping takes speed away by e to the -d t"(trial) {
    trial.weightless();
    const ball = trial.add(BALL, ZERO, { velocity: [10, 0, 0], linearDamping: 1 });
    trial.run(1);
    expectNear("The speed after a second", trial.of(ball).velocity[0], 10 / Math.E, 0.05);
  },
  "an impulse acts at once, and a force for one step"(trial) {
    trial.weightless();
    const ball = trial.add(BALL, ZERO, { mass: 4 });
    trial.backend.applyImpulse(ball, [8, 0, 0]);
    expectNear("The velocity after the impulse", trial.of(ball).velocity, [2, 0, 0], 1e-4);
    trial.backend.applyForce(ball, [0, 0, 120]);
    trial.backend.applyForce(ball, [0, 0, 120]);
    trial.run(0.5);
    expectNear("The velocity after two forces", trial.of(ball).velocity, [2, 0, 60 * DT], 1e-3);
  },
  "a ball bounces to e² of its height"(trial) {
    trial.floor({ restitution: 0.6 });
    const ball = trial.add(BALL, [0, 4.5, 0], { restitution: 1 });
    let peak = 0;
    trial.run(1);
    trial.run(1, () => {
      peak = Math.max(peak, trial.of(ball).position[1] - 0.5);
    });
    expectNear("The height of the bounce", peak, 4 * 0.8 * 0.8, 0.2);
  },
  "a box slides v² / 2 μ g and stops"(trial) {
    trial.floor({ friction: 0.2 });
    const crate = trial.add(CUBE, [0, 0.5, 0], { friction: 0.6, velocity: [3, 0, 4], lockRotation: true });
    trial.run(2);
    const distance = 25 / (2 * 0.4 * G);
    expectNear("Where it stops", trial.of(crate).position, [distance * 0.6, 0.5, distance * 0.8], 0.1);
  },
  "a box holds on a slope below its angle of friction, and slides on one above"(trial) {
    const rotation = trial.slope(0.5, { friction: 0.4 });
    const start = rotate(rotation, [0, 0.5, 0]);
    const holds = trial.add(CUBE, start, { rotation, friction: 1, lockRotation: true });
    const slides = trial.add(CUBE, [start[0], start[1], 3], { rotation, friction: 0, lockRotation: true });
    trial.run(1);
    expectNear("The rough box", trial.of(holds).position, start, 0.02);
    expectNear(
      "The speed of the smooth box",
      lengthOf(trial.of(slides).velocity),
      G * (sin(0.5) - 0.2 * cos(0.5)),
      0.1,
    );
  },
  "a collision keeps momentum"(trial) {
    trial.weightless();
    const light = trial.add(BALL, [-2, 0, 0], { velocity: [4, 0, 0], restitution: 1 });
    const heavy = trial.add(BALL, ZERO, { mass: 3, restitution: 1 });
    trial.run(0.5);
    expectNear("The velocity of the light ball", trial.of(light).velocity, [-2, 0, 0], 0.1);
    expectNear("The velocity of the heavy ball", trial.of(heavy).velocity, [2, 0, 0], 0.1);
  },
  "a stack stands, sleeps, and falls when its floor goes"(trial) {
    const floor = trial.floor();
    const crates = [0, 1, 2, 3, 4].map((level) => trial.add(CUBE, [0, 0.5 + level, 0]));
    trial.run(5);
    expectNear("The top of the stack", trial.of(crates[4]).position, [0, 4.5, 0], 0.05);
    expectTrue(
      crates.every((crate) => trial.of(crate).sleeping),
      "The stack is awake after five seconds.",
    );
    trial.run(DT);
    trial.backend.eachMoved((handle) => expectTrue(false, `eachMoved visits body ${handle}, which is asleep.`));
    trial.backend.removeBody(floor);
    trial.run(0.5);
    expectTrue(trial.of(crates[4]).position[1] < 4, "The stack hangs in the air after its floor was removed.");
  },
  "a body that is added asleep stays so until it is pushed or hit"(trial) {
    const pushed = trial.add(BALL, [5, 0, 0], { sleeping: true });
    const hit = trial.add(BALL, ZERO, { sleeping: true });
    trial.run(0.2);
    expectNear("The position of a sleeper", trial.of(pushed).position, [5, 0, 0], 1e-6);
    trial.backend.applyImpulse(pushed, [1, 0, 0]);
    trial.add(BALL, [0, 1.5, 0]);
    trial.run(1);
    for (const ball of [pushed, hit]) expectTrue(trial.of(ball).position[1] < -0.5, `Body ${ball} did not wake.`);
  },
  "eachMoved gives what moved, as body does"(trial) {
    trial.floor();
    const ball = trial.add(BALL, [1, 5, 2], { velocity: [3, 0, 4] });
    trial.run(DT);
    const seen: unknown[] = [];
    trial.backend.eachMoved((handle, motion, sleeping) => void seen.push([handle, [...motion], sleeping]));
    const { position, rotation, velocity, angularVelocity } = trial.of(ball);
    expectSame("What moved", seen, [[ball, [...position, ...rotation, ...velocity, ...angularVelocity], false]]);
  },
  "a ball crosses a flat mesh with no bumps at its seams"(trial) {
    trial.fix(flatMesh(16), ZERO, { friction: 0 });
    const velocity: Vec3 = [5, 0, 2];
    const ball = trial.add(BALL, [-6, 0.5, -3.3], { velocity, friction: 0 });
    trial.run(2, () => expectNear("The height of the ball", trial.of(ball).position[1], 0.5, 0.01));
    expectNear("Its velocity", trial.of(ball).velocity, velocity, 0.05);
  },
  "a lift carries a box for ten seconds at 2 m/s"(trial) {
    const lift = trial.add(box(2, 0.25, 2), [0, -0.25, 0], { kind: "kinematic" });
    const crate = trial.add(CUBE, [0, 0.5, 0]);
    for (let step = 1; step <= 600; step++) {
      trial.backend.moveKinematic(lift, [step * DT * 0.5, step * DT * 2 - 0.25, 0]);
      trial.run(DT);
      expectNear("The box's height over the lift", trial.of(crate).position[1] - step * DT * 2, 0.5, 0.05);
    }
    expectNear("The lift", trial.of(lift).position, [5, 19.75, 0], 1e-3);
    expectNear("The box", trial.of(crate).position, [5, 20.5, 0], 0.1);
    trial.run(0.1);
    expectNear("The lift once it is left alone", trial.of(lift).position, [5, 19.75, 0], 1e-3);
  },
  "a kinematic body keeps its velocity, and pushes a sleeper aside"(trial) {
    trial.floor();
    const crate = trial.add(CUBE, [2, 0.5, 0], { sleeping: true, lockRotation: true, mass: 50 });
    const pusher = trial.add(CUBE, [0, 0.6, 0], { kind: "kinematic", velocity: [1, 0, 0] });
    trial.run(3);
    expectNear("The pusher", trial.of(pusher).position, [3, 0.6, 0], 1e-3);
    expectNear("The box", trial.of(crate).position, [4, 0.5, 0], 0.05);
  },
  "two bodies meet only if each is in the other's mask"(trial) {
    trial.floor({ layers: 2, mask: 0b0101 });
    const meets = trial.add(BALL, [0, 1, 0], { layers: 4, mask: 2 });
    const blind = trial.add(BALL, [3, 1, 0], { layers: 4, mask: 1 });
    const unseen = trial.add(BALL, [6, 1, 0], { layers: 8 });
    trial.run(1);
    expectNear("The height of the ball that meets the floor", trial.of(meets).position[1], 0.5, 0.02);
    for (const ball of [blind, unseen]) expectTrue(trial.of(ball).position[1] < -2, `The floor stopped body ${ball}.`);
  },
};
