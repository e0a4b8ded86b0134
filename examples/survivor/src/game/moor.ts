import { type GameContext, type GameContextObjectEntry, seededRng } from "@jgengine/core";
import type { Model } from "@jgengine/shell";
import { glowing, pair, part } from "./part.js";

export const MOOR_SIZE = 110;
const CELL = 3.4;
const TURF = ["#2c5a54", "#2f6157", "#33685a", "#39705c", "#42785c"];
/** What a cell may hold. Each entry is as likely as any other. */
const GROWTH = [
  "pine",
  "grave",
  "stone",
  "glowcaps",
  "glowcaps",
  "flowers",
  "flowers",
  ...Array(9).fill("grass"),
  ...Array(5).fill(""),
];

export const objectModels: Record<string, Model> = {
  pine: {
    sizeVariation: 0.2,
    parts: [
      part("cylinder", "#5b4034", [0.4, 1, 0.4], [0, 0.5, 0]),
      part("pyramid", "#1f6660", [1.9, 1.7, 1.9], [0, 1.5, 0]),
      part("pyramid", "#2b8072", [1.35, 1.5, 1.35], [0, 2.4, 0], [0, 0.8, 0]),
    ],
  },
  grave: {
    parts: [
      part("box", "#6f7590", [0.95, 0.2, 0.55], [0, 0.1, 0]),
      part("box", "#99a0ba", [0.24, 1.2, 0.2], [0, 0.7, 0]),
      part("box", "#99a0ba", [0.75, 0.24, 0.2], [0, 0.92, 0]),
    ],
  },
  stone: {
    sizeVariation: 0.3,
    parts: [
      part("rock", "#667089", [1, 0.6, 0.85], [0, 0.15, 0]),
      part("rock", "#7a849c", [0.45, 0.35, 0.4], [0.6, 0.08, 0.3]),
    ],
  },
  glowcaps: {
    sizeVariation: 0.3,
    shadows: "none",
    parts: [
      ...pair(part("cylinder", "#c9c4e6", [0.07, 0.26, 0.07], [0.18, 0.13, 0])),
      glowing(part("rock", "#8f6fe8", [0.32, 0.14, 0.32], [0.18, 0.3, 0])),
      glowing(part("rock", "#7458d0", [0.22, 0.12, 0.22], [-0.18, 0.26, 0])),
    ],
  },
  flowers: {
    shadows: "none",
    parts: [
      ...pair(part("gem", "#f3d9ff", [0.18, 0.1, 0.18], [0.3, 0.12, 0])),
      part("gem", "#ffe2a8", [0.18, 0.1, 0.18], [0.05, 0.12, 0.45]),
    ],
  },
  grass: {
    sizeVariation: 0.35,
    shadows: "none",
    parts: [
      part("pyramid", "#57a075", [0.13, 0.55, 0.13], [0, 0.27, 0]),
      ...pair(part("pyramid", "#478f6c", [0.12, 0.45, 0.12], [0.14, 0.2, 0], [0, 0, -0.45])),
    ],
  },
};

export function sceneryEntry(kind: string): GameContextObjectEntry {
  return { size: [0.5, 1.2, 0.5], solid: kind === "pine" || kind === "grave" };
}

export function groundColor(x: number, z: number): string {
  const wave = Math.sin(x * 0.31 + 2 * Math.sin(z * 0.17)) + Math.sin(z * 0.37 + 2 * Math.sin(x * 0.13));
  return TURF[Math.round(wave + 2)];
}

/** Scatters the scenery once, with a clearing in the middle and a wood along the edge. */
export function plantMoor({ scene: { object } }: GameContext): void {
  if (object.list().length > 0) return;
  const rng = seededRng("moor");
  const reach = MOOR_SIZE / 2 + 3 * CELL;
  for (let row = -reach; row < reach; row += CELL) {
    for (let column = -reach; column < reach; column += CELL) {
      const [x, z] = [column + rng() * CELL * 0.7, row + rng() * CELL * 0.7];
      const isEdge = Math.max(Math.abs(x), Math.abs(z)) > MOOR_SIZE / 2;
      const kind = isEdge ? "pine" : GROWTH[Math.floor(rng() * GROWTH.length)];
      if (kind && x * x + z * z > (sceneryEntry(kind).solid ? 30 : 3))
        object.place(kind, x, 0, z, { rotation: rng() * 2 - 1 });
    }
  }
}
