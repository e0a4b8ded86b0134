import { messageOf } from "../../base/errors.js";
import { ZERO } from "../../math/vec3.js";
import { expectSame } from "../expectations.js";
import { BALL, box, CUBE, DOWN, DT, expectNear, expectTrue, G, type PhysicsChecks } from "./physicsTrial.js";

function expectNamed(name: string, call: () => unknown): void {
  try {
    call();
  } catch (error) {
    expectTrue(messageOf(error).includes(name), `The error should name "${name}", but is: ${messageOf(error)}`);
    return;
  }
  throw new Error(`A call with a bad "${name}" was accepted.`);
}

/** Events, handles, bad input and disposal. */
export const CONTRACT_CHECKS: PhysicsChecks = {
  "a contact starts once, with its impact, and ends once"(trial) {
    const floor = trial.floor();
    const ball = trial.add(BALL, [2, 1.5, 0], { contacts: true, mass: 2 });
    trial.add(BALL, [6, 1.5, 0]);
    const contacts = trial.listen();
    trial.run(1.5);
    trial.backend.applyImpulse(ball, [0, 12, 0]);
    trial.run(0.3);
    const told = contacts.map(({ phase, bodyA, bodyB, sensor }) => [phase, bodyA, bodyB, sensor]);
    expectSame("The contacts", told, [
      ["start", floor, ball, false],
      ["end", floor, ball, false],
    ]);
    const { impact } = contacts[0];
    expectNear("The normal of the impact", impact?.normal, [0, 1, 0], 1e-2);
    expectNear("The point of the impact", impact?.point, [2, 0, 0], 0.1);
    expectNear("The impulse of the impact", impact?.impulse, 2 * Math.sqrt(2 * G), 1.5);
  },
  "a sensor stops nothing, and reports what enters and leaves"(trial) {
    const sensor = trial.fix(box(4, 0.5, 4), ZERO, { sensor: true });
    const ball = trial.add(BALL, [0, 2, 0]);
    const contacts = trial.listen();
    trial.run(1);
    expectNear("The velocity of the ball", trial.of(ball).velocity, [0, -G, 0], 0.01);
    const walker = trial.add(BALL, [2, 0, 0], { kind: "kinematic" });
    trial.run(0.1);
    trial.backend.removeBody(walker);
    trial.run(0.1);
    const told = contacts.map((contact) => [contact.phase, contact.bodyA, contact.bodyB, contact.sensor]);
    const passing = (body: number) => ["start", "end"].map((phase) => [phase, sensor, body, true]);
    expectSame("The contacts", told, [...passing(ball), ...passing(walker)]);
  },
  "a listener may push, remove, add and throw, and every contact is still told"(trial) {
    const { backend } = trial;
    trial.floor();
    const balls = [0, 3, 6].map((x) => trial.add(BALL, [x, 0.6, 0], { contacts: true }));
    const stop = backend.onContact(() => {
      stop();
      backend.applyImpulse(balls[0], [0, 9, 0]);
      backend.removeBody(balls[1]);
      trial.add(BALL, [9, 5, 0]);
      throw new Error("The conformance suite throws this on purpose.");
    });
    const contacts = trial.listen();
    trial.run(0.5);
    const started = contacts.filter(({ phase }) => phase === "start").map(({ bodyB }) => bodyB);
    expectSame("The bodies that were told of", started, balls);
    expectSame("The removed body", backend.body(balls[1]), null);
    expectTrue(trial.of(balls[0]).position[1] > 1, "The listener's push was lost.");
  },
  "a handle is never used again, and a dead one gives false"(trial) {
    const { backend } = trial;
    const [gone, other] = [trial.add(BALL, ZERO), trial.add(BALL, [3, 0, 0])];
    const joint = backend.addJoint({ kind: "rope", bodyA: gone, bodyB: other, length: 4 });
    expectSame("The first removal", backend.removeBody(gone), true);
    expectTrue(trial.add(BALL, ZERO) !== gone, "A new body got the handle of a removed one.");
    const answers = [
      backend.removeBody(gone),
      backend.removeJoint(joint),
      backend.setMotion(gone, { position: ZERO }),
      backend.moveKinematic(gone, ZERO),
      backend.applyImpulse(gone, DOWN),
      backend.applyForce(gone, DOWN),
      backend.applyTorque(gone, DOWN),
    ];
    expectSame("The answers", answers, Array(7).fill(false));
    trial.run(0.1);
  },
  "bad numbers and shapes get a named error, and change nothing"(trial) {
    const { backend } = trial;
    const ball = trial.add(BALL, ZERO);
    const before = trial.of(ball);
    expectNamed("position", () => trial.add(BALL, [NaN, 0, 0]));
    expectNamed("velocity", () => backend.setMotion(ball, { position: [1, 1, 1], velocity: [1e39, 0, 0] }));
    expectNamed("rotation", () => trial.add(BALL, ZERO, { rotation: [0, 0, 0, 0] }));
    expectNamed("halfExtents", () => trial.add(box(1, -1, 1), ZERO));
    expectNamed("mass", () => trial.add(BALL, ZERO, { mass: 0 }));
    expectNamed("points", () => trial.add({ kind: "convex", points: [0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1] }, ZERO));
    expectNamed("indices", () => trial.fix({ kind: "trimesh", vertices: Array(9).fill(0), indices: [0, 1, 3] }, ZERO));
    expectNamed("impulse", () => backend.applyImpulse(ball, [0, Infinity, 0]));
    expectNamed("direction", () => backend.raycast({ origin: ZERO, direction: ZERO, maxDistance: 1 }));
    expectNamed("gravity", () => backend.setGravity([0, NaN, 0]));
    expectNamed("dt", () => backend.step(NaN));
    expectSame("The body", trial.of(ball), before);
    expectSame("The bodies", backend.overlap({ shape: CUBE, position: ZERO }), [ball]);
    trial.run(1);
    expectNear("The velocity a second later", trial.of(ball).velocity, [0, -G, 0], 0.01);
  },
  "a step of 0 does nothing, and spends no force"(trial) {
    const ball = trial.add(BALL, ZERO, { velocity: [1, 0, 0] });
    trial.backend.applyForce(ball, [60, 0, 0]);
    const before = trial.of(ball);
    trial.backend.step(0);
    expectSame("The body", trial.of(ball), before);
    trial.run(DT);
    expectNear("The speed after a real step", trial.of(ball).velocity[0], 2, 1e-3);
  },
  "createEmpty shares nothing, and a disposed backend refuses calls"(trial) {
    const ball = trial.add(BALL, ZERO);
    const other = trial.sibling();
    expectSame("The bodies of the new backend", other.backend.overlap({ shape: CUBE, position: ZERO }), []);
    other.weightless();
    other.backend.dispose();
    expectNamed("disposed", () => other.backend.step(DT));
    trial.run(1);
    expectNear("The velocity in the first backend", trial.of(ball).velocity, [0, -G, 0], 0.01);
  },
};
