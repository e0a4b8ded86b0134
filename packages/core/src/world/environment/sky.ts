import { checkColor, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EnvironmentPart } from "./environmentPart.js";

/** A layer of clouds that have depth and shade. */
export interface VolumetricCloudsConfig {
  /** The metres from the viewer up to their base. Defaults to 500. */
  readonly height?: number;
  /** Defaults to 300 m. */
  readonly thickness?: number;
  /** About the metres across one cloud. Defaults to 500. */
  readonly scale?: number;
  /** The metres that they move along X in a game second. Defaults to 8. */
  readonly speed?: number;
}

/** A sky with a time of day. */
export interface SkyEnvironmentConfig {
  /** The hour at game time zero, from 0 to 24. The sun rises at 6 and sets at 18. Defaults to 10. */
  readonly hour?: number;
  /** The game seconds in a day and a night. Without it the hour stands still. */
  readonly dayLength?: number;
  /** The colour overhead by day. */
  readonly zenithColor?: string;
  /** The colour of the horizon and the fog by day. */
  readonly horizonColor?: string;
  /** Lower values bring `zenithColor` nearer to the horizon. Defaults to 0.65. */
  readonly gradientExponent?: number;
  /** From 0 to 1: how opaque flat clouds are, or how much of the sky volumetric ones cover. Defaults to 0.35. */
  readonly cloudiness?: number;
  /** In place of flat clouds. */
  readonly volumetricClouds?: boolean | VolumetricCloudsConfig;
}

/** A checked sky. */
export interface SkyEnvironmentDescriptor
  extends EnvironmentPart,
    Required<Omit<SkyEnvironmentConfig, "dayLength" | "volumetricClouds">> {
  readonly kind: "sky";
  readonly dayLength: number | undefined;
  readonly volumetricClouds: Required<VolumetricCloudsConfig> | undefined;
  /** The hour, from 0 up to 24, given `ctx.time.now()`. */
  hourAt(seconds: number): number;
  /** A unit vector that points at the sun, which rises at +X. Its Y is negative at night. */
  sunDirectionAt(seconds: number): Vec3;
}

const LOOK = ["zenithColor", "horizonColor", "gradientExponent", "cloudiness", "volumetricClouds"];
/** The radians by which the noon sun stands towards -Z. */
const LEAN = 0.5;

/**
 * Describes an environment's `sky`, which moves the sun and colours the sky and the fog by the game's clock.
 * @capability Run a day and night cycle, with clouds
 */
export function sky(config: SkyEnvironmentConfig = {}): SkyEnvironmentDescriptor {
  checkOptions("sky", config, ["hour", "dayLength", ...LOOK]);
  const { dayLength, volumetricClouds = false } = config;
  const hour = checkNumber("sky: hour", config.hour ?? 10, 0, 24);
  if (dayLength !== undefined) checkNumber("sky: dayLength", dayLength, 1);
  function hourAt(seconds: number): number {
    checkNumber("The game time for a sky", seconds);
    return (((hour + (dayLength ? (24 * seconds) / dayLength : 0)) % 24) + 24) % 24;
  }
  return {
    kind: "sky",
    hour,
    dayLength,
    zenithColor: checkColor("sky: zenithColor", config.zenithColor ?? "#5fa3e6"),
    horizonColor: checkColor("sky: horizonColor", config.horizonColor ?? "#dcebf2"),
    gradientExponent: checkNumber("sky: gradientExponent", config.gradientExponent ?? 0.65, 0.01, 10),
    cloudiness: checkNumber("sky: cloudiness", config.cloudiness ?? 0.35, 0, 1),
    volumetricClouds:
      volumetricClouds === false ? undefined : checkClouds(volumetricClouds === true ? {} : volumetricClouds),
    hourAt,
    sunDirectionAt(seconds) {
      const angle = (Math.PI * (hourAt(seconds) - 6)) / 12;
      return [cos(angle), sin(angle) * cos(LEAN), -sin(angle) * sin(LEAN)];
    },
  };
}

function checkClouds(config: VolumetricCloudsConfig): Required<VolumetricCloudsConfig> {
  const name = "sky: volumetricClouds";
  checkOptions(name, config, ["height", "thickness", "scale", "speed"]);
  return {
    height: checkNumber(`${name}.height`, config.height ?? 500, 10, 10_000),
    thickness: checkNumber(`${name}.thickness`, config.thickness ?? 300, 10, 5000),
    scale: checkNumber(`${name}.scale`, config.scale ?? 500, 10, 10_000),
    speed: checkNumber(`${name}.speed`, config.speed ?? 8, -1000, 1000),
  };
}
