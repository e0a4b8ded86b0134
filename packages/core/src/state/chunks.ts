import { checkNumber } from "../base/checkOptions.js";
import type { Vec3 } from "../math/vec3.js";

/** The side of a chunk in metres, unless a call gives another. */
export const DEFAULT_CHUNK_SIZE = 64;

const MAX_RINGS = 512;

/** A chunk's column and row on the ground plane. */
export type ChunkCoord = { cx: number; cz: number };

/** The chunk that holds a position. */
export function chunkCoordAt(position: Vec3, size: number = DEFAULT_CHUNK_SIZE): ChunkCoord {
  checkNumber("A chunk's size", size, Number.MIN_VALUE);
  // Adding zero turns -0 into 0.
  return { cx: Math.floor(position[0] / size) + 0, cz: Math.floor(position[2] / size) + 0 };
}

/** The key that a chunk is stored under: `"cx,cz"`. */
export function chunkKeyOf(coord: ChunkCoord): string {
  return `${coord.cx},${coord.cz}`;
}

/**
 * The key of the chunk that holds a position.
 * @capability Key data by region
 */
export function chunkKeyAt(position: Vec3, size: number = DEFAULT_CHUNK_SIZE): string {
  return chunkKeyOf(chunkCoordAt(position, size));
}

/** The coordinates in a chunk key, or null for text that `chunkKeyOf` would not give. */
export function parseChunkKey(key: string): ChunkCoord | null {
  const match = /^(0|-?[1-9]\d{0,14}),(0|-?[1-9]\d{0,14})$/.exec(key);
  return match && { cx: Number(match[1]), cz: Number(match[2]) };
}

/** The keys of the chunk at a position and of `rings` rings of chunks around it, at most 512. */
export function chunkKeysAround(position: Vec3, rings = 1, size: number = DEFAULT_CHUNK_SIZE): string[] {
  return chunksAround(position, rings, size).map(chunkKeyOf);
}

/** The keys of the chunks that a circle on the ground touches. */
export function chunkKeysInRadius(center: Vec3, radius: number, size: number = DEFAULT_CHUNK_SIZE): string[] {
  const gap = (at: number, index: number): number => Math.max(0, index * size - at, at - (index + 1) * size);
  const touches = ({ cx, cz }: ChunkCoord): boolean => {
    const x = gap(center[0], cx);
    const z = gap(center[2], cz);
    return x * x + z * z <= radius * radius;
  };
  const rings = Math.ceil(checkNumber("radius", radius, 0) / size);
  return chunksAround(center, rings, size).filter(touches).map(chunkKeyOf);
}

function chunksAround(position: Vec3, rings: number, size: number): ChunkCoord[] {
  const reach = Math.floor(checkNumber("The number of rings of chunks", rings, 0, MAX_RINGS));
  const { cx, cz } = chunkCoordAt(position, size);
  const chunks: ChunkCoord[] = [];
  for (let x = -reach; x <= reach; x++) for (let z = -reach; z <= reach; z++) chunks.push({ cx: cx + x, cz: cz + z });
  return chunks;
}
