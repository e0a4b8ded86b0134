import { hashCell, noiseField } from "../../math/noise.js";
import { hashString } from "../../math/rng.js";
import { clamp, smoothstep } from "../../math/scalar.js";

/** How biomes are laid out. */
export interface BiomeLayout {
  readonly seed: string;
  readonly layout: "regions" | "bands";
  readonly size: number;
  readonly blend: number;
  readonly weights: readonly number[];
}

/**
 * Gives each biome's share of a place. They sum to 1, and change smoothly. Biomes hold the squares of a lattice, or its
 * rows, and noise bends the lattice so that no border is straight.
 */
export function biomeShares({ seed, layout, size, blend, weights }: BiomeLayout): (x: number, z: number) => number[] {
  const amplitude = layout === "bands" ? 0.15 : 0.5;
  const [bendX, bendZ] = ["x", "z"].map(
    (axis) => noiseField({ seed: `${seed}/${axis}`, amplitude, frequency: 0.8 / size, octaves: 2 }).sampleHeight,
  );
  const ease = (share: number): number => smoothstep(0.5 - blend / size / 2, 0.5 + blend / size / 2, share);
  const total = weights.reduce((sum, weight) => sum + weight);
  const hash = hashString(seed);

  function holderOf(column: number, row: number): number {
    if (layout === "bands") return clamp(row, 0, weights.length - 1);
    let roll = (total * hashCell(hash, column, row)) / 0x1_0000_0000;
    let index = 0;
    while (index < weights.length - 1 && roll >= weights[index]) roll -= weights[index++];
    return index;
  }

  return (x, z) => {
    const u = layout === "bands" ? 0 : x / size + bendX(x, z);
    const v = z / size + bendZ(x, z) + (layout === "bands" ? (weights.length - 1) / 2 : 0);
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const [across, along] = [ease(u - column), ease(v - row)];
    const shares = weights.map(() => 0);
    shares[holderOf(column, row)] += (1 - across) * (1 - along);
    shares[holderOf(column + 1, row)] += across * (1 - along);
    shares[holderOf(column, row + 1)] += (1 - across) * along;
    shares[holderOf(column + 1, row + 1)] += across * along;
    return shares;
  };
}
