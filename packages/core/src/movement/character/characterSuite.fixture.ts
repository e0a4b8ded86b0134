import { afterEach, expect, test } from "bun:test";
import { quatAbout } from "../../math/quat.js";
import { createCharacterController } from "./characterController.js";

const DT = 1 / 60;
const DEGREE = Math.PI / 180;
/** `CHARACTER_SWEEP=1` takes every build, speed and angle, and not a spread of them. */
const EVERY = process.env.CHARACTER_SWEEP ? 1 : 7;

/** A wedge that rises toward +Z from z = 1. */
export function wedge(degrees, length = 6) {
  const top = length * Math.tan(degrees * DEGREE);
  return { kind: "convex", points: [-20, 20].flatMap((x) => [x, 0, 1, x, 0, 1 + length, x, top, 1 + length]) };
}

/** What a character does on any backend. */
export function characterSuite(createBackend) {
  const made = [];
  afterEach(() => {
    for (const backend of made.splice(0)) backend.dispose();
  });

  function scene(config = {}, position = [0, 0, 0]) {
    const backend = createBackend();
    made.push(backend);
    const add = (shape, rest) => backend.addBody({ kind: "static", shape, ...rest });
    const box = (min, max, rest) =>
      add(
        { kind: "box", halfExtents: min.map((low, axis) => (max[axis] - low) / 2) },
        { position: min.map((low, axis) => (max[axis] + low) / 2), ...rest },
      );
    const floor = box([-50, -1, -50], [50, 0, 50]);
    const controller = createCharacterController(config);
    const it = { backend, add, box, floor, controller, state: controller.stateAt(position) };
    it.run = (steps, move = {}, dt = DT) =>
      Array.from({ length: steps }, () => {
        it.state = controller.step(backend, it.state, move, dt);
        return it.state;
      });
    return it;
  }
  const near = (values) => values.map((value) => expect.closeTo(value, 2));
  const AHEAD = { velocity: [0, 5] };

  test("it lands with its feet on the floor, and then rests", () => {
    const it = scene({}, [0, 2, 0]);
    const rested = it.run(60).at(-1);
    expect(rested).toMatchObject({ position: near([0, 0, 0]), velocity: [0, 0, 0], grounded: true, platform: null });
    expect(it.run(5).at(-1)).toEqual(rested);
  });

  test("it slides along a wall at full speed, stops in a corner, and passes through nothing thin", () => {
    const it = scene();
    it.box([-9, 0, 1], [9, 3, 1.02]);
    it.box([5, 0, -9], [6, 3, 9]);
    expect(it.run(60, { velocity: [3, 300] }).at(-1).position[2]).toBeCloseTo(0.65, 1);
    it.state = it.controller.stateAt([0, 0, 0]);
    expect(it.run(60, { velocity: [3, 3] }).at(-1).position).toEqual([expect.closeTo(3, 1), ...near([0, 0.65])]);
    expect(it.run(60, { velocity: [3, 3] }).at(-1).position).toEqual(near([4.65, 0, 0.65]));
  });

  test.each([2, -2])("it is grounded through ten seconds on a lift at %d m/s", (speed) => {
    const it = scene({}, [0, 25, 0]);
    const lift = it.box([-1, 24.8, -1], [1, 25, 1], { kind: "kinematic" });
    it.run(1);
    for (let step = 1; step <= 600; step++) {
      it.backend.moveKinematic(lift, [0, 24.9 + speed * step * DT, 0]);
      it.backend.step(DT);
      expect(it.run(1)[0]).toMatchObject({ grounded: true, position: near([0, 25 + speed * step * DT, 0]) });
    }
  });

  test("it goes round with a turntable, and lands where it jumped from on a ferry", () => {
    const it = scene({}, [2, 1, 0]);
    const deck = it.box([-3, 0.8, -3], [3, 1, 3], { kind: "kinematic" });
    const ride = (position, turn, move) => {
      it.backend.moveKinematic(deck, position, quatAbout([0, 1, 0], turn));
      it.backend.step(DT);
      it.run(1, move);
    };
    for (let step = 0; step <= 60; step++) ride([0, 0.9, 0], ((step / 60) * Math.PI) / 2);
    expect(it.state.position).toEqual(near([0, 1, -2]));
    for (let step = 1; step <= 60; step++) ride([step / 10, 0.9, 0], Math.PI / 2, { jumpVelocity: step === 5 ? 8 : 0 });
    expect(Math.abs(it.state.position[0] - 6)).toBeLessThan(0.11);
  });

  const RAMPS = {
    convex: (it, degrees) => it.add(wedge(degrees)),
    box: (it, degrees) =>
      it.add(
        { kind: "box", halfExtents: [9, 0.5, 9] },
        { position: [0, -0.5 / Math.cos(degrees * DEGREE), 1], rotation: quatAbout([1, 0, 0], -degrees * DEGREE) },
      ),
    terrain: (it, degrees) => {
      const heights = Array.from({ length: 81 }, (_, at) => Math.floor(at / 9) * Math.tan(degrees * DEGREE));
      it.add({ kind: "heightfield", rows: 9, columns: 9, heights, width: 8, depth: 8 }, { position: [0, 0, 5] });
    },
  };

  test.each(Object.keys(RAMPS))("under a limit of 45°, it climbs a %s ramp of 44° and not one of 46°", (kind) => {
    const [gentle, steep] = [scene(), scene()];
    RAMPS[kind](gentle, 44);
    RAMPS[kind](steep, 46);
    const up = gentle.run(60, AHEAD);
    expect(up.at(-1).position[2]).toBeCloseTo(5, 1);
    expect(up.at(-1).position[1]).toBeGreaterThan(4 * Math.tan(44 * DEGREE));
    const rest = gentle.run(20);
    expect(rest.at(-1).position).toEqual(near(up.at(-1).position));
    const down = gentle.run(45, { velocity: [0, -8] });
    const blocked = [...steep.run(60, AHEAD), ...steep.run(30, { velocity: [2, 4] })];
    expect([...up, ...rest, ...down, ...blocked].filter(({ grounded }) => !grounded)).toEqual([]);
    expect(Math.max(...blocked.map(({ position }) => position[1]))).toBeLessThan(0.02);
    const hops = steep.run(180, { ...AHEAD, jumpVelocity: 8 });
    expect(Math.max(...hops.map(({ position }) => position[1]))).toBeLessThan(1.36);
  });

  test("a jump into a wall rises and falls as one in the open does", () => {
    const [open, walled] = [scene(), scene()];
    for (let y = 0; y < 8; y++) walled.box([-5, y / 2, 0.6], [5, y / 2 + 0.5, 2]);
    const heights = (it) =>
      [...it.run(1, { ...AHEAD, jumpVelocity: 8 }), ...it.run(50, AHEAD)].map((at) => at.position[1]);
    const free = heights(open);
    expect(Math.max(...free)).toBeCloseTo((8 * 8) / (2 * 24), 2);
    expect(heights(walled)).toEqual(near(free));
  });

  test("a ceiling ends a jump", () => {
    const it = scene();
    it.box([-5, 2.2, -5], [5, 3, 5]);
    const flight = [...it.run(1, { jumpVelocity: 8 }), ...it.run(17)];
    expect(Math.max(...flight.map(({ position }) => position[1]))).toBeCloseTo(0.4, 2);
    expect(it.state.grounded).toBe(true);
  });

  test("it crouches under a beam, and stands only once it is out", () => {
    const it = scene();
    it.box([-5, 1.2, 1], [5, 3, 3]);
    expect(it.run(30, AHEAD).at(-1).position).toEqual(near([0, 0, 0.65]));
    it.run(15, { ...AHEAD, crouch: true });
    expect(it.run(5).at(-1)).toMatchObject({ crouching: true, position: near([0, 0, 1.9]) });
    expect(it.run(30, AHEAD).at(-1).crouching).toBe(false);
  });

  test("0.2 m stairs never stick, up or down, whatever the build, speed and angle", () => {
    const faults = [];
    const it = scene();
    for (let n = 0; n < 3; n++) it.box([-40, 0, 1 + 0.3 * n], [40, 0.2 * (n + 1), 20]);
    let count = 0;
    for (const radius of [0.1, 0.15, 0.2, 0.25, 0.35, 0.5, 0.7])
      for (const [speed, hz] of [
        [0.5, 60],
        [1.5, 30],
        [3, 60],
        [5, 20],
        [8, 60],
        [14, 20],
      ])
        for (const degrees of [0, 20, 45, 60, 75]) {
          if (count++ % EVERY) continue;
          it.controller.retune({ radius, height: 1 + 2 * radius, stepHeight: count % 2 ? 0.4 : 0.25 });
          it.state = it.controller.stateAt([0, 0, 0.95 - radius]);
          const [x, z] = [Math.sin(degrees * DEGREE) * speed, Math.cos(degrees * DEGREE) * speed];
          const steps = Math.ceil(((0.8 + radius) / z) * hz * 1.1);
          const up = it.run(steps, { velocity: [x, z] }, 1 / hz);
          const down = it.run(steps + 1, { velocity: [-x, -z] }, 1 / hz);
          const [top, bottom] = [up.at(-1).position[1], it.state.position[1]];
          const flew = [...up, ...down].filter(({ grounded }) => !grounded).length;
          if (Math.abs(top - 0.6) > 0.01 || Math.abs(bottom) > 0.01 || flew)
            faults.push([radius, speed, degrees, top, bottom, flew].join(" "));
        }
    expect(faults).toEqual([]);
  });

  test("a ledge above its step stops it until it is retuned, and a low doorway has room for a sill", () => {
    const it = scene();
    it.box([-5, 0, 1], [5, 0.45, 9]);
    it.box([-5, 0, 3], [5, 0.55, 3.2]);
    it.box([-5, 2.4, 3], [5, 4, 3.2]);
    expect(it.run(30, AHEAD).at(-1).position).toEqual(near([0, 0, 0.65]));
    expect(() => it.controller.retune({ stepHeight: 0.5, radius: NaN })).toThrow("radius");
    expect(it.controller.config().stepHeight).toBe(0.4);
    it.controller.retune({ stepHeight: 0.5 });
    expect(it.run(60, AHEAD).at(-1).position).toEqual([...near([0, 0.45]), expect.closeTo(5.65, 1)]);
  });

  test("it falls from a cliff, and can jump out of a crevice", () => {
    const it = scene({}, [0, 3, 0]);
    it.box([-5, 0, -1], [5, 3, 0.2]);
    it.add(wedge(70, 3), { position: [0, 0, -0.6] });
    expect(it.run(60, { velocity: [0, 2] }).some(({ grounded }) => !grounded)).toBe(true);
    const wedged = it.run(60).at(-1);
    expect(wedged.grounded).toBe(true);
    expect(it.run(10, { jumpVelocity: 8 }).at(-1).position[1]).toBeGreaterThan(wedged.position[1] + 0.9);
  });

  test("it takes the short way out of an overlap, and a moving wall pushes it", () => {
    const it = scene({}, [0, -0.3, 0]);
    expect(it.run(1)[0]).toMatchObject({ position: near([0, 0, 0]), grounded: true });
    const wall = it.box([-5, 0, -2], [5, 4, 0.2], { kind: "kinematic" });
    expect(it.run(1)[0].position).toEqual(near([0, 0, 0.55]));
    for (let step = 1; step <= 30; step++) {
      it.backend.setMotion(wall, { position: [0, 2, -0.9 + step / 10] });
      it.run(1);
    }
    expect(it.state.position).toEqual(near([0, 0, 3.55]));
  });

  test("sensors, other layers and excluded bodies do not stop it, and a step replays from plain data", () => {
    const it = scene({ mask: 1 });
    it.box([-5, 0, 1], [5, 3, 2], { sensor: true });
    it.box([-5, 0, 2], [5, 3, 3], { layers: 2 });
    const move = { ...AHEAD, exclude: [it.box([-5, 0, 3], [5, 3, 4])] };
    const saved = JSON.stringify(it.run(10, move).at(-1));
    const end = it.run(50, move).at(-1);
    expect(end.position).toEqual(near([0, 0, 5]));
    it.state = JSON.parse(saved);
    expect(it.run(50, move).at(-1)).toEqual(end);
    expect(() => it.run(1, { velocity: [NaN, 0] })).toThrow("velocity");
  });
}
