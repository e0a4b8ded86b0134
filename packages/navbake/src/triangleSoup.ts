import { cos, sin } from "@jgengine/core";
import type { BakePlacement, BakeTriangles } from "./bakeOptions.js";

/** Nine numbers for each triangle. */
export type Soup = number[];

/** Checks indexed triangles, and writes them out one by one. */
export function soupOf(name: string, { positions, indices }: BakeTriangles): Soup {
  if (typeof positions?.length !== "number" || positions.length % 3 !== 0) {
    throw new TypeError(`${name}.positions must hold three numbers for each vertex.`);
  }
  const count = indices ? indices.length : positions.length / 3;
  if (count % 3 !== 0) throw new RangeError(`${name} has ${count} corners, which is not three for each triangle.`);
  const soup: Soup = [];
  for (let corner = 0; corner < count; corner++) {
    const index = indices ? indices[corner] : corner;
    if (!Number.isInteger(index) || index < 0 || 3 * index >= positions.length) {
      throw new RangeError(`${name}.indices[${corner}] is ${index}, but there are ${positions.length / 3} vertices.`);
    }
    for (let at = 3 * index; at < 3 * index + 3; at++) {
      if (!Number.isFinite(positions[at])) throw new RangeError(`${name}.positions[${at}] is ${positions[at]}.`);
      soup.push(positions[at]);
    }
  }
  return soup;
}

/** Adds placed triangles to a level. They are rounded, so that the last bits of an engine's arithmetic move no voxel. */
export function addPlaced(level: Soup, soup: Soup, placement: BakePlacement): void {
  const { position = [0, 0, 0], rotationY = 0, scale = 1 } = placement;
  const by = typeof scale === "number" ? [scale, scale, scale] : scale;
  const [sine, cosine] = [sin(rotationY), cos(rotationY)];
  for (let at = 0; at < soup.length; at += 3) {
    const [x, y, z] = [soup[at] * by[0], soup[at + 1] * by[1], soup[at + 2] * by[2]];
    level.push(
      rounded(position[0] + x * cosine + z * sine),
      rounded(position[1] + y),
      rounded(position[2] - x * sine + z * cosine),
    );
  }
}

/** To a hundredth of a millimetre. */
export function rounded(metres: number): number {
  return Math.round(metres * 1e5) / 1e5 + 0;
}
