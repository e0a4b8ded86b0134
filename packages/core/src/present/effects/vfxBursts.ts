import { distanceBetween, subtract, type Vec3 } from "../../math/vec3.js";
import { forwardOf } from "../camera/cameraPose.js";
import { type ParticleConfig, type ParticleStyle, resolveParticles } from "./particleConfig.js";

/** The payload of the event `combat.vfx`. */
export interface VfxCue {
  readonly kind: "projectile" | "beam" | "nova" | "glow" | "spark";
  readonly from: Vec3;
  readonly to: Vec3;
  readonly color?: number;
  readonly radius?: number;
  readonly durationMs: number;
}

/** Particles to be thrown `delay` seconds from now. */
export interface DelayedBurst {
  readonly style: ParticleStyle;
  readonly count: number;
  delay: number;
}

const VFX_COLORS = { projectile: 0xff8a2a, beam: 0x3fb8ff, nova: 0x9d5cff, glow: 0x4dff88, spark: 0xffb030 };
const NOVA_RADIUS = 3;
const WHITE = 0xffffff;

/** The default look of a `combat.vfx` cue, between two points that are clear of the ground. */
export function vfxBursts({ kind, from, to, color = VFX_COLORS[kind], radius, durationMs }: VfxCue): DelayedBurst[] {
  const lifetime = Math.min(Math.max(durationMs / 1000, 0.02), 30);
  const burst = (count: number, config: ParticleConfig, delay = 0, tail?: Vec3): DelayedBurst => {
    const style = resolveParticles({ position: to, color: Math.round(color), lifetime, glow: 0.3, ...config });
    return { style: { ...style, tail }, count, delay };
  };
  const sparks = (reach: number, seconds: number, delay: number): DelayedBurst[] => {
    const speed = [(0.5 * reach) / seconds, (1.4 * reach) / seconds] as const;
    const flight = {
      lifetime: [0.7 * seconds, 1.3 * seconds],
      speed,
      size: [0.16, 0.05],
      streak: seconds / 4,
    } as const;
    return [
      burst(1, { lifetime: seconds, speed: 0, size: [0.8 * reach, 1.8 * reach], opacity: [0.9, 0], glow: 0.6 }, delay),
      burst(14, { ...flight, color: [WHITE, Math.round(color)], opacity: [1, 0.7] }, delay),
    ];
  };
  if (kind === "spark") return sparks(radius ?? 0.9, lifetime, 0);
  if (kind === "glow") {
    const size = radius ?? 0.9;
    const motes = {
      radius: size,
      speed: [0.2, 1],
      spread: 0.5,
      gravity: -3,
      size: [0.26, 0.08],
      opacity: [1, 0.5],
    } as const;
    return [burst(1, { speed: 0, size: [2.4 * size, 3.4 * size], opacity: [0.7, 0], glow: 0.6 }), burst(22, motes)];
  }
  if (kind === "nova") {
    const reach = radius ?? NOVA_RADIUS;
    const ring = {
      speed: reach / lifetime,
      spread: 0.05,
      size: [0.3, 0.14],
      streak: lifetime / 6,
      opacity: [1, 0.2],
    } as const;
    const spokes = Array.from({ length: 48 }, (_, i) => forwardOf((2 * Math.PI * i) / 48, 0));
    return spokes.map((direction) => burst(1, { ...ring, direction }));
  }
  const width = 2 * (radius ?? (kind === "beam" ? 0.22 : 0.35));
  const length = distanceBetween(from, to);
  const core = { color: WHITE, glow: 0.8 };
  if (kind === "beam") {
    const tail = subtract(from, to);
    const halo = burst(1, { speed: 0, size: [1.5 * width, width], opacity: [1, 0.1] }, 0, tail);
    return [halo, burst(1, { ...core, speed: 0, size: [0.5 * width, 0] }, 0, tail), ...sparks(0.7, 0.25, 0)];
  }
  const direction = length > 1e-3 ? subtract(to, from) : undefined;
  const flight = { position: from, direction, speed: length / lifetime, spread: 0, opacity: 1 };
  return [
    burst(1, { ...flight, size: width, streak: lifetime / 5 }),
    burst(1, { ...flight, ...core, size: 0.6 * width }),
    ...sparks(1.2 * width, 0.22, lifetime),
  ];
}
