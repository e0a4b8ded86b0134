import type { Model } from "@jgengine/shell";

/** A model stands on its origin and faces +Z. A part's position is its middle. */
export const playerModel: Model = {
  bob: 0.08,
  parts: [
    { shape: "box", color: "#3a3350", size: [0.18, 0.5, 0.22], position: [-0.14, 0.25, 0] },
    { shape: "box", color: "#3a3350", size: [0.18, 0.5, 0.22], position: [0.14, 0.25, 0] },
    { shape: "cone", color: "#e2553f", size: [0.95, 1.25, 0.85], position: [0, 1, 0] },
    { shape: "box", color: "#8a5a3b", size: [0.42, 0.46, 0.28], position: [0, 0.95, -0.3] },
    { shape: "sphere", color: "#f6cfa8", size: [0.48, 0.48, 0.48], position: [0, 1.45, 0] },
    { shape: "sphere", color: "#2b2440", size: [0.07, 0.09, 0.07], position: [-0.09, 1.46, 0.21] },
    { shape: "sphere", color: "#2b2440", size: [0.07, 0.09, 0.07], position: [0.09, 1.46, 0.21] },
    { shape: "cone", color: "#f5c860", size: [0.95, 0.34, 0.95], position: [0, 1.76, 0] },
  ],
};
