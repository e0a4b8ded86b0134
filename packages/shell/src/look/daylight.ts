import type { WorldFeature } from "@jgengine/core";
import type { BiomeSky, SkyEnvironmentDescriptor } from "@jgengine/core/world/features";
import { Color, MathUtils, Vector3 } from "three";
import type { EnvironmentConfig } from "../render/environmentConfig.js";
import { partsOf } from "../world/partsOf.js";

const NIGHT = { sky: new Color("#070d24"), horizon: new Color("#1a2544"), moon: new Color("#8fb0ff") };
const DUSK = { sky: new Color("#4a5a9c"), horizon: new Color("#f2a26e"), sun: new Color("#ff9448") };
/** Shares of the day's light that are left at night. */
const [MOONLIGHT, NIGHT_AMBIENT] = [0.22, 0.12];

const part = new Color();

/** The `sky` part of a world, if it has one. */
export function skyOf(world: WorldFeature): SkyEnvironmentDescriptor | undefined {
  return partsOf(world).find((part) => part.kind === "sky");
}

/** The light of the moment, which the sky, the sun and the fog show. Without a world's `sky` it never changes. */
export class Daylight {
  readonly skyColor: Color;
  readonly horizonColor: Color;
  /** At night the moon takes the sun's part. */
  readonly sunColor: Color;
  readonly toSun: Vector3;
  sunIntensity: number;
  /** The share of the day's ambient light. */
  ambient = 1;
  /** How bright the stars are, from 0 to 1. */
  stars = 0;
  private readonly noon: Readonly<Record<"sky" | "horizon" | "sun", Color>>;
  private readonly scales = { sun: 1, ambient: 1 };
  private isUnderBiomeSky = false;

  constructor(
    private readonly environment: Required<EnvironmentConfig>,
    readonly sky?: SkyEnvironmentDescriptor,
  ) {
    this.skyColor = new Color(environment.skyColor);
    this.horizonColor = new Color(environment.horizonColor);
    this.sunColor = new Color(environment.sunColor);
    this.toSun = new Vector3(...environment.sunDirection).normalize();
    this.sunIntensity = environment.sunIntensity;
    this.noon = { sky: this.skyColor.clone(), horizon: this.horizonColor.clone(), sun: this.sunColor.clone() };
  }

  /** Blends biomes' skies into the world's own, from the next `setTime` on. */
  setSkies(skies: readonly (readonly [BiomeSky, number])[]): void {
    if (skies.length === 0 && !this.isUnderBiomeSky) return;
    this.isUnderBiomeSky = skies.length > 0;
    const { environment, noon, scales } = this;
    const shares = [...skies, [{}, 1 - skies.reduce((sum, [, share]) => sum + share, 0)] as const];
    noon.sky.setScalar(0);
    noon.horizon.setScalar(0);
    scales.sun = scales.ambient = 0;
    for (const [sky, share] of shares as (readonly [BiomeSky, number])[]) {
      noon.sky.add(part.set(sky.zenithColor ?? environment.skyColor).multiplyScalar(share));
      noon.horizon.add(part.set(sky.horizonColor ?? environment.horizonColor).multiplyScalar(share));
      scales.sun += share * (sky.sunScale ?? 1);
      scales.ambient += share * (sky.ambientScale ?? 1);
    }
  }

  setTime(seconds: number): void {
    if (!this.sky) return;
    const { y } = this.toSun.fromArray(this.sky.sunDirectionAt(seconds));
    const day = MathUtils.smoothstep(y, 0.05, 0.4);
    const lit = MathUtils.smoothstep(y, -0.25, 0.08);
    this.skyColor.lerpColors(NIGHT.sky, DUSK.sky, lit).lerp(this.noon.sky, day);
    this.horizonColor.lerpColors(NIGHT.horizon, DUSK.horizon, lit).lerp(this.noon.horizon, day);
    this.ambient = this.scales.ambient * MathUtils.lerp(MathUtils.lerp(NIGHT_AMBIENT, 0.55, lit), 1, day);
    this.stars = 1 - MathUtils.smoothstep(y, -0.25, -0.05);
    // Both are dark at the horizon, so no shadow jumps as one takes over.
    this.sunIntensity = this.scales.sun * this.environment.sunIntensity * MathUtils.smoothstep(Math.abs(y), 0, 0.1);
    if (y >= 0) {
      this.sunColor.lerpColors(DUSK.sun, this.noon.sun, day);
    } else {
      this.toSun.negate();
      this.sunColor.copy(NIGHT.moon);
      this.sunIntensity *= MOONLIGHT;
    }
  }
}
