import type { SceneEnvironment } from "@jgengine/core/scene";
import type { FieldSpec } from "../fields/fieldSpec.js";

export const TERRAIN_FIELDS: readonly FieldSpec[] = [
  { key: "material", label: "Material", type: "choice", options: ["grass", "sand", "snow", "rock", "soil", "ash"] },
  { key: "bounds", label: "Size (m)", type: "numbers", parts: ["X", "Z"], keys: ["w", "d"], step: 10 },
  { key: "height", label: "Hills (m)", type: "number", usual: 0 },
  { key: "seed", label: "Seed", type: "text" },
  { key: "baseHeight", label: "Level (m)", type: "number", usual: 0 },
  { key: "frequency", label: "Hills a metre", type: "number", usual: 0.01, step: 0.002 },
  { key: "octaves", label: "Octaves", type: "number", usual: 4 },
  { key: "ridged", label: "Ridged", type: "flag" },
  { key: "cellSize", label: "Brush cell (m)", type: "number", usual: 1, step: 0.25 },
];

/** How the sky is made. Each has fields that the others refuse. */
export const SKIES = ["gradient", "time of day", "panorama", "cube"] as const;
type Sky = (typeof SKIES)[number];

const gradient = (within: string, top: string): FieldSpec[] => [
  { key: within + top, label: "Overhead", type: "color", usual: "#5fa3e6" },
  { key: `${within}horizonColor`, label: "Horizon", type: "color", usual: "#dcebf2" },
  { key: `${within}gradientExponent`, label: "Gradient", type: "number", usual: 0.65, slider: [0.05, 3], step: 0.05 },
  { key: `${within}cloudiness`, label: "Clouds", type: "number", usual: 0.35, slider: [0, 1], step: 0.05 },
];
const PLAIN: readonly FieldSpec[] = [
  ...gradient("", "skyColor"),
  { key: "sunDirection", label: "Sun at", type: "numbers", usual: [0.6, 0.75, -0.4], step: 0.1 },
];
const IMAGE: readonly FieldSpec[] = [
  { key: "source.intensity", label: "Brightness", type: "number", usual: 1, step: 0.1 },
  { key: "source.rotation", label: "Turn", type: "number", usual: 0, isAngle: true, step: 15 },
  { key: "source.background", label: "In sight", type: "flag", usual: true },
];
const OF_SKY: Readonly<Record<Sky, readonly FieldSpec[]>> = {
  gradient: PLAIN,
  "time of day": [
    { key: "sky.hour", label: "Hour", type: "number", isRequired: true, usual: 10, slider: [0, 24], step: 0.25 },
    { key: "sky.dayLength", label: "Day (s)", type: "number", step: 60, hint: "Without it the hour stands still" },
    ...gradient("sky.", "zenithColor"),
    { key: "sky.volumetricClouds", label: "Deep clouds", type: "flag" },
  ],
  panorama: [{ key: "source.url", label: "URL", type: "text", isRequired: true }, ...IMAGE, ...PLAIN],
  cube: [{ key: "source.urls", label: "Six URLs", type: "json", isRequired: true }, ...IMAGE, ...PLAIN],
};

export function skyOf({ sky, source }: SceneEnvironment): Sky {
  if (sky) return "time of day";
  return source?.kind === "hdri" ? "panorama" : (source?.kind ?? "gradient");
}

/** The fields that an environment can have, given its sky and its fog. */
export function environmentFields(environment: SceneEnvironment): FieldSpec[] {
  const { fog = environment.fogDensity ? "exponential" : "linear" } = environment;
  const near: FieldSpec = { key: "fogNear", label: "Fog from (m)", type: "number", usual: 0, step: 5 };
  const density: FieldSpec = { key: "fogDensity", label: "Fog density", type: "number", step: 0.002 };
  return [
    ...OF_SKY[skyOf(environment)],
    { key: "sunColor", label: "Sun", type: "color", usual: "#fff1d6" },
    { key: "sunIntensity", label: "Sun strength", type: "number", usual: 2.2, slider: [0, 6], step: 0.1 },
    { key: "ambientColor", label: "Shade", type: "color", usual: "#d5e5ff" },
    { key: "ambientIntensity", label: "Shade strength", type: "number", usual: 1.6, slider: [0, 4], step: 0.1 },
    { key: "shadows", label: "Shadows", type: "flag", usual: true },
    { key: "fog", label: "Fog", type: "choice", options: ["linear", "exponential", "none"], usual: fog },
    ...(fog === "linear" ? [near] : fog === "exponential" ? [density] : []),
    { key: "fogFar", label: "Sight (m)", type: "number", usual: 140, step: 10 },
  ];
}

/** The patch that changes to another sky, without the fields that it refuses. */
export function skyPatch(sky: Sky): Record<string, unknown> {
  if (sky === "time of day") {
    return { ...Object.fromEntries(PLAIN.map(({ key }) => [key, null])), source: null, sky: { hour: 10 } };
  }
  const urls = ["px", "nx", "py", "ny", "pz", "nz"].map((face) => `sky/${face}.png`);
  const sources = { gradient: null, panorama: { kind: "hdri", url: "sky.hdr" }, cube: { kind: "cube", urls } };
  return { sky: null, source: sources[sky] };
}
