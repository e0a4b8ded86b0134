import { expect, test } from "bun:test";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";
import { CAPABILITY_CHECKS } from "./capabilityChecks.js";
import { CONTRACT_CHECKS } from "./contractChecks.js";
import { MOTION_CHECKS } from "./motionChecks.js";
import { PhysicsTrial } from "./physicsTrial.js";
import { QUERY_CHECKS } from "./queryChecks.js";
import { runPhysicsBackendConformance } from "./runPhysicsBackendConformance.js";
import { SNAPSHOT_CHECKS } from "./snapshotChecks.js";

const sound = () => createPhysicsWorldBackend({ onWarning() {}, onError() {} });

test("the dependency-free backend passes, and skips only the joints that it does not claim", async () => {
  const { skipped } = await runPhysicsBackendConformance(sound);
  expect(skipped.map(({ reason }) => reason)).toEqual([
    "capabilities.joints lacks ball.",
    "capabilities.joints lacks hinge.",
  ]);
});

test("it names every check that fails", async () => {
  const boastful = () => {
    const backend = sound();
    return { ...backend, capabilities: { ...backend.capabilities, rotation: true, joints: ["ball", "hinge"] } };
  };
  await expect(runPhysicsBackendConformance(boastful)).rejects.toThrow(
    /failed 3 of.*\n- bodies turn.*\n- a ball joint.*\n- a hinge/,
  );
});

test("it takes a function", async () => {
  await expect(runPhysicsBackendConformance(sound())).rejects.toThrow("takes a function");
});

const adding = (change) => (b) => ({ addBody: (desc) => b.addBody({ ...desc, ...change }) });
const FLAWS = [
  ["a body falls", (b) => ({ step: (dt) => b.step(dt * 1.02) })],
  ["a ball bounces", adding({ restitution: 0.6 })],
  ["a box slides", adding({ friction: 0.5 })],
  ["a collision keeps", adding({ mass: 1 })],
  ["two bodies meet", adding({ mask: 0xffff })],
  ["a body that is added asleep", adding({ sleeping: false })],
  ["a contact starts once", adding({ contacts: true })],
  ["a sensor stops nothing", adding({ sensor: false })],
  [
    "a dynamic sphere",
    (b) => ({ addBody: (d) => b.addBody(d.kind ? d : { ...d, shape: { kind: "box", halfExtents: [0.5, 0.5, 0.5] } }) }),
  ],
  ["an impulse acts at once", (b) => ({ applyForce: b.applyImpulse })],
  ["a lift carries", (b) => ({ moveKinematic: (body, position) => b.setMotion(body, { position }) })],
  ["a step of 0", (b) => ({ step: (dt) => b.step(dt || 1e-6) })],
  ["a handle is never", (b) => ({ removeBody: (body) => b.removeBody(body) || true })],
  ["bad numbers", () => ({ setGravity() {} })],
  ["queries keep to", (b) => ({ raycast: (query) => b.raycast({ ...query, exclude: [] }) })],
  ["shapes sweep", (b) => ({ shapecast: (query) => ({ ...b.shapecast(query), normal: [0, 1, 0] }) })],
  ["eachMoved gives", () => ({ eachMoved() {} })],
  ["a run that is restored", (b) => ({ restore: (saved) => [b.restore(saved), b.step(1e-6)] })],
  ["createEmpty shares", (b) => ({ createEmpty: () => b })],
];
const CHECKS = Object.entries({
  ...CONTRACT_CHECKS,
  ...QUERY_CHECKS,
  ...MOTION_CHECKS,
  ...SNAPSHOT_CHECKS,
  ...CAPABILITY_CHECKS,
});

test.each(FLAWS)('the check "%s…" catches a backend with that flaw', (start, flaw) => {
  const [, check] = CHECKS.find(([name]) => name.startsWith(start));
  const backend = sound();
  expect(() => check(new PhysicsTrial({ ...backend, ...flaw(backend) }))).toThrow(
    /should be|accepted|The floor stopped/,
  );
});
