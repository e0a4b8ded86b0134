import { expect, onTestFinished, test } from "bun:test";
import { createVehicleBody, createVehicleObstacleClamp } from "@jgengine/core/world";
import { anglesOf, quatAbout, rotate } from "../../math/quat.js";

const G = 9.81;
const DT = 1 / 30;
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const speedOf = ({ velocity }) => Math.hypot(...velocity);

/** What a vehicle does on any backend. It uses the built packages, as the backends of other packages do. */
export function vehicleSuite(createBackend) {
  function road(config, start = {}, rotation = undefined) {
    const backend = createBackend();
    onTestFinished(() => backend.dispose());
    const block = (halfExtents, position, more) =>
      backend.addBody({ kind: "static", shape: { kind: "box", halfExtents }, position, ...more });
    block([200, 1, 200], rotation ? rotate(rotation, [0, -1, 0]) : [0, -1, 0], rotation && { rotation });
    const vehicle = createVehicleBody(config);
    const car = { backend, block, state: { ...vehicle.stateAt([0, 0, 0]), ...start }, impacts: [], steps: [] };
    car.run = (seconds, controls = {}, options = {}) => {
      for (let count = Math.round(seconds / DT); count > 0; count--) {
        const step = vehicle.step(backend, car.state, controls.call ? controls(car.state) : controls, DT, options);
        car.state = step.state;
        car.impacts.push(...step.impacts);
        car.steps.push(step);
      }
      return car.state;
    };
    return car;
  }

  test("it rests where its springs carry its weight, and then gives back the same state", () => {
    const car = road({ mass: 800, stiffness: 20_000, droop: 0.3 }, { position: [0, 1, 0] });
    const rested = car.run(3);
    expect(rested.position).toEqual(near([0, 0.3 - (800 * G) / (4 * 20_000), 0]));
    expect(car.run(DT)).toBe(rested);
    expect(road().run(1, {}, { gravity: 24 }).position).toEqual(near([0, 0, 0]));
  });

  test("its speed follows the engine's curve, forwards and backwards", () => {
    for (const drive of ["all", "front", "rear"]) {
      const { velocity } = road({ acceleration: 4, topSpeed: 10, drive }).run(2, { throttle: 1 });
      expect(velocity).toEqual(near([0, 0, 10 * Math.tanh(0.8)], 1));
    }
    expect(road({ reverseSpeed: 3 }).run(2, { throttle: -1 }).velocity).toEqual(near([0, 0, -3], 1));
  });

  test.each([
    ["the brakes", { braking: 8 }, { brake: 1 }, 8],
    ["the grip of ice", { grip: 0.5 }, { brake: 1 }, 0.5 * G],
    ["coasting", { coasting: 5 }, {}, 5],
  ])("%s stop it in v² / 2a", (_, config, controls, slowing) => {
    const { position, velocity } = road(config, { velocity: [0, 0, 15] }).run(15 / slowing + 1.5, controls);
    expect(position[2] / (225 / 2 / slowing)).toBeCloseTo(1, 1);
    expect(velocity).toEqual([0, 0, 0]);
  });

  const cruise = (speed, steer) => (state) => ({ steer, throttle: Math.max(0.001, speed - speedOf(state)) });

  test("slowly, it turns on the circle of its wheelbase and lock", () => {
    const state = road({ wheelbase: 2.6, maxSteer: 0.5 }).run(2, cruise(3, 1));
    expect(state.position[0]).toBeLessThan(0);
    expect(speedOf(state) / -state.angularVelocity[1]).toBeCloseTo(Math.hypot(2.6 / Math.tan(0.5), 1.3), 1);
  });

  test.each([0.5, 1.2])("fast, it corners at the limit of a grip of %p, and leans out", (grip) => {
    const car = road({ grip }, { velocity: [0, 0, 20] });
    const [before, after] = [car.run(2, cruise(20, -1)), car.run(DT, cruise(20, -1))];
    const pull = Math.hypot(...after.velocity.map((part, axis) => part - before.velocity[axis])) / DT;
    expect(pull / (grip * G)).toBeWithin(0.85, 1.01);
    expect(anglesOf(after.rotation)[2]).toBeWithin(0.01, 0.15);
    expect(Math.abs(slipOf(after))).toBeLessThan(0.2);
  });

  const slipOf = (state) =>
    rotate(state.rotation, [1, 0, 0]).reduce((sum, part, axis) => sum + part * state.velocity[axis], 0) /
    speedOf(state);

  test("the handbrake swings its tail out, and the brakes do not", () => {
    const [swung, held] = [{ handbrake: true }, { brake: 1 }].map((controls) =>
      Math.abs(slipOf(road({}, { velocity: [0, 0, 20] }).run(0.8, { ...controls, steer: 1 }))),
    );
    expect([swung > 0.5, held < 0.25]).toEqual([true, true]);
  });

  test("it parks on a slope at the slope's angle", () => {
    const rotation = quatAbout([1, 0, 0], -0.3);
    const car = road({}, { rotation }, rotation);
    const parked = car.run(3);
    expect(anglesOf(parked.rotation)).toEqual(near([-0.3, 0, 0], 1));
    expect(Math.hypot(...parked.position)).toBeLessThan(0.05);
    expect(car.run(1)).toBe(parked);
  });

  test("at 60 m/s a thin wall stops it, with one impact", () => {
    const car = road({ coasting: 0 }, { velocity: [0, 0, 60] });
    const wall = car.block([20, 3, 0.02], [0, 3, 10.02]);
    const { velocity, rotation } = car.run(0.5);
    expect(Math.max(...car.steps.map(({ state }) => state.position[2]))).toBeWithin(7.6, 8.1);
    expect(velocity[2]).toBeWithin(-0.15 * 60 - 1, -3);
    expect(Math.abs(anglesOf(rotation)[1])).toBeLessThan(0.15);
    expect(car.impacts.filter(({ body, speed }) => body === wall && speed > 2)).toMatchObject([
      { speed: expect.closeTo(60, 0), normal: near([0, 0, -1]) },
    ]);
  });

  test("a glancing wall deflects it, a post stops it, and it cannot be driven through either", () => {
    const car = road({}, { velocity: [0, 0, 20] });
    car.block([0.5, 3, 60], [3, 3, 0], { rotation: quatAbout([0, 1, 0], -0.25) });
    const state = car.run(1.5, { throttle: 1 });
    expect(state.velocity[0] / state.velocity[2]).toBeWithin(-0.5, -0.2);
    expect(speedOf(state)).toBeGreaterThan(15);

    const other = road();
    other.block([0.1, 2, 0.1], [0, 2, 6]);
    expect(other.run(3, { throttle: 1 }).position[2]).toBeWithin(3.7, 4.2);
  });

  test("a body that gives way takes its share of the momentum", () => {
    const car = road({ coasting: 0, restitution: 0 }, { velocity: [0, 0, 10] });
    car.block([2, 2, 0.5], [0, 2, 2.6]);
    const { velocity } = car.run(DT, {}, { massOf: () => 250 });
    expect(1000 * velocity[2] + car.impacts[0].impulse).toBeCloseTo(10_000, -2);
    expect(velocity[2]).toBeWithin(7.9, 8.3);
  });

  test("it climbs a ramp nose up, flies a parabola and lands on its wheels", () => {
    const car = road({}, { velocity: [0, 0, 16] });
    const rotation = quatAbout([1, 0, 0], -0.25);
    car.block([3, 0.5, 5], [0, 5 * Math.sin(0.25) - 0.5, 10], { rotation });
    const { position } = car.run(3.5, cruise(16, 0));
    const flight = car.steps
      .filter(({ grounded, state }) => grounded === 0 && state.position[1] > 1.5)
      .map(({ state }) => state);
    expect(flight.length).toBeGreaterThan(15);
    expect(anglesOf(flight[0].rotation)[0]).toBeWithin(-0.3, -0.1);
    expect(flight[15].velocity).toEqual(near([0, flight[0].velocity[1] - 15 * G * DT, flight[0].velocity[2]], 1));
    expect([position[1], car.steps.at(-1).grounded]).toEqual([expect.closeTo(0, 1), 4]);
  });

  test("dropped on its roof, it lies there", () => {
    const car = road({}, { position: [0, 3, 0], rotation: quatAbout([0, 0, 1], 3) });
    const state = car.run(4, { throttle: 1 });
    expect(state.position[1]).toBeCloseTo(1.35, 1);
    expect(speedOf(state)).toBeLessThan(0.05);
  });

  test("the obstacle clamp slides a ball along a wall", () => {
    const { backend, block } = road();
    const body = block([20, 3, 0.5], [0, 3, 5.5]);
    const clamp = createVehicleObstacleClamp({ radius: 1, mass: 100 });
    expect(clamp(backend, { position: [0, 2, 0], velocity: [3, 0, 8] }, 1)).toMatchObject({
      position: near([3, 2, 4], 1),
      velocity: near([3, 0, 0]),
      impact: { body, speed: expect.closeTo(8), impulse: expect.closeTo(800, 0) },
    });
    expect(clamp(backend, { position: [0, 2, 0], velocity: [0, 0, 1] }, 1).impact).toBeNull();
  });
}
