import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { quatAbout } from "../math/quat.js";
import { lengthOf } from "../math/vec3.js";
import { BALL, box, CUBE, DT, flatMesh, G } from "../testing/physics/physicsTrial.js";
import { bowl, bowlAsText, openTrial } from "./scenes.fixture.js";

const near = (vector, digits = 6) => vector.map((part) => expect.closeTo(part, digits));

test.each([20, 60, 240])("a fall, a slide and a bounce follow their closed forms at %d Hz", (hz) => {
  const trial = openTrial();
  trial.floor();
  const falls = trial.add(BALL, [0, 50, 9]);
  const slides = trial.add(CUBE, [0, 0.5, 0], { velocity: [15, 0, 0] });
  const bounces = trial.add(BALL, [0, 4.5, 5], { restitution: 1 });
  let peak = 0;
  for (let step = 0; step < hz * 2; step++) {
    trial.backend.step(1 / hz);
    if (step > hz) peak = Math.max(peak, trial.of(bounces).position[1] - 0.5);
  }
  expect(trial.of(falls).position[1]).toBeCloseTo(50 - 2 * G, 9);
  expect(trial.of(slides).position).toEqual(near([30 - G, 0.5, 0], 9));
  expect(peak).toBeCloseTo(4 * 0.5 ** 2, 2);
});

test("a tower of thirty with a tonne on top lands, stands and sleeps", () => {
  const trial = openTrial();
  trial.floor();
  const crates = Array.from({ length: 30 }, (_, i) =>
    trial.add(CUBE, [(i % 2) * 0.1, 0.6 + i * 1.05, 0], { mass: i === 29 ? 1000 : 1 }),
  );
  trial.run(1.5);
  expect(trial.of(crates[29])).toMatchObject({ position: near([0.1, 29.5, 0], 2), sleeping: true });
});

test.each(["tiles", "triangles"])("a box and a ball that land on %s keep their speed across the seams", (floor) => {
  for (const shape of [CUBE, BALL]) {
    const trial = openTrial();
    if (floor === "triangles") trial.fix(flatMesh(12), [0, 0, 0], { friction: 0 });
    else
      for (let i = 0; i < 144; i++) trial.fix(CUBE, [(i % 12) - 5.5, -0.5, Math.floor(i / 12) - 5.5], { friction: 0 });
    const body = trial.add(shape, [-5, 0.8, -3], { velocity: [9, 0, 4], friction: 0 });
    trial.run(1);
    expect(trial.of(body)).toMatchObject({ position: near([4, 0.5, 1], 4), velocity: near([9, 0, 4], 4) });
  }
});

test.each([0.3, 6])("a box that is pushed at %p m/s goes up a ramp, and does not catch on its foot", (speed) => {
  const trial = openTrial();
  trial.floor({ friction: 0 });
  trial.fix({ kind: "convex", points: [0, 0, -2, 0, 0, 2, 20, 0, -2, 20, 0, 2, 20, 5, -2, 20, 5, 2] }, [0, 0, 0], {
    friction: 0,
  });
  const crate = trial.add(CUBE, [-0.6, 0.5, 0], { velocity: [speed, 0, 0], friction: 0 });
  trial.run(1, () => trial.backend.applyForce(crate, [trial.of(crate).velocity[0] < speed ? 5 : 0, 0, 0]));
  const [x, y] = trial.of(crate).position;
  expect(x).toBeGreaterThan(speed * 0.5 - 0.6);
  expect(y).toBeCloseTo(0.5 + (x + 0.5) / 4, 2);
});

test("a fast body that only just clears a ledge is not touched", () => {
  const trial = openTrial();
  trial.fix(CUBE, [0, 0, 0]);
  const bodies = [BALL, CUBE].map((shape, i) =>
    trial.add(shape, [i ? 1.001 : -1.001, 5, 0], { velocity: [0, -40, 0] }),
  );
  trial.run(0.5);
  for (const body of bodies) expect(trial.of(body).velocity).toEqual(near([0, -40 - G / 2, 0]));
});

test("a body with ccd that is knocked at a thin wall stops there", () => {
  const trial = openTrial();
  trial.weightless();
  trial.fix(box(0.01, 5, 5), [2, 0, 0]);
  const struck = trial.add(BALL, [0, 0, 0], { ccd: true });
  trial.add(BALL, [-1.1, 0, 0], { velocity: [600, 0, 0], mass: 10 });
  trial.run(0.2);
  expect(trial.of(struck).position[0]).toBeLessThan(2);
});

test("a body with ccd is seen by a sensor that it crosses within a step", () => {
  const trial = openTrial();
  trial.fix(box(0.01, 5, 5), [2, 0, 0], { sensor: true });
  trial.add(BALL, [0, 0, 0], { ccd: true, velocity: [600, 0, 0] });
  const contacts = trial.listen();
  trial.run(0.1);
  expect(contacts.map(({ phase }) => phase)).toEqual(["start", "end"]);
});

test("bodies that are added inside each other part without flying off", () => {
  const trial = openTrial();
  trial.weightless();
  const [a, b] = [trial.add(CUBE, [0, 0, 0]), trial.add(CUBE, [0.2, 0, 0])];
  trial.run(1);
  expect(trial.of(b).position[0] - trial.of(a).position[0]).toBeCloseTo(1, 2);
  expect(trial.of(b).sleeping).toBe(true);
});

test("a turntable carries a box round", () => {
  const trial = openTrial();
  const table = trial.add(box(4, 0.5, 4), [0, -0.5, 0], { kind: "kinematic" });
  const crate = trial.add(CUBE, [2, 0.5, 0], { friction: 2 });
  for (let step = 1; step <= 120; step++) {
    trial.backend.moveKinematic(table, [0, -0.5, 0], quatAbout([0, 1, 0], (step * Math.PI) / 240));
    trial.run(DT);
  }
  expect(trial.of(table).angularVelocity).toEqual(near([0, Math.PI / 4, 0]));
  const [x, y, z] = trial.of(crate).position;
  expect(lengthOf([x, y - 0.5, z + 2])).toBeLessThan(0.2);
});

test("a pendulum keeps its energy, and a spring its period", () => {
  const trial = openTrial();
  const hook = trial.fix(BALL, [0, 0, 0]);
  const [swings, bobs] = [trial.add(BALL, [2, 0, 0]), trial.add(BALL, [0, -9, 0])];
  trial.backend.addJoint({ kind: "rope", bodyA: hook, bodyB: swings, length: 2 });
  trial.backend.addJoint({ kind: "spring", bodyA: hook, bodyB: bobs, length: 9, stiffness: Math.PI ** 2 });
  trial.run(10);
  const { position, velocity } = trial.of(swings);
  expect(Math.abs(lengthOf(velocity) ** 2 / 2 / G + position[1])).toBeLessThan(0.02);
  expect(trial.of(bobs).position[1]).toBeCloseTo(-9, 2);
});

test("a ball at the top of its flight does not sleep, and one in a fast lift is not left behind", () => {
  const trial = openTrial();
  const thrown = trial.add(BALL, [0, 0, 0], { velocity: [0, (G * DT) / 2, 0] });
  const lift = trial.add(CUBE, [5, 0, 0], { kind: "kinematic" });
  const rider = trial.add(BALL, [5, 1, 0]);
  trial.run(0.5);
  expect([trial.of(thrown).sleeping, trial.of(rider).sleeping]).toEqual([false, true]);
  trial.backend.setMotion(lift, { velocity: [0, 30, 0] });
  trial.run(0.5);
  expect(trial.of(rider).position).toEqual(near([5, 16, 0], 3));
});

test("a world that is rebuilt from its bodies' motion, in another order, runs on to the same bits and comes to rest", () => {
  const descs = bowl(3, 12);
  const live = openTrial();
  const bodies = descs.map((desc) => live.backend.addBody(desc));
  for (let round = 0; round < 8; round++) {
    live.run(0.75);
    const rebuilt = openTrial();
    const rows = descs.map((desc, i) => ({ ...desc, ...JSON.parse(JSON.stringify(live.of(bodies[i]))) }));
    const again = rows
      .reverse()
      .map((row) => rebuilt.backend.addBody(row))
      .reverse();
    for (const trial of [live, rebuilt]) trial.run(0.25);
    expect(JSON.stringify(again.map((body) => rebuilt.of(body)))).toBe(
      JSON.stringify(bodies.map((body) => live.of(body))),
    );
  }
  for (const body of bodies.slice(1)) {
    expect(live.of(body).sleeping).toBe(true);
    expect(live.of(body).position[1]).toBeGreaterThan(0);
  }
});

test("V8 and JavaScriptCore give the same bits", async () => {
  const { outputs } = await Bun.build({ entrypoints: [join(import.meta.dir, "scenes.fixture.ts")] });
  const input = `${await outputs[0].text()}\nprocess.stdout.write(typeof Bun + bowlAsText());`;
  expect(execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" })).toBe(`undefined${bowlAsText()}`);
});

test("the largest push and the shortest step leave numbers that can be added again", () => {
  const trial = openTrial();
  trial.floor();
  const ball = trial.add(BALL, [0, 0.5, 0], { mass: 1e-6 });
  trial.backend.applyImpulse(ball, [1e9, 1e9, 0]);
  trial.backend.applyForce(ball, [1e9, -1e9, 0]);
  for (const dt of [5e-324, 3600, 3600, DT]) trial.backend.step(dt);
  expect(trial.backend.addBody({ shape: BALL, ...trial.of(ball) })).toBe(ball + 1);
});

test("a deep heap of balls sleeps, and as many that fly or drift together do not", () => {
  const trial = openTrial();
  trial.floor();
  for (const side of [-2.4, 2.4]) {
    trial.add(box(1, 20, 9), [side, 20, 0], { kind: "static" });
    trial.add(box(9, 20, 1), [0, 20, side], { kind: "static" });
  }
  const place = (i) => [((i * 0.618) % 1) * 1.8 - 0.9, 0.6 + i * 0.4, ((i * 0.755) % 1) * 1.8 - 0.9];
  const heap = Array.from({ length: 36 }, (_, i) => trial.add(BALL, place(i)));
  const row = (z, more) => Array.from({ length: 24 }, (_, i) => trial.add(BALL, [20 + i, 9, z], more));
  const [thrown, adrift] = [
    row(20, { velocity: [0, (G * DT) / 2, 0] }),
    row(30, { gravityScale: 0, velocity: [0.03, 0, 0] }),
  ];
  trial.run(DT);
  expect([thrown[0], adrift[0]].map((ball) => trial.of(ball).sleeping)).toEqual([false, false]);
  for (let second = 0; second < 8 && !trial.of(heap[35]).sleeping; second++) trial.run(1);
  expect(heap.every((ball) => trial.of(ball).sleeping)).toBe(true);
});
