import { checkColor, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { checkPlanPoint, type PlanPoint } from "../plan/planGeometry.js";
import { type AreaEdges, checkArea, type EnvironmentArea } from "./area.js";
import type { EnvironmentPart } from "./environmentPart.js";

/** What rain and snow both take. */
export interface WeatherEnvironmentConfig {
  /** Where it falls. Defaults to everywhere. */
  readonly area?: EnvironmentArea;
  /** From 0 to 1, the most that the graphics tier draws. Defaults to 0.6. */
  readonly density?: number;
  /** Metres fallen in a second. Defaults to 14 for rain and 1.4 for snow. */
  readonly speed?: number;
  /** Metres blown along X and Z in a second. */
  readonly wind?: PlanPoint;
  readonly color?: string;
  readonly opacity?: number;
}

/** Falling rain. */
export interface RainEnvironmentConfig extends WeatherEnvironmentConfig {
  /** Of a drop, in metres. Defaults to 0.02. */
  readonly width?: number;
  /** Defaults to 0.7 m. */
  readonly dropLength?: number;
}

/** Falling snow. */
export interface SnowEnvironmentConfig extends WeatherEnvironmentConfig {
  /** The metres that a flake wanders to each side. Defaults to 0.4. */
  readonly drift?: number;
  /** Defaults to 0.09 m. */
  readonly flakeSize?: number;
}

/** Checked rain or snow. */
export interface WeatherEnvironmentDescriptor
  extends EnvironmentPart,
    Required<Omit<WeatherEnvironmentConfig, "area">> {
  readonly kind: "rain" | "snow";
  readonly edges: AreaEdges | undefined;
  /** Of one drop or flake, across its path and along it. */
  readonly size: readonly [width: number, length: number];
  readonly drift: number;
}

const SHARED = ["area", "density", "speed", "wind", "color", "opacity"];
const USUAL = {
  rain: { speed: 14, color: "#cfe0f0", opacity: 0.55 },
  snow: { speed: 1.4, color: "#fff", opacity: 0.9 },
} as const;

/**
 * Describes rain for an environment's `weather`.
 * @capability Make it rain
 */
export function rain(config: RainEnvironmentConfig = {}): WeatherEnvironmentDescriptor {
  checkOptions("rain", config, [...SHARED, "width", "dropLength"]);
  const width = checkNumber("rain: width", config.width ?? 0.02, 0.001, 1);
  const length = checkNumber("rain: dropLength", config.dropLength ?? 0.7, 0.01, 5);
  return { ...checkShared("rain", config), size: [width, length], drift: 0 };
}

/**
 * Describes snow for an environment's `weather`.
 * @capability Make it snow
 */
export function snow(config: SnowEnvironmentConfig = {}): WeatherEnvironmentDescriptor {
  checkOptions("snow", config, [...SHARED, "drift", "flakeSize"]);
  const size = checkNumber("snow: flakeSize", config.flakeSize ?? 0.09, 0.005, 1);
  const drift = checkNumber("snow: drift", config.drift ?? 0.4, 0, 5);
  return { ...checkShared("snow", config), size: [size, size], drift };
}

function checkShared(
  kind: "rain" | "snow",
  config: WeatherEnvironmentConfig,
): Omit<WeatherEnvironmentDescriptor, "size" | "drift"> {
  const usual = USUAL[kind];
  return {
    kind,
    edges: config.area === undefined ? undefined : checkArea(`${kind}: area`, config.area),
    density: checkNumber(`${kind}: density`, config.density ?? 0.6, 0, 1),
    speed: checkNumber(`${kind}: speed`, config.speed ?? usual.speed, 0.01, 100),
    wind: checkPlanPoint(`${kind}: wind`, config.wind ?? [0, 0]),
    color: checkColor(`${kind}: color`, config.color ?? usual.color),
    opacity: checkNumber(`${kind}: opacity`, config.opacity ?? usual.opacity, 0, 1),
  };
}
