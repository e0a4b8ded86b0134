import { hashCell, noiseField, normalAt } from "../../math/noise.js";
import { hashString, mixBits } from "../../math/rng.js";
import { lerp, smoothstep } from "../../math/scalar.js";
import { cos } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import type { WorldSolid } from "../worldFeature.js";
import type { AreaEdges } from "./area.js";
import type { Land } from "./environmentPart.js";

/** Where the things of one scatter may stand. */
export interface ScatterRules {
  readonly kind: string;
  readonly seed: string;
  readonly density: number;
  readonly clumping: number;
  readonly scale: readonly [min: number, max: number];
  readonly maxSlope: number;
  readonly minHeight: number;
  readonly maxHeight: number;
  readonly area: AreaEdges | undefined;
  /** The metres that one of scale 1 keeps from taken land. */
  readonly clearance: number;
  /** The size of its solid box at scale 1, if it has one. */
  readonly box: Vec3 | undefined;
  /** Thins it, from 1 down to 0. */
  readonly shareAt?: (x: number, z: number) => number;
}

/** One plant or rock. */
export interface Scattered {
  readonly id: string;
  readonly position: Vec3;
  readonly rotationY: number;
  readonly scale: number;
  /** From 0 to 1, to vary its look by. */
  readonly shade: number;
}

/** A scatter on some land, in square cells. What a cell holds depends on no other. */
export interface ScatterField {
  readonly cellSize: number;
  cellAt(column: number, row: number): Scattered[];
  solidsNear(minX: number, minZ: number, maxX: number, maxZ: number): readonly WorldSolid[];
}

/** A cell has this many sites along each side, and a site holds one thing at most. */
const SITES = 6;
const KEPT_CELLS = 2048;
const MOST_SEARCHED_CELLS = 50_000;
const GROVE_METRES = 70;
/** A solid box reaches this far into the ground, which may slope under it. */
const FOOTING = 0.5;

export function scatterField(rules: ScatterRules, land: Land): ScatterField {
  const { clumping, box, area = [-Infinity, -Infinity, Infinity, Infinity] } = rules;
  const seed = hashString(rules.seed);
  const spacing = 1 / Math.sqrt(rules.density);
  const cellSize = SITES * spacing;
  const groveAt = noiseField({ seed: rules.seed, frequency: 1 / GROVE_METRES, octaves: 2 }).sampleHeight;
  const leastUp = cos(rules.maxSlope);
  const { w = Infinity, d = Infinity } = land.bounds ?? {};
  const limits = [
    Math.max(area[0], -w / 2),
    Math.max(area[1], -d / 2),
    Math.min(area[2], w / 2),
    Math.min(area[3], d / 2),
  ];

  function siteAt(column: number, row: number): Scattered | undefined {
    let bits = hashCell(seed, column, row);
    const roll = (): number => {
      bits = mixBits(bits + 0x9e3779b9);
      return bits / 0x1_0000_0000;
    };
    const [x, z] = [(column + 0.1 + 0.8 * roll()) * spacing, (row + 0.1 + 0.8 * roll()) * spacing];
    if (x < limits[0] || z < limits[1] || x > limits[2] || z > limits[3]) return;
    if (roll() >= lerp(1, smoothstep(-0.05, 0.15, groveAt(x, z)), clumping) * (rules.shareAt?.(x, z) ?? 1)) return;
    const y = land.heightAt(x, z);
    if (y < rules.minHeight || y > rules.maxHeight || normalAt(land.heightAt, x, z)[1] < leastUp) return;
    const scale = lerp(...rules.scale, roll());
    const reach = rules.clearance * scale;
    for (let at = 0; at < 9; at++) {
      if (land.isTaken(x + reach * ((at % 3) - 1), z + reach * (Math.floor(at / 3) - 1))) return;
    }
    return { id: `${column},${row}`, position: [x, y, z], rotationY: 2 * Math.PI * roll(), scale, shade: roll() };
  }

  const cellAt = (column: number, row: number): Scattered[] =>
    Array.from({ length: SITES * SITES }, (_, at) =>
      siteAt(column * SITES + (at % SITES), row * SITES + Math.floor(at / SITES)),
    ).filter((site) => site !== undefined);

  /** The oldest goes first. */
  const kept = new Map<number, WorldSolid[]>();
  function solidsIn(column: number, row: number, [width, height, depth]: Vec3): WorldSolid[] {
    const key = column * 0x400_0000 + row;
    const known = kept.get(key);
    if (known) return known;
    const solids = cellAt(column, row).map(
      ({ id, position: [x, y, z], rotationY, scale }): WorldSolid => ({
        id,
        kind: rules.kind,
        position: [x, y - FOOTING, z],
        rotationY,
        size: [width * scale, height * scale + FOOTING, depth * scale],
      }),
    );
    if (kept.size === KEPT_CELLS) kept.delete(kept.keys().next().value as number);
    kept.set(key, solids);
    return solids;
  }

  function solidsNear(...within: AreaEdges): WorldSolid[] {
    if (!box) return [];
    const reach = ((box[0] + box[2]) / 2) * rules.scale[1];
    const [minX, minZ] = [0, 1].map((at) => Math.max(within[at] - reach, limits[at]));
    const [maxX, maxZ] = [2, 3].map((at) => Math.min(within[at] + reach, limits[at]));
    if (minX > maxX || minZ > maxZ) return [];
    if (((maxX - minX) / cellSize) * ((maxZ - minZ) / cellSize) > MOST_SEARCHED_CELLS) {
      const size = `${Math.round(maxX - minX)} by ${Math.round(maxZ - minZ)} m`;
      throw new RangeError(`There is too much scattered "${rules.kind}" in ${size} to list. Ask about a smaller area.`);
    }
    const found: WorldSolid[] = [];
    for (let column = Math.floor(minX / cellSize); column * cellSize <= maxX; column++) {
      for (let row = Math.floor(minZ / cellSize); row * cellSize <= maxZ; row++) {
        for (const solid of solidsIn(column, row, box)) {
          const [x, , z] = solid.position;
          if (x >= minX && x <= maxX && z >= minZ && z <= maxZ) found.push(solid);
        }
      }
    }
    return found;
  }

  return { cellSize, cellAt, solidsNear };
}
