import { checkChoice, checkFlag, checkNumber, checkOptions } from "@jgengine/core/internal";
import type { SceneEnvironment } from "@jgengine/core/scene";
import type { SkyEnvironmentDescriptor } from "@jgengine/core/world/features";
import { checkColor, checkVec3, withDefaults } from "../checks.js";
import { checkSource, type EnvironmentSource } from "../look/environmentSource.js";

/** The sky, the fog and the light. Colours are `#rgb` or `#rrggbb`. The defaults make a clear afternoon. */
export interface EnvironmentConfig extends Omit<SceneEnvironment, "sky" | "source"> {
  /**
   * What is seen all around, and lights the scene from there. Defaults to the gradient.
   * @capability Light the scene with an HDR, EXR or cube-map sky
   */
  readonly source?: EnvironmentSource;
}

/** Density times distance at which exponential fog hides 99.5%. */
const OPAQUE_FOG = 2.3;
const MAX_FAR = 100_000;

const DEFAULTS: Required<EnvironmentConfig> = {
  source: { kind: "gradient" },
  skyColor: "#5fa3e6",
  horizonColor: "#dcebf2",
  gradientExponent: 0.65,
  cloudiness: 0.35,
  fog: "linear",
  fogNear: 0,
  fogFar: 140,
  fogDensity: 0,
  sunDirection: [0.6, 0.75, -0.4],
  sunColor: "#fff1d6",
  sunIntensity: 2.2,
  ambientColor: "#d5e5ff",
  ambientIntensity: 1.6,
  shadows: true,
};

/** What a world's `sky` decides. */
export const SKY_FIELDS = [
  "source",
  "skyColor",
  "horizonColor",
  "gradientExponent",
  "cloudiness",
  "sunDirection",
] as const;

export function resolveEnvironment(
  config: EnvironmentConfig = {},
  sky?: SkyEnvironmentDescriptor,
): Required<EnvironmentConfig> {
  checkOptions("environment", config, Object.keys(DEFAULTS));
  const environment = withDefaults(DEFAULTS, config);
  checkSource("environment.source", environment.source);
  for (const key of ["skyColor", "horizonColor", "sunColor", "ambientColor"] as const) {
    checkColor(`environment.${key}`, environment[key]);
  }
  checkNumber("environment.gradientExponent", environment.gradientExponent, 0.01, 10);
  checkNumber("environment.cloudiness", environment.cloudiness, 0, 1);
  checkVec3("environment.sunDirection", environment.sunDirection);
  if (!environment.sunDirection.some(Boolean)) throw new RangeError("environment.sunDirection must not be zero.");
  checkNumber("environment.sunIntensity", environment.sunIntensity, 0);
  checkNumber("environment.ambientIntensity", environment.ambientIntensity, 0);
  checkFlag("environment.shadows", environment.shadows);
  const resolved = { ...environment, ...resolveFog(config) };
  if (!sky) return resolved;
  const clash = SKY_FIELDS.find((key) => config[key] !== undefined);
  if (clash) throw new TypeError(`environment.${clash} is decided by the world's sky(). Leave out one of the two.`);
  const { zenithColor: skyColor, horizonColor, gradientExponent, cloudiness } = sky;
  return { ...resolved, skyColor, horizonColor, gradientExponent, cloudiness };
}

function resolveFog(
  config: EnvironmentConfig,
): Pick<Required<EnvironmentConfig>, "fog" | "fogNear" | "fogFar" | "fogDensity"> {
  const { fogDensity, fog = fogDensity === undefined ? "linear" : "exponential" } = config;
  checkChoice("environment.fog", fog, ["linear", "exponential", "none"]);
  for (const [key, kind] of [
    ["fogNear", "linear"],
    ["fogDensity", "exponential"],
  ] as const) {
    if (config[key] === undefined || fog === kind) continue;
    throw new TypeError(`environment.${key} belongs to ${kind} fog, and environment.fog is "${fog}".`);
  }
  if (fogDensity !== undefined) checkNumber("environment.fogDensity", fogDensity, 0.0001, 1);
  const usualFar = fogDensity ? OPAQUE_FOG / fogDensity : DEFAULTS.fogFar;
  const fogFar = checkNumber("environment.fogFar", config.fogFar ?? usualFar, 1, MAX_FAR);
  const fogNear = checkNumber("environment.fogNear", config.fogNear ?? fogFar / 3, 0, fogFar);
  return { fog, fogNear, fogFar, fogDensity: fogDensity ?? OPAQUE_FOG / fogFar };
}
