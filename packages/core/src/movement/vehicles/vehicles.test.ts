import { describe, expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { createPhysicsWorldBackend } from "@jgengine/core/physics/physicsBackend";
import { createVehicleBody, DEFAULT_GRIP_CURVE, sampleGripCurve } from "@jgengine/core/world";
import { drivingSuite } from "./drivingSuite.fixture.js";
import { vehicleSuite } from "./vehicleSuite.fixture.js";

describe("a vehicle on the built-in backend", () => vehicleSuite(createPhysicsWorldBackend));
describe("driving on the built-in backend", () => drivingSuite(createPhysicsWorldBackend));

test("a grip curve goes straight between its points, and is level beyond them", () => {
  const curve = {
    points: [
      { slip: 0.25, grip: 1 },
      { slip: 0.75, grip: 0.5 },
    ],
  };
  expect([0, 0.5, -0.5, 0.75, 9].map((slip) => sampleGripCurve(curve, slip))).toEqual([1, 0.75, 0.75, 0.5, 0.5]);
  expect(sampleGripCurve(DEFAULT_GRIP_CURVE, 0)).toBe(1);
});

const car = createVehicleBody();
const step = (state, controls) =>
  car.step(createPhysicsWorldBackend(), { ...car.stateAt([0, 0, 0]), ...state }, controls, 0.1);
const falling = [
  { slip: 0.5, grip: 1 },
  { slip: 0.1, grip: 1 },
];

test.each([
  ['no option "topspeed"', () => createVehicleBody({ topspeed: 3 })],
  ["mass must be", () => createVehicleBody({ mass: 0 })],
  ["size[1] must be", () => createVehicleBody({ size: [1, -1, 1] })],
  ["over 12 times another", () => createVehicleBody({ size: [1, 0.1, 4] })],
  ["gripCurve.points[1].slip", () => createVehicleBody({ gripCurve: { points: falling } })],
  ["controls.steer", () => step({}, { steer: Number.NaN })],
  ["state.velocity[0]", () => step({ velocity: [Number.NaN, 0, 0] }, {})],
  ["physics.vehicles needs physics.backend", () => defineGame({ name: "x", physics: { vehicles: { car } } })],
  [
    'physics.vehicles["car"] must come from',
    () => defineGame({ name: "x", physics: { backend: createPhysicsWorldBackend, vehicles: { car: {} } } }),
  ],
])("a mistake is named: %s", (message, mistake) => expect(mistake).toThrow(message));
