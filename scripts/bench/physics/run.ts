// 1,000 boxes fall into a pile, in a game's world and in bare Rapier. The two take turns, step by step.

import * as RAPIER from "@dimforge/rapier3d-compat";
import { defineGame } from "@jgengine/core";
import { createHostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import { createRapierBackend } from "@jgengine/rapier";
import { cpuTimed, median, type Report } from "../benchmark.js";

type Point = [number, number, number];

const BOXES = 1000;
const HZ = 60;
const STEPS = 180;
const ROUNDS = 3;
const GRAVITY = 9.81;
const HALF = 0.5;
const FLOOR_HALF: Point = [60, 0.5, 60];

interface Side {
  step(): void;
  heights(): number[];
  close(): void;
}

/** Ten layers of ten by ten, with gaps, each shifted so that boxes land on edges and tumble. */
function startOf(box: number): Point {
  const layer = Math.floor(box / 100);
  const along = (place: number, shift: number): number => place * 1.6 + ((layer * shift) % 1.6);
  return [along(box % 10, 0.65), 2 + layer * 1.5, along(Math.floor(box / 10) % 10, 0.45)];
}

async function openGame(): Promise<Side> {
  const definition = defineGame({
    name: "pile",
    simulation: { hz: HZ },
    physics: { gravity: GRAVITY, backend: await createRapierBackend() },
    content: {
      entityById: (kind) => ({
        body:
          kind === "box"
            ? { shape: { kind: "box", halfExtents: [HALF, HALF, HALF] } }
            : { kind: "static", shape: { kind: "box", halfExtents: FLOOR_HALF } },
      }),
    },
    loop: {
      onInit({ scene }) {
        scene.entity.spawn("floor", { id: "a floor", position: [0, 0.5, 0] });
        for (let box = 0; box < BOXES; box++)
          scene.entity.spawn("box", { id: `box-${String(box).padStart(4, "0")}`, position: startOf(box) });
      },
    },
  });
  const onError = (error: unknown): void => {
    throw error;
  };
  // The world keeps its marks for saving, as on a server. Nothing is saved while it is timed.
  const store = { load: () => null, save() {} };
  const session = createHostedWorldSession({ definition, onError, store, saveIntervalMs: 3_600_000 });
  const { entity } = session.runner().context().scene;
  return {
    step: () => void session.tick(1 / HZ),
    heights: () => entity.list().flatMap(({ name, position }) => (name === "box" ? [position[1]] : [])),
    close: () => session.runner().dispose(),
  };
}

function openBare(): Side {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.timestep = 1 / HZ;
  world.createCollider(RAPIER.ColliderDesc.cuboid(...FLOOR_HALF).setTranslation(0, 0.5, 0));
  const bodies = Array.from({ length: BOXES }, (_, box) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...startOf(box)));
    world.createCollider(RAPIER.ColliderDesc.cuboid(HALF, HALF, HALF).setMass(1), body);
    return { body, position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
  });
  return {
    step() {
      world.step();
      for (const { body, position, rotation } of bodies) {
        body.translation(position);
        body.rotation(rotation);
      }
    },
    heights: () => bodies.map(({ position }) => position.y),
    close: () => world.free(),
  };
}

function checkPile(name: string, heights: readonly number[]): number {
  const [lowest, middle] = [Math.min(...heights), median(heights)];
  if (heights.length !== BOXES || lowest < 1.3 || middle > 6)
    throw new Error(
      `${name} made no pile: ${heights.length} boxes, the lowest at ${lowest} m and half below ${middle} m.`,
    );
  return middle;
}

/** Runs the benchmark. Its first round warms up, and the rest give medians. */
export async function run(): Promise<Report> {
  const rounds: { game: number; bare: number; gamePile: number; barePile: number }[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const sides = [await openGame(), openBare()];
    // The game builds its backend in its first step, and building is timed on neither side.
    for (const side of sides) side.step();
    const ms = [0, 0];
    for (let step = 0; step < STEPS; step++) {
      for (const side of step % 2 ? [0, 1] : [1, 0]) ms[side] += cpuTimed(sides[side].step) / STEPS;
    }
    const [gamePile, barePile] = [checkPile("The game", sides[0].heights()), checkPile("Rapier", sides[1].heights())];
    for (const side of sides) side.close();
    if (round > 0) rounds.push({ game: ms[0], bare: ms[1], gamePile, barePile });
  }
  const [gameMs, bareMs] = [median(rounds.map(({ game }) => game)), median(rounds.map(({ bare }) => bare))];
  return {
    figures: { overhead: median(rounds.map(({ game, bare }) => game / bare)), gameMs, bareMs },
    targets: { overhead: { atMost: 1.15 } },
    table: [
      { side: "JGengine", "ms a step": gameMs, "median height": rounds[0].gamePile },
      { side: "bare Rapier", "ms a step": bareMs, "median height": rounds[0].barePile },
    ],
  };
}
