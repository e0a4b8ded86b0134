import { type Ground, scatter } from "../../rules/terrain.js";
import { type Painter, shade } from "./painter.js";

/** How many looks each kind of ground has. */
export const VARIANTS = 12;

/** What stands on a bare cell, about its middle. */
export function drawNature(paint: Painter, ground: Ground, variant: number): void {
  const random = (salt: number): number => scatter(variant, salt, 7);
  const near = (at: number, salt: number): number => at + (random(salt) - 0.5) * 0.24;
  if (ground === "forest") {
    const spots =
      variant % 3
        ? [
            [-0.2, -0.2],
            [0.22, -0.08],
            [-0.06, 0.24],
          ]
        : [
            [-0.18, 0.02],
            [0.2, 0.1],
          ];
    for (const [i, [x, z]] of spots.entries()) tree(paint, near(x, i), near(z, i + 5), random(i + 9), random(i + 14));
  } else if (ground === "rock") {
    const height = 0.3 + random(1) * 0.65;
    paint.taper("#b4b3b8", [near(-0.06, 2), 0, near(-0.06, 3)], 0.72, height, 0.12 + random(4) * 0.2);
    paint.taper("#c6c3c2", [0.28, 0, near(0.2, 5)], 0.32, 0.22, 0.14);
    if (variant % 2) paint.taper("#a2a3ab", [near(-0.2, 6), 0, 0.32], 0.26, 0.16, 0.12);
  } else if (ground === "grass" && variant < 4) {
    for (let i = 0; i < 4; i++) {
      const [x, z] = [random(i) * 0.7 - 0.35, random(i + 21) * 0.7 - 0.35];
      paint.line("#6fae52", 1, [x - 0.03, 0.08, z + 0.03], [x, 0, z], [x + 0.03, 0.1, z - 0.03]);
      if (variant < 2) paint.disc(variant ? "#fff8e6" : "#ffb7c9", [x, 0.11, z], 1.4);
    }
  }
}

function tree(paint: Painter, x: number, z: number, size: number, species: number): void {
  const scale = 0.8 + size * 0.45;
  paint.disc("#1c3a2a30", [x + 0.08, 0, z - 0.02], 10 * scale, 0.5);
  paint.line("#76513a", 2.6, [x, 0, z], [x, 0.25, z]);
  if (species < 0.6) {
    for (let tier = 0; tier < 3; tier++) {
      const color = ["#2f8a5b", "#3a9a63", "#4aab6c"][tier];
      paint.taper(color, [x, (0.16 + tier * 0.2) * scale, z], (0.38 - tier * 0.09) * scale, 0.38 * scale);
    }
    return;
  }
  const leaves = species > 0.9 ? "#eba23f" : "#68b653";
  paint.disc(shade(leaves, 0.8), [x, 0.44 * scale, z], 9.5 * scale);
  paint.disc(leaves, [x - 0.03, 0.48 * scale, z + 0.03], 7.6 * scale);
  paint.disc(shade(leaves, 1.12), [x - 0.06, 0.55 * scale, z + 0.06], 3.8 * scale);
}
