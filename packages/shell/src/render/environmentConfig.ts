import type { Vec3 } from "@jgengine/core";
import { checkNumber, checkOptions } from "@jgengine/core/host";
import { checkColor, checkOptional, checkVec3, withDefaults } from "../checks.js";

/** The sky, the fog and the light. Colours are `#rgb` or `#rrggbb`. The defaults make a clear afternoon. */
export interface EnvironmentConfig {
  /** The colour overhead. */
  readonly skyColor?: string;
  /** The colour of the horizon and the fog. */
  readonly horizonColor?: string;
  /** Metres from the camera at which fog begins. Defaults to a third of `fogFar`. */
  readonly fogNear?: number;
  /** Metres at which fog hides everything, so that nothing further is drawn. Defaults to 140. */
  readonly fogFar?: number;
  /** Points at the sun. */
  readonly sunDirection?: Vec3;
  readonly sunColor?: string;
  /** Defaults to 2.2. */
  readonly sunIntensity?: number;
  /** The colour of the light that reaches shade. */
  readonly ambientColor?: string;
  /** Defaults to 1.6. */
  readonly ambientIntensity?: number;
  /** Whether the sun casts shadows around the player. Defaults to true. */
  readonly shadows?: boolean;
}

const DEFAULTS: Required<EnvironmentConfig> = {
  skyColor: "#5fa3e6",
  horizonColor: "#dcebf2",
  fogNear: 0,
  fogFar: 140,
  sunDirection: [0.6, 0.75, -0.4],
  sunColor: "#fff1d6",
  sunIntensity: 2.2,
  ambientColor: "#d5e5ff",
  ambientIntensity: 1.6,
  shadows: true,
};

export function resolveEnvironment(config: EnvironmentConfig = {}): Required<EnvironmentConfig> {
  checkOptions("environment", config, Object.keys(DEFAULTS));
  const environment = withDefaults(DEFAULTS, config);
  for (const key of ["skyColor", "horizonColor", "sunColor", "ambientColor"] as const) {
    checkColor(`environment.${key}`, environment[key]);
  }
  checkVec3("environment.sunDirection", environment.sunDirection);
  if (!environment.sunDirection.some(Boolean)) throw new RangeError("environment.sunDirection must not be zero.");
  checkNumber("environment.sunIntensity", environment.sunIntensity, 0);
  checkNumber("environment.ambientIntensity", environment.ambientIntensity, 0);
  checkOptional("environment.shadows", environment.shadows, "boolean");
  const far = checkNumber("environment.fogFar", environment.fogFar, 1, 100_000);
  return { ...environment, fogNear: checkNumber("environment.fogNear", config.fogNear ?? far / 3, 0, far) };
}
