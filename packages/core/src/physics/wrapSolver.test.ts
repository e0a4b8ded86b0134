import { expect, mock, test } from "bun:test";
import { createPhysicsBackend } from "../movement/bodies/createPhysicsBackend.js";
import { createPhysicsWorldBackend } from "../movement/bodies/createPhysicsWorldBackend.js";
import { BALL, CUBE, DT, PhysicsTrial } from "../testing/physics/physicsTrial.js";
import { openTrial } from "./scenes.fixture.js";

/** A backend with bodies 1 and 2, whose solver only notes what it is asked. */
function spied() {
  const calls = [];
  const solver = new Proxy({}, { get: (_, method) => () => calls.push(method) && [] });
  const backend = createPhysicsBackend({ name: "spy", capabilities: {}, createSolver: () => solver });
  backend.addBody({ shape: BALL });
  backend.addBody({ shape: BALL, kind: "static" });
  calls.length = 0;
  return { backend, calls };
}

const body = (more) => (b) => b.addBody({ shape: BALL, ...more });
const joint = (more) => (b) => b.addJoint({ kind: "fixed", bodyA: 1, bodyB: 2, ...more });
const field = { kind: "heightfield", rows: 2, columns: 2, heights: [0, 0, 0, 0], width: 1, depth: 1 };
const ray = { origin: [0, 0, 0], direction: [0, 1, 0], maxDistance: 1 };

test.each([
  ['no option "fricton". The nearest is "friction"', body({ fricton: 1 })],
  ["body.shape must be a shape", body({ shape: undefined })],
  ["body.shape.kind must be one of", body({ shape: { kind: "constructor" } })],
  ["body.shape.radius must be a finite number from", body({ shape: { kind: "sphere", radius: -1 } })],
  ["body.shape.heights must be an array of 4", body({ kind: "static", shape: { ...field, heights: [0] } })],
  ["is a heightfield, which has no inside", body({ shape: field })],
  ["lie in one plane", body({ shape: { kind: "convex", points: Array(12).fill(1) } })],
  ["body.position[2] must be a finite number", body({ position: [0, 0, 1e39] })],
  ["body.position must be an array of 3", body({ position: { x: 0, y: 0, z: 0 } })],
  ["body.layers must be a whole number", body({ layers: 1 << 16 })],
  ["body.sensor must be one of", body({ sensor: "yes" })],
  ["body.restitution", body({ restitution: 2 })],
  ["given to a static body", (b) => b.setMotion(2, { velocity: [1, 0, 0] })],
  ["Body 1 is dynamic, not kinematic", (b) => b.moveKinematic(1, [0, 0, 0])],
  ["joint.bodyB is 9, which is no body", joint({ bodyB: 9 })],
  ["are both body 1", joint({ bodyB: 1 })],
  ['joint has no option "length"', joint({ length: 1 })],
  ["joint.axis has no length", joint({ kind: "hinge", axis: [0, 0, 0] })],
  ["2 is above 1", joint({ kind: "slider", axis: [1, 0, 0], limits: [2, 1] })],
  ["raycast.maxDistance", (b) => b.raycast({ ...ray, maxDistance: NaN })],
  ["raycast.kinds", (b) => b.raycast({ ...ray, kinds: ["fixed"] })],
  ["overlap.shape.kind", (b) => b.overlap({ shape: field, position: [0, 0, 0] })],
  ["step's dt", (b) => b.step(-1)],
  ['This one\'s backend is "other"', (b) => b.restore({ backend: "other", data: {} })],
])("the solver is never called with what gives: %s", (message, call) => {
  const { backend, calls } = spied();
  expect(() => call(backend)).toThrow(message);
  expect(calls).toEqual([]);
});

test("a body's joints go before it, and a solver is disposed of once", () => {
  const { backend, calls } = spied();
  joint()(backend);
  for (const call of ["removeBody", "removeBody", "dispose", "dispose"]) backend[call](1);
  expect(calls).toEqual(["addJoint", "removeJoint", "removeBody", "dispose"]);
});

test("a listener's error is reported, and it may neither step nor outlive the backend", () => {
  const onError = mock();
  const trial = new PhysicsTrial(createPhysicsWorldBackend({ onError, onWarning() {} }));
  trial.floor({ contacts: true });
  for (const x of [0, 3]) trial.add(BALL, [x, 0.5, 0]);
  trial.backend.onContact(() => trial.backend.step(DT));
  trial.backend.onContact(() => trial.backend.dispose());
  trial.run(DT);
  expect(onError.mock.calls.map(([error, source]) => [error.message, source])).toEqual([
    [expect.stringContaining("cannot call step"), "a contact listener"],
  ]);
});

test("what is given and what is read are copies", () => {
  const trial = openTrial();
  const position = [1, 2, 3];
  const ball = trial.add(BALL, position);
  position[0] = 9;
  trial.of(ball).position[1] = 9;
  expect(trial.of(ball).position).toEqual([1, 2, 3]);
});

test("a snapshot is plain data with the next step's force in it, and a damaged one changes nothing", () => {
  const [trial, other] = [openTrial(), openTrial()];
  const ball = trial.add(BALL, [0, 0, 0]);
  trial.backend.applyForce(ball, [60, 0, 0]);
  const snapshot = JSON.parse(JSON.stringify(trial.backend.snapshot()));
  other.backend.restore(snapshot);
  snapshot.data.solver.joints = null;
  expect(() => other.backend.restore(snapshot)).toThrow("damaged");
  other.run(DT);
  expect(other.of(ball).velocity[0]).toBe(1);
});

test("each approximation is warned of once, and a locked body needs none", () => {
  const warnings = [];
  const first = new PhysicsTrial(createPhysicsWorldBackend({ onWarning: (message) => warnings.push(message) }));
  first.backend.applyTorque(first.add(CUBE, [0, 0, 0], { lockRotation: true }), [1, 0, 0]);
  expect(warnings).toEqual([]);
  for (const trial of [first, first.sibling()]) {
    const [bodyA, bodyB] = [trial.add(CUBE, [0, 0, 0]), trial.add(CUBE, [2, 0, 0])];
    trial.backend.applyImpulse(bodyA, [1, 0, 0], [0, 1, 0]);
    trial.backend.addJoint({ kind: "ball", bodyA, bodyB });
    trial.backend.addJoint({ kind: "hinge", bodyA, bodyB, axis: [0, 1, 0] });
  }
  expect(warnings).toEqual(
    ["never roll", "Torques", "ball joint", "hinge"].map((part) => expect.stringContaining(part)),
  );
});
