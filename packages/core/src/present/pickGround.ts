import { type Ray, traceRay } from "../state/traceRay.js";

/** Metres between the samples of a ray. A ridge that is thinner may be missed. */
const STRIDE = 0.5;
const MAX_SAMPLES = 2000;

/**
 * How far along a ray it first goes into the ground, or null. Where it starts below the ground, as the lower rays of an
 * orthographic camera may, it must come out first.
 * @capability Find where a ray meets the terrain
 */
export function pickGround(ray: Ray, groundHeightAt: (x: number, z: number, y: number) => number): number | null {
  const { pointAt } = traceRay(ray);
  function isAbove(distance: number): boolean {
    const [x, y, z] = pointAt(distance);
    return y > groundHeightAt(x, z, y);
  }

  const samples = Math.min(Math.ceil(ray.maxDistance / STRIDE), MAX_SAMPLES);
  let above = isAbove(0) ? 0 : undefined;
  for (let i = 1; i <= samples; i++) {
    let below = (i * ray.maxDistance) / samples;
    if (isAbove(below)) above = below;
    else if (above !== undefined) {
      for (let halving = 0; halving < 20; halving++) {
        const middle: number = (above + below) / 2;
        if (isAbove(middle)) above = middle;
        else below = middle;
      }
      return below;
    }
  }
  return null;
}
