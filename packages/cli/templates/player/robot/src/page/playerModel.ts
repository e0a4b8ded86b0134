import type { Model } from "@jgengine/shell";

/** A model stands on its origin and faces +Z. A part's position is its middle. */
export const playerModel: Model = {
  bob: 0.04,
  parts: [
    { shape: "sphere", color: "#39405a", size: [0.55, 0.55, 0.55] },
    { shape: "box", color: "#e8e4dc", size: [0.7, 0.7, 0.5], position: [0, 0.85, 0] },
    { shape: "box", color: "#f08a3c", size: [0.16, 0.6, 0.2], position: [-0.46, 0.85, 0] },
    { shape: "box", color: "#f08a3c", size: [0.16, 0.6, 0.2], position: [0.46, 0.85, 0] },
    { shape: "box", color: "#f08a3c", size: [0.44, 0.44, 0.16], position: [0, 0.88, -0.3] },
    { shape: "box", color: "#e8e4dc", size: [0.56, 0.4, 0.46], position: [0, 1.46, 0] },
    { shape: "box", color: "#6ff3ff", size: [0.42, 0.12, 0.06], position: [0, 1.48, 0.23], glow: true },
    { shape: "gem", color: "#ff6a5e", size: [0.14, 0.24, 0.14], position: [0, 1.78, 0], glow: true },
  ],
};
