import type { Vec3 } from "@jgengine/core";
import type { Model } from "@jgengine/shell";
import { CONCRETE, FIGHTER_COLORS, SLATE, STEEL } from "./palette.js";
import { box, lamp, row } from "./parts.js";

/** A hovering robot, which needs no walk. */
const robot = (color: string): Model => ({
  springSeconds: 0.35,
  bob: 0.05,
  parts: [
    { shape: "cone", color, size: [0.26, 0.4, 0.26], position: [0, 0.3, 0], rotation: [Math.PI, 0, 0], glow: true },
    { shape: "cylinder", color: STEEL, size: [0.46, 0.36, 0.42], position: [0, 0.66, 0] },
    box(color, [0.66, 0.6, 0.44], [0, 1.12, 0]),
    box(STEEL, [0.44, 0.46, 0.64], [0, 1.14, -0.07]),
    lamp(color, [0.2, 0.2, 0.68], [0, 1.18, -0.07]),
    ...row(2, 0.84, (x) => [
      { shape: "sphere", color, size: [0.32, 0.32, 0.36], position: [x, 1.32, 0] },
      box(STEEL, [0.14, 0.42, 0.16], [x, 1.02, 0]),
    ]),
    box(color, [0.46, 0.38, 0.44], [0, 1.67, 0]),
    box(STEEL, [0.48, 0.2, 0.3], [0, 1.68, 0.09]),
    lamp("#fff", [0.36, 0.08, 0.3], [0, 1.68, 0.11]),
    box(STEEL, [0.16, 0.2, 0.75], [-0.42, 1.05, 0.35]),
    lamp(color, [0.1, 0.1, 0.1], [-0.42, 1.06, 0.74]),
  ],
});

export const fighterModels: Record<string, Model> = Object.fromEntries(
  Object.entries(FIGHTER_COLORS).map(([kind, color]) => [kind, robot(color)]),
);

/** The gun in the player's own hands. It points along -Z, as a camera does. */
export const gunModel = (light: string): Model => ({
  castShadow: false,
  parts: [
    box(SLATE, [0.15, 0.17, 0.62], [0, 0, 0]),
    box(CONCRETE, [0.17, 0.08, 0.46], [0, 0.07, -0.1]),
    box(STEEL, [0.08, 0.08, 0.4], [0, 0.02, -0.48]),
    box(STEEL, [0.11, 0.34, 0.14], [0, -0.22, 0.16]),
    box(STEEL, [0.03, 0.05, 0.08], [0, 0.13, -0.27]),
    lamp(light, [0.16, 0.025, 0.44], [0, -0.01, -0.02]),
    ...row(3, 0.09, (z) => [lamp(light, [0.11, 0.11, 0.025], [0, 0.02, z - 0.5])]),
  ],
});

export const MUZZLE: Vec3 = [0, 0.02, -0.8];

export const FLASH: Model = {
  castShadow: false,
  parts: [{ shape: "gem", color: "#e9feff", size: [0.2, 0.2, 0.4], position: [0, 0, 0], glow: true }],
};
