import { deriveJgTheme, type JgTheme } from "@jgengine/react";
import type { EnvironmentConfig, GroundConfig } from "@jgengine/shell";
import { Color } from "three";

const [MOSS, FERN, HEATHER] = ["#5fa463", "#35805f", "#596a9c"].map((hex) => new Color(hex));

export const meadow: GroundConfig = {
  cellSize: 1.5,
  margin: 70,
  color(x, z, height) {
    const patch =
      0.5 + 0.3 * Math.sin(x / 5 + 2 * Math.cos(z / 7)) + 0.2 * Math.sin(x / 1.3 + Math.sin(z)) * Math.cos(z / 1.7);
    const upland = Math.min(Math.max(height - 2, 0) / 6, 1);
    return `#${MOSS.clone().lerp(FERN, patch).lerp(HEATHER, upland).getHexString()}`;
  },
};

export const dusk: EnvironmentConfig = {
  skyColor: "#3d4a9c",
  horizonColor: "#f2a98a",
  fogNear: 25,
  fogFar: 120,
  sunDirection: [-0.8, 0.45, -0.15],
  sunColor: "#ffc38a",
  sunIntensity: 2.6,
  ambientColor: "#a9b4ff",
  ambientIntensity: 1.7,
};

export const theme: JgTheme = deriveJgTheme({ surface: "#1b1d3a", text: "#fff6ea", accent: "#ffd98a" });
