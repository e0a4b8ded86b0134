import type { Vec3 } from "@jgengine/core";
import type { Model, ModelPart } from "@jgengine/shell";
import { BLOCKS, type Block } from "../../rules/level.js";
import { AMBER, CONCRETE, NEON, RUST, SLATE, STEEL } from "./palette.js";
import { box, lamp, row } from "./parts.js";

/** A block on a dark plinth, with a band of light under its cap. */
function banded([w, h, d]: Vec3, light: string, color = CONCRETE): ModelPart[] {
  return [
    box(color, [w, h - 0.1, d]),
    box(STEEL, [w + 0.1, 0.3, d + 0.1]),
    lamp(light, [w + 0.04, 0.07, d + 0.04], [0, h - 0.26, 0]),
    box(SLATE, [w + 0.12, 0.18, d + 0.12], [0, h - 0.09, 0]),
  ];
}

/** Dark panels that go right through a block, and so show on two opposite faces. */
function panels([w, h, d]: Vec3, count: number): ModelPart[] {
  return [
    ...row(count, w / count, (x) => [box(SLATE, [w / count - 0.7, h - 1.1, d + 0.05], [x, h / 2 - 0.03, 0])]),
    ...row(count, d / count, (z) => [box(SLATE, [w + 0.05, h - 1.1, d / count - 0.7], [0, h / 2 - 0.03, z])]),
  ];
}

const step = ([w, h, d]: Vec3): ModelPart[] => [
  box(SLATE, [w, h, d]),
  lamp(AMBER, [0.06, 0.04, d - 0.2], [-w / 2 + 0.02, h - 0.01, 0]),
];

const PARTS: Record<Block, (size: Vec3) => ModelPart[]> = {
  wall: ([w, h, d]) => [
    ...banded([w, h, d], AMBER),
    ...row(9, 6, (x) => [
      box(STEEL, [0.8, h + 0.7, d + 0.3], [x, h / 2 + 0.35, 0]),
      lamp(AMBER, [0.14, 1.6, d + 0.34], [x, 2.4, 0]),
    ]),
    ...row(8, 6, (x, i) => [box(i % 3 === 1 ? RUST : SLATE, [4.2, 0.9, d + 0.06], [x, 1.3, 0])]),
  ],
  keep: (size) => [...banded(size, NEON), ...panels(size, 4), box(STEEL, [3, 0.04, 3], [0, size[1], 0])],
  deck: (size) => [...banded(size, AMBER), ...panels(size, 3)],
  step1: step,
  step2: step,
  step3: step,
  step4: step,
  pillar: ([w, h, d]) => [
    ...banded([w, h, d], NEON),
    box(STEEL, [0.6, h - 1.6, d + 0.06], [0, h / 2, 0]),
    box(STEEL, [w + 0.06, h - 1.6, 0.6], [0, h / 2, 0]),
    lamp(NEON, [0.12, h - 2.2, d + 0.1], [0, h / 2, 0]),
    lamp(NEON, [w + 0.1, h - 2.2, 0.12], [0, h / 2, 0]),
  ],
  screen: (size) => [
    ...banded(size, NEON),
    ...row(3, 1.8, (x) => [box(RUST, [1.5, 1.5, size[2] + 0.06], [x, 1.4, 0])]),
  ],
  cover: (size) => banded(size, AMBER, SLATE),
  crate: ([w, h, d]) => [
    box(RUST, [w - 0.06, h - 0.03, d - 0.06]),
    ...row(2, w - 0.16, (x) => row(2, d - 0.16, (z) => [box(STEEL, [0.16, h, 0.16], [x, h / 2, z])])),
    box(STEEL, [w - 0.02, 0.14, d - 0.02], [0, h / 2, 0]),
  ],
};

/** Each is drawn from the size that the rules collide with. */
export const blockModels: Record<string, Model> = Object.fromEntries(
  Object.entries(PARTS).map(([kind, parts]) => [kind, { parts: parts(BLOCKS[kind as Block]) }]),
);
