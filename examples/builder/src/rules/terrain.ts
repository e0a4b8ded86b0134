import { lerp, smoothstep } from "@jgengine/core";
import type { TerritoryCell } from "@jgengine/core/world/territory";

export type Ground = "water" | "sand" | "grass" | "forest" | "rock";

/** The map has no edge and is never stored: hosts and pages both work it out from a cell's place. */
export function groundAt({ x, z }: TerritoryCell): Ground {
  const height = heightAt({ x, z });
  if (height < 0) return "water";
  if (height < 0.055) return "sand";
  if (height > 0.14 && noise(x / 3.5, z / 3.5, 3) > 0.8) return "rock";
  return height > 0.08 && noise(x / 4, z / 4, 4) > 0.63 ? "forest" : "grass";
}

/** Below zero is sea. The ground rises toward the origin, where everyone arrives. */
export function heightAt({ x, z }: TerritoryCell): number {
  const homeIsland = Math.max(0, 0.3 - (x * x + z * z) / 260);
  return noise(x / 9, z / 9, 1) * 0.72 + noise(x / 3.5, z / 3.5, 2) * 0.28 - 0.5 + homeIsland;
}

/** A number from 0 to 1 that is always the same for a cell and a salt. */
export function scatter(x: number, z: number, salt: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(z, 0x165667b1) ^ Math.imul(salt + 11, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x1_0000_0000;
}

function noise(x: number, z: number, salt: number): number {
  const [left, top] = [Math.floor(x), Math.floor(z)];
  const [across, down] = [smoothstep(0, 1, x - left), smoothstep(0, 1, z - top)];
  const row = (at: number): number => lerp(scatter(left, at, salt), scatter(left + 1, at, salt), across);
  return lerp(row(top), row(top + 1), down);
}
