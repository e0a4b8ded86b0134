import type { Model } from "@jgengine/shell";

export const crystal: Model = {
  springSeconds: 0.5,
  parts: [
    { shape: "gem", color: "#8ff7ff", size: [0.45, 1, 0.45], position: [0, 0.55, 0], glow: true },
    { shape: "gem", color: "#3fc4ee", size: [0.3, 0.7, 0.3], position: [0.26, 0.3, 0], rotation: [0, 0, -0.5] },
    { shape: "gem", color: "#3fc4ee", size: [0.26, 0.56, 0.26], position: [-0.24, 0.24, 0], rotation: [0, 0, 0.6] },
  ],
};

export const lantern: Model = {
  springSeconds: 0.6,
  parts: [
    { shape: "cylinder", color: "#8b8aa3", size: [0.6, 0.3, 0.6] },
    { shape: "cylinder", color: "#4a3540", size: [0.14, 1.8, 0.14] },
    { shape: "box", color: "#ffd470", size: [0.42, 0.52, 0.42], position: [0, 2.04, 0], glow: true },
    { shape: "pyramid", color: "#b8433a", size: [0.8, 0.34, 0.8], position: [0, 2.46, 0] },
  ],
};

export const pine: Model = {
  sizeVariation: 0.3,
  parts: [
    { shape: "cylinder", color: "#5d4037", size: [0.5, 1.4, 0.5] },
    { shape: "cone", color: "#246b5c", size: [3, 2.4, 3], position: [0, 2.2, 0] },
    { shape: "cone", color: "#2e7f63", size: [2.3, 2.1, 2.3], position: [0, 3.3, 0] },
    { shape: "cone", color: "#43966b", size: [1.5, 1.7, 1.5], position: [0, 4.3, 0] },
  ],
};

export const boulder: Model = {
  parts: [
    { shape: "rock", color: "#8b8aa3", size: [1.9, 1.4, 1.7], position: [0, 0.3, 0] },
    { shape: "rock", color: "#a3a0b5", size: [0.8, 0.6, 0.8], position: [0.9, 0.1, 0.5] },
  ],
};

export const flowers: Model = {
  castShadow: false,
  sizeVariation: 0.3,
  parts: [
    { shape: "cone", color: "#7fc06a", size: [0.16, 0.44, 0.16] },
    { shape: "cone", color: "#7fc06a", size: [0.14, 0.32, 0.14], position: [0.2, 0.14, 0.1] },
    { shape: "rock", color: "#ffb3c7", size: [0.18, 0.14, 0.18], position: [0, 0.44, 0] },
    { shape: "rock", color: "#fff1d0", size: [0.14, 0.12, 0.14], position: [0.2, 0.3, 0.1] },
  ],
};
