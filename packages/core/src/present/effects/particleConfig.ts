import { checkChoice, checkNumber } from "../../base/checkOptions.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { lengthOf, normalize, type Vec3, ZERO } from "../../math/vec3.js";
import { fillOptions } from "../fillOptions.js";
import { colorNumber, type EffectColor } from "./effectColor.js";

/** One value, or two. */
export type OneOrTwo<T> = T | readonly [T, T];

/** How particles are born, move and look. It is plain data. */
export interface ParticleConfig {
  /** A ready-made look, which the other options change. */
  readonly preset?: "sparks" | "fire" | "smoke" | "dust" | "magic";
  /** Where they are born. Defaults to the origin. */
  readonly position?: Vec3;
  /** They are born within this many metres of it. Defaults to 0. */
  readonly radius?: number;
  /** How many an emitter makes each second. Defaults to 30. */
  readonly rate?: number;
  /** Seconds, or the least and the most. Defaults to 0.6 to 1. */
  readonly lifetime?: OneOrTwo<number>;
  /** Metres per second at birth, or the least and the most. Defaults to 1 to 3. */
  readonly speed?: OneOrTwo<number>;
  /** Defaults to straight up. */
  readonly direction?: Vec3;
  /** The most radians that they stray from it. Defaults to π, which is every way. */
  readonly spread?: number;
  /** Metres per second squared, downward. Less than 0 lifts them. Defaults to 0. */
  readonly gravity?: number;
  /** How quickly they slow, per second. Defaults to 0. */
  readonly drag?: number;
  /** Metres across, or that at birth and at death. Defaults to 0.25. */
  readonly size?: OneOrTwo<number>;
  /** One colour, or that at birth and at death. Defaults to white. */
  readonly color?: OneOrTwo<EffectColor>;
  /** One opacity, or that at birth and at death. Defaults to 1 and 0. */
  readonly opacity?: OneOrTwo<number>;
  /** From 0, which covers what is behind as smoke does, to 1, which adds to it as light does. Defaults to 0. */
  readonly glow?: number;
  /** Draws each as a streak as long as its travel in this many seconds. Defaults to 0. */
  readonly streak?: number;
}

type Paired = "lifetime" | "speed" | "size" | "color" | "opacity";

/** A checked config with every option filled in, and a `direction` of unit length. */
export type ParticleStyle = Required<Omit<ParticleConfig, "preset" | Paired>> & {
  readonly [K in Paired]: readonly [number, number];
} & {
  /** The way to a far end that does not move, which makes each a beam. */
  readonly tail?: Vec3;
};

const DEFAULTS: Required<Omit<ParticleConfig, "preset">> = {
  position: ZERO,
  radius: 0,
  rate: 30,
  lifetime: [0.6, 1],
  speed: [1, 3],
  direction: [0, 1, 0],
  spread: Math.PI,
  gravity: 0,
  drag: 0,
  size: 0.25,
  color: 0xffffff,
  opacity: [1, 0],
  glow: 0,
  streak: 0,
};

// biome-ignore format: a table
const PRESETS: Record<NonNullable<ParticleConfig["preset"]>, ParticleConfig> = {
  sparks: { lifetime: [0.35, 0.8], speed: [3, 9], spread: 1.5, gravity: 12, drag: 1.5, size: [0.14, 0.05], color: [0xffe9a0, 0xff5a14], opacity: [1, 0.6], glow: 0.4, streak: 0.06 },
  fire: { rate: 70, radius: 0.28, lifetime: [0.5, 0.9], speed: [0.7, 1.6], spread: 0.25, gravity: -2.5, size: [0.7, 0.12], color: [0xff8c1a, 0xe8240a], opacity: [0.7, 0.35], glow: 0.3 },
  smoke: { rate: 12, radius: 0.15, lifetime: [1.8, 3], speed: [0.8, 1.3], spread: 0.3, drag: 0.2, size: [0.5, 2], color: [0x4a4a50, 0xa8a8b0], opacity: [0.55, 0] },
  dust: { rate: 20, radius: 0.25, lifetime: [0.5, 1], speed: [1, 2.5], spread: 1.5, drag: 3, size: [0.45, 1.3], color: 0xd2bf9c, opacity: [0.6, 0] },
  magic: { rate: 36, radius: 0.6, lifetime: [0.7, 1.3], speed: [0.1, 0.6], gravity: -1.6, size: [0.26, 0.06], color: [0x8ef0ff, 0x9a4dff], opacity: [1, 0.6], glow: 0.35 },
};

/**
 * Checks a config now, rather than in each player's page, and gives it back.
 * @capability Describe a particle effect
 */
export function defineParticles(config: ParticleConfig): ParticleConfig {
  resolveParticles(config);
  return config;
}

/** Checks a config and fills it in. `owner` names it in errors. */
export function resolveParticles(config: ParticleConfig, owner = "particles"): ParticleStyle {
  const name = config?.preset;
  if (name !== undefined) checkChoice<string>(`${owner}.preset`, name, Object.keys(PRESETS));
  const { preset: _applied, ...style } = fillOptions<ParticleConfig & typeof DEFAULTS>(
    owner,
    config,
    { preset: name, ...DEFAULTS, ...(name && PRESETS[name]) },
    { radius: [0], rate: [0, 10_000], spread: [0, Math.PI], gravity: [], drag: [0], glow: [0, 1], streak: [0] },
  );

  function pair(key: Paired, min = 0, max = Infinity): [number, number] {
    const path = `${owner}.${key}`;
    const values: readonly unknown[] = Array.isArray(style[key]) ? style[key] : [style[key], style[key]];
    if (values.length !== 2) throw new TypeError(`${path} must be one value or two, not ${values.length}.`);
    const [a, b] = values.map((value) =>
      key === "color" ? colorNumber(path, value) : checkNumber(path, value, min, max),
    );
    return [a, b];
  }

  checkVec3(`${owner}.position`, style.position);
  checkNumber(`The length of ${owner}.direction`, lengthOf(checkVec3(`${owner}.direction`, style.direction)), 1e-6);
  return {
    ...style,
    direction: normalize(style.direction),
    lifetime: pair("lifetime", 0.01, 60),
    speed: pair("speed"),
    size: pair("size"),
    color: pair("color"),
    opacity: pair("opacity", 0, 1),
  };
}
