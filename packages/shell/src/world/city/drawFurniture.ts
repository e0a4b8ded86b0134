import type { Vec3 } from "@jgengine/core";
import type { CitySignal, ResolvedCity } from "@jgengine/core/world/city";
import type { CircuitRoute, StreetPose } from "@jgengine/core/world/raceCircuit";
import { Group, Vector3 } from "three";
import type { Layer } from "../../render/layer.js";
import type { ModelPart } from "../../render/model.js";
import { Batch, pieceOf, Rows, unitPiece } from "./batch.js";

const [STEEL, DARK, WHITE, RED] = ["#565c63", "#1b1d21", "#f1f0ea", "#d8322c"];
const PAINTS = ["#c9ced3", "#f2f0ea", "#8f2f2b", "#2f5584", "#3b4047", "#c9a13d", "#47705a"];
const ON_EDGE: Vec3 = [Math.PI / 2, Math.PI / 8, 0];

/** Its paint is white, for each car's own colour to multiply. */
const CAR: readonly ModelPart[] = [
  { shape: "box", size: [1.76, 0.62, 4.3], position: [0, 0.59, 0], color: "#fff" },
  { shape: "box", size: [1.54, 0.5, 2.2], position: [0, 1.15, -0.25], color: "#39434f" },
  { shape: "box", size: [1.58, 0.1, 2.24], position: [0, 1.45, -0.25], color: "#fff" },
  { shape: "box", size: [1.58, 0.5, 0.16], position: [0, 1.15, -0.35], color: "#fff" },
  { shape: "box", size: [1.6, 0.16, 4.36], position: [0, 0.42, 0], color: "#555" },
  ...[-1.35, 1.35].map(
    (z): ModelPart => ({
      shape: "cylinder",
      size: [0.68, 1.82, 0.68],
      position: [0, 0.33, z],
      rotation: [0, 0, Math.PI / 2],
      color: "#222",
    }),
  ),
];
const SIGN: readonly ModelPart[] = [
  { shape: "box", size: [0.09, 3, 0.09], position: [0, 1.4, 0], color: STEEL },
  { shape: "cylinder", size: [0.86, 0.04, 0.86], position: [0, 2.55, 0.07], rotation: ON_EDGE, color: WHITE },
  { shape: "cylinder", size: [0.76, 0.04, 0.76], position: [0, 2.55, 0.09], rotation: ON_EDGE, color: RED },
  { shape: "box", size: [0.46, 0.12, 0.04], position: [0, 2.55, 0.11], color: WHITE },
];
/** The camera moves this far before what is in range is chosen again. */
const STRIDE = 16;

/** Adds a box by its middle, in the frame of the thing that it is part of. */
type Put = (middle: Vec3, size: Vec3, color: string, glow?: boolean) => void;

/** Draws the signals, signs, parked cars, barriers and start gantries of cities, as far as the tier draws objects. */
export function drawFurniture(cities: readonly ResolvedCity[]): Layer {
  const batches = {
    box: new Batch("posts", [unitPiece("box")]),
    glow: new Batch("lamps", [unitPiece("box", true)]),
    car: new Batch("parkedCars", [pieceOf(CAR)]),
    sign: new Batch("signs", [pieceOf(SIGN)]),
  };
  const things: { readonly place: Vector3; readonly make: () => Rows; rows?: Rows }[] = [];
  const add = (pose: StreetPose, make: () => Rows): number =>
    things.push({ place: new Vector3(...pose.position), make });

  function addBoxes<Pose extends StreetPose>(pose: Pose, build: (put: Put, pose: Pose) => void): void {
    add(pose, () => {
      const rows = new Rows();
      const { rotationY } = pose;
      build((middle, scale, color, glow) => {
        const position = new Vector3(...middle).applyAxisAngle(UP, rotationY).add(new Vector3(...pose.position));
        rows.add(glow ? batches.glow : batches.box, { position: position.toArray(), rotationY, scale }, color);
      }, pose);
      return rows;
    });
  }

  for (const { vehicles, signals, race } of cities) {
    for (const car of vehicles)
      add(car, () => new Rows().add(batches.car, car, PAINTS[Math.floor(car.variant * PAINTS.length)]));
    for (const signal of signals) {
      if (signal.kind === "sign") add(signal, () => new Rows().add(batches.sign, signal));
      else addBoxes(signal, buildSignal);
    }
    for (const seal of race?.seals ?? []) addBoxes(seal, buildBarrier);
    if (race) addBoxes(race.start, buildGantry);
  }

  const chosenAt = new Vector3(Infinity, 0, 0);
  let range = 0;
  return {
    object: new Group().add(...Object.values(batches).map((batch) => batch.object)),
    update({ camera, graphics }) {
      if (range === graphics.cullDistance && camera.position.distanceTo(chosenAt) < STRIDE) return;
      range = graphics.cullDistance;
      chosenAt.copy(camera.position);
      const near = things.filter(({ place }) => place.distanceTo(chosenAt) < range + STRIDE);
      for (const thing of near) thing.rows ??= thing.make();
      for (const batch of Object.values(batches)) batch.show(near.map(({ rows }) => rows as Rows));
    },
    dispose() {
      for (const batch of Object.values(batches)) batch.dispose();
    },
  };
}

/** Its lights do not change: they are green for streets that run mostly along Z. */
function buildSignal(put: Put, { arm, rotationY }: CitySignal): void {
  put([0, 2.8, 0], [0.2, 6, 0.2], STEEL);
  put([-arm / 2, 5.6, 0], [arm, 0.14, 0.14], STEEL);
  put([-arm, 5.4, 0], [0.46, 1.24, 0.32], DARK);
  const lit = Math.abs(Math.cos(rotationY)) > Math.SQRT1_2 ? 2 : 0;
  for (const [lamp, color] of ["#ff4034", "#ffb62e", "#35e07a"].entries())
    put([-arm, 5.78 - 0.38 * lamp, 0.16], [0.27, 0.27, 0.08], lamp === lit ? color : "#3a3d42", lamp === lit);
}

/** It reaches into the ground, which may slope under it. */
function buildBarrier(put: Put, { width }: CircuitRoute["seals"][number]): void {
  const count = Math.ceil(width / 2);
  for (let block = 0; block < count; block++) {
    const [x, color] = [((block + 0.5) / count - 0.5) * width, block % 2 ? WHITE : RED];
    put([x, -0.3, 0], [width / count - 0.06, 1.4, 0.8], color);
    put([x, 0.8, 0], [width / count - 0.06, 0.8, 0.5], color);
  }
}

/** Its legs are where the city has its two posts for them. */
function buildGantry(put: Put, { width }: CircuitRoute["start"]): void {
  const span = width + 1;
  for (const side of [-1, 1]) put([(side * span) / 2, 3.4, 0], [0.3, 7.8, 0.3], STEEL);
  const count = Math.round(span / 0.6);
  for (let square = 0; square < 2 * count; square++) {
    const [column, row] = [square >> 1, square % 2];
    const middle: Vec3 = [((column + 0.5) / count - 0.5) * span, 6.3 + 0.6 * row, 0];
    put(middle, [span / count, 0.6, 0.2], (column + row) % 2 ? WHITE : DARK);
  }
}

const UP = new Vector3(0, 1, 0);
