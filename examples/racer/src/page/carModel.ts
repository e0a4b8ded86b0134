import type { SceneEntity } from "@jgengine/core";
import type { Model, ModelPart } from "@jgengine/shell";

const [PAINT, TRIM, GLASS] = ["#ffffff", "#23252b", "#39465a"];

const bothSides = (part: (side: number) => ModelPart): ModelPart[] => [part(1), part(-1)];
const wheels = (z: number, across: number, width: number, color: string): ModelPart[] =>
  bothSides((side) => ({
    shape: "cylinder",
    size: [across, width, across],
    position: [0.84 * side, 0.35, z],
    rotation: [0, 0, Math.PI / 2],
    color,
  }));

const PARTS: ModelPart[] = [
  { shape: "box", size: [1.78, 0.16, 4.26], position: [0, 0.26, 0], color: TRIM },
  { shape: "box", size: [1.84, 0.44, 3], position: [0, 0.56, -0.58], color: PAINT },
  { shape: "box", size: [1.82, 0.34, 1.3], position: [0, 0.51, 1.46], rotation: [0.15, 0, 0], color: PAINT },
  { shape: "prism", size: [3.1, 0.5, 1.42], position: [0, 1.0, -0.35], rotation: [0, Math.PI / 2, 0], color: GLASS },
  { shape: "box", size: [1.44, 0.34, 1.16], position: [0, 1.0, -0.35], color: GLASS },
  { shape: "box", size: [1.48, 0.1, 1.3], position: [0, 1.21, -0.35], color: PAINT },
  { shape: "box", size: [0.34, 0.02, 1.3], position: [0, 1.27, -0.35], color: TRIM },
  { shape: "box", size: [1.86, 0.06, 0.42], position: [0, 1.1, -1.92], rotation: [0.15, 0, 0], color: PAINT },
  { shape: "box", size: [1.7, 0.2, 0.04], position: [0, 0.62, -2.09], color: TRIM },
  ...bothSides((side) => ({ shape: "box", size: [0.06, 0.32, 0.2], position: [0.58 * side, 0.93, -1.9], color: TRIM })),
  ...[-2.11, 2.1].flatMap((z) =>
    bothSides((side) => ({
      shape: "box",
      size: [0.44, 0.1, 0.06],
      position: [0.58 * side, z < 0 ? 0.62 : 0.48, z],
      color: PAINT,
      glow: true,
    })),
  ),
  ...[1.35, -1.35].flatMap((z) => [...wheels(z, 0.72, 0.3, "#141519"), ...wheels(z, 0.38, 0.33, "#b9bcc2")]),
];

/** Every car is this one model, in its driver's colour. */
export const carModel = ({ meta }: SceneEntity): Model => ({ parts: PARTS, tint: (meta as { color: string }).color });
