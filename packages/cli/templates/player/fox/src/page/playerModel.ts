import type { Model } from "@jgengine/shell";

/** A model stands on its origin and faces +Z. A part's position is its middle. */
export const playerModel: Model = {
  bob: 0.14,
  parts: [
    { shape: "box", color: "#3a2a30", size: [0.4, 0.4, 0.14], position: [0, 0.2, 0.32] },
    { shape: "box", color: "#3a2a30", size: [0.4, 0.4, 0.14], position: [0, 0.2, -0.32] },
    { shape: "sphere", color: "#ee7b30", size: [0.6, 0.58, 1.15], position: [0, 0.6, 0] },
    { shape: "sphere", color: "#ee7b30", size: [0.54, 0.5, 0.5], position: [0, 0.98, 0.52] },
    { shape: "cone", color: "#fff3e2", size: [0.28, 0.34, 0.26], position: [0, 0.92, 0.86], rotation: [1.57, 0, 0] },
    { shape: "pyramid", color: "#3a2a30", size: [0.18, 0.3, 0.1], position: [-0.16, 1.32, 0.5] },
    { shape: "pyramid", color: "#3a2a30", size: [0.18, 0.3, 0.1], position: [0.16, 1.32, 0.5] },
    { shape: "sphere", color: "#ee7b30", size: [0.34, 0.34, 0.8], position: [0, 0.85, -0.76], rotation: [0.6, 0, 0] },
    { shape: "sphere", color: "#fff3e2", size: [0.24, 0.24, 0.34], position: [0, 1.08, -1.08], rotation: [0.6, 0, 0] },
  ],
};
