import type { Vec3 } from "@jgengine/core";
import { HUMANOID_RAGDOLL, type RagdollPart, type VehicleBody } from "@jgengine/core/world";
import type { Model, ModelPart } from "@jgengine/shell";
import { vehicles } from "../rules/cars.js";
import { SIZES } from "../rules/yard.js";

const INK = "#2b3040";
const GLASS = "#bfe6f5";
const CHALK = "#f4efe4";

const part = (shape: ModelPart["shape"], color: string, size: Vec3, position?: Vec3): ModelPart => ({
  shape,
  color,
  size,
  position,
});
const mirrored = (make: (side: number) => ModelPart[]): ModelPart[] => [1, -1].flatMap(make);

/** Wheels, bumpers and lamps where the vehicle's own numbers put them. */
function car({ config }: VehicleBody, color: string, top: ModelPart[]): Model {
  const { size, clearance, track, wheelbase } = config;
  const [width, height, length] = size;
  const tyre = 2 * clearance + 0.1;
  const wheel = (x: number, z: number): ModelPart[] => [
    { ...part("cylinder", INK, [tyre, 0.4, tyre], [x, tyre / 2, z]), rotation: [0, 0, Math.PI / 2] },
    { ...part("cylinder", CHALK, [tyre / 2, 0.44, tyre / 2], [x, tyre / 2, z]), rotation: [0, 0, Math.PI / 2] },
  ];
  const lamp = (x: number, end: number): ModelPart => ({
    ...part(
      "box",
      end > 0 ? "#fff6c9" : "#ff9d3c",
      [0.3, 0.14, 0.06],
      [x, clearance + 0.38 * height, (end * length) / 2],
    ),
    glow: true,
  });
  const parts = mirrored((end) => [
    part("box", INK, [width, 0.18, 0.2], [0, clearance + 0.08, end * (length / 2 - 0.05)]),
    ...mirrored((side) => [...wheel((side * track) / 2, (end * wheelbase) / 2), lamp(side * (width / 2 - 0.35), end)]),
  ]);
  return {
    parts: [
      part("box", color, [width - 0.15, 0.55 * height, length], [0, clearance + 0.275 * height, 0]),
      ...parts,
      ...top,
    ],
  };
}

function limb({ name, kind = name, body: { shape } }: RagdollPart): [string, Model] {
  const color = ["arm", "thigh", "chest"].includes(kind) ? "#ffc933" : kind === "head" ? "#ffe08a" : INK;
  const [x, y, z] =
    shape.kind === "box"
      ? shape.halfExtents
      : shape.kind === "capsule"
        ? [shape.radius, shape.radius + shape.halfHeight, shape.radius]
        : [0.13, 0.13, 0.13];
  const form = shape.kind === "box" ? "box" : shape.kind === "capsule" ? "cylinder" : "sphere";
  return [`dummy.${kind}`, { parts: [part(form, color, [2 * x, 2 * y, 2 * z], [0, 0, 0])] }];
}

/** A block with a lighter top. */
function capped(color: string, cap: string, [width, height, depth]: Vec3): Model {
  return {
    parts: [
      part("box", color, [width, height - 0.06, depth]),
      part("box", cap, [width + 0.04, 0.06, depth + 0.04], [0, height - 0.03, 0]),
    ],
  };
}

function ramp(color: string, kerbColor: string, [width, height, depth]: Vec3): Model {
  const kerb = (side: number): ModelPart[] => [
    part("prism", kerbColor, [width + 0.2, height + 0.03, 0.3], [0, (height + 0.03) / 2, (side * depth) / 2]),
  ];
  return { parts: [part("prism", color, [width, height, depth]), ...mirrored(kerb)] };
}

/** The tower's parts are objects while they stand, and entities once they fall. */
const masonry = { post: capped("#9b8fd9", CHALK, SIZES.post), slab: capped("#7263bd", "#b7aef0", SIZES.slab) };

export const entityModels: Record<string, Model> = {
  ...masonry,
  ...Object.fromEntries(HUMANOID_RAGDOLL.map(limb)),
  hero: {
    bob: 0.08,
    parts: [
      ...mirrored((side) => [
        part("box", INK, [0.2, 0.7, 0.24], [0.13 * side, 0.35, 0]),
        part("box", "#2f6fd6", [0.14, 0.6, 0.18], [0.36 * side, 1.05, 0]),
      ]),
      part("box", "#3d86f5", [0.56, 0.7, 0.34], [0, 1.05, 0]),
      part("sphere", CHALK, [0.44, 0.44, 0.44], [0, 1.6, 0]),
      part("box", INK, [0.3, 0.13, 0.12], [0, 1.62, 0.17]),
    ],
  },
  crate: {
    parts: [
      part("box", "#dca35c", [0.84, 0.88, 0.84]),
      ...mirrored((a) => [
        part("box", "#a8703a", [0.9, 0.12, 0.9], [0, 0.45 + 0.39 * a, 0]),
        ...mirrored((b) => [part("box", "#a8703a", [0.12, 0.7, 0.12], [0.39 * a, 0.45, 0.39 * b])]),
      ]),
    ],
  },
  buggy: car(vehicles.buggy, "#ee3b3b", [
    part("box", GLASS, [1.35, 0.36, 1.5], [0, 1.02, -0.2]),
    part("box", "#ee3b3b", [1.42, 0.07, 1.56], [0, 1.23, -0.2]),
    part("box", CHALK, [0.35, 0.02, 3.6], [0, 0.85, 0]),
    part("box", CHALK, [0.35, 0.02, 1.56], [0, 1.27, -0.2]),
  ]),
  truck: car(vehicles.truck, "#1fa6a0", [
    part("box", GLASS, [1.95, 0.6, 1.5], [0, 1.68, 0.9]),
    part("box", "#1fa6a0", [2.05, 0.12, 1.6], [0, 2.04, 0.9]),
    part("box", CHALK, [2.1, 0.72, 2.5], [0, 1.74, -1.2]),
  ]),
};

export const objectModels: Record<string, Model> = {
  ...masonry,
  step: capped("#8fa3b8", CHALK, SIZES.step),
  deck: capped("#8fa3b8", CHALK, SIZES.deck),
  wall: capped("#b9c2cc", CHALK, SIZES.wall),
  hump: ramp("#f59e42", "#c96f1e", SIZES.hump),
  kicker: ramp("#f5c542", "#c9951e", SIZES.kicker),
  slide: ramp("#58b7e6", "#3f8fc0", SIZES.slide),
  trunk: {
    sizeVariation: 0.25,
    parts: [
      part("cylinder", "#7a5638", SIZES.trunk),
      part("cone", "#3f9159", [4.4, 4.5, 4.4], [0, 4, 0]),
      part("cone", "#55a968", [3.2, 3.6, 3.2], [0, 6.2, 0]),
    ],
  },
};
