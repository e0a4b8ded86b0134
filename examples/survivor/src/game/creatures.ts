import type { Vec3 } from "@jgengine/core";
import type { Model, ModelPart } from "@jgengine/shell";
import { glowing, pair, part } from "./part.js";

const eyes = (color: string, size: number, at: Vec3): ModelPart[] =>
  pair(glowing(part("sphere", color, [size, size * 1.25, size], at)));
const creature = (parts: ModelPart[], bob: number): Model => ({ parts, bob, sizeVariation: 0.12, springSeconds: 0.4 });

export const entityModels: Record<string, Model> = {
  keeper: {
    bob: 0.1,
    scale: 1.15,
    parts: [
      part("cone", "#2f6fe0", [1.05, 1.4, 1.05], [0, 0.7, 0]),
      part("sphere", "#ffd9b3", [0.58, 0.56, 0.58], [0, 1.25, 0.03]),
      part("cone", "#ffffff", [0.42, 0.5, 0.3], [0, 0.9, 0.28], [Math.PI - 0.3, 0, 0]),
      ...eyes("#22203a", 0.09, [0.11, 1.29, 0.3]),
      part("cylinder", "#2a56c0", [0.95, 0.06, 0.95], [0, 1.5, -0.08], [-0.3, 0, 0]),
      part("cylinder", "#ffc857", [0.56, 0.12, 0.56], [0, 1.58, -0.1], [-0.3, 0, 0]),
      part("cone", "#2f6fe0", [0.56, 0.8, 0.56], [0, 1.92, -0.21], [-0.3, 0, 0]),
      part("cylinder", "#8a5a33", [0.08, 1.7, 0.08], [0.6, 0.85, 0.25]),
      glowing(part("gem", "#ffe9a0", [0.42, 0.6, 0.42], [0.6, 1.9, 0.25])),
    ],
  },
  slime: creature(
    [
      part("sphere", "#78e04a", [1.1, 0.85, 1.1], [0, 0.38, 0]),
      part("sphere", "#b4f58c", [0.3, 0.3, 0.3], [0, 0.84, -0.08]),
      ...eyes("#ffffff", 0.24, [0.2, 0.58, 0.38]),
      ...eyes("#1c2a14", 0.12, [0.2, 0.61, 0.48]),
    ],
    0.28,
  ),
  bat: creature(
    [
      part("sphere", "#8d55e0", [0.5, 0.5, 0.55], [0, 1.1, 0]),
      ...pair(part("gem", "#b07cff", [0.95, 0.08, 0.6], [0.55, 1.25, -0.05], [0, 0.25, 0.4])),
      ...pair(part("cone", "#8d55e0", [0.16, 0.3, 0.16], [0.14, 1.42, 0.05])),
      ...eyes("#ffe14d", 0.12, [0.11, 1.18, 0.23]),
    ],
    0.3,
  ),
  shroom: creature(
    [
      part("cylinder", "#f7e8cf", [0.65, 0.85, 0.65], [0, 0.42, 0]),
      part("sphere", "#f0434f", [1.35, 0.7, 1.35], [0, 1.05, -0.1]),
      part("sphere", "#ffffff", [0.32, 0.12, 0.32], [0, 1.38, -0.25]),
      ...pair(part("sphere", "#ffffff", [0.28, 0.14, 0.28], [0.32, 1.3, 0.16])),
      ...eyes("#3a1420", 0.14, [0.14, 0.5, 0.3]),
    ],
    0.14,
  ),
  ghost: creature(
    [
      glowing(part("sphere", "#bfe0f5", [0.9, 0.9, 0.9], [0, 1.3, 0])),
      glowing(part("cone", "#8fb8e6", [0.86, 1.2, 0.86], [0, 0.7, -0.22], [Math.PI + 0.4, 0, 0])),
      ...pair(glowing(part("sphere", "#a5ccf0", [0.22, 0.22, 0.45], [0.46, 1.05, 0.28]))),
      ...eyes("#1b1d3a", 0.2, [0.17, 1.44, 0.35]),
    ],
    0.2,
  ),
  golem: creature(
    [
      part("rock", "#8b8498", [1.9, 1.8, 1.5], [0, 1.45, 0]),
      part("rock", "#a39cb0", [0.95, 0.85, 0.9], [0, 2.45, 0.3]),
      ...pair(part("rock", "#777086", [0.8, 1.6, 0.85], [1.15, 1.1, 0.25])),
      ...pair(part("box", "#635d72", [0.55, 0.8, 0.6], [0.45, 0.4, 0])),
      ...pair(glowing(part("gem", "#ff8a2e", [0.4, 0.95, 0.4], [0.75, 2.3, -0.2], [0, 0, -0.5]))),
      ...eyes("#ffb347", 0.18, [0.2, 2.55, 0.68]),
    ],
    0.1,
  ),
};
