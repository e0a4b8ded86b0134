import { chunkKeyAt } from "@jgengine/core/runtime/worldChunks";
import type { TerritoryCell } from "@jgengine/core/world/territory";
import { CHUNK_SIZE } from "../../rules/sites.js";
import { HALF_HEIGHT, HALF_WIDTH } from "./painter.js";

/** The point of the map in the middle of the screen, and the screen's size in CSS pixels. */
export interface Camera {
  readonly x: number;
  readonly z: number;
  readonly zoom: number;
  readonly width: number;
  readonly height: number;
}

/** The point of the map that is so many pixels from the middle of the screen. */
export function pointAt({ x, z, zoom }: Camera, right: number, down: number): { x: number; z: number } {
  const [across, along] = [right / zoom / HALF_WIDTH, down / zoom / HALF_HEIGHT];
  return { x: x + (along + across) / 2, z: z + (along - across) / 2 };
}

/** From the back to the front, with those just below the screen whose buildings reach into it. */
export function visibleCells({ x, z, zoom, width, height }: Camera): TerritoryCell[] {
  const [across, along] = [width / 2 / zoom / HALF_WIDTH + 2, height / 2 / zoom / HALF_HEIGHT + 2];
  const cells: TerritoryCell[] = [];
  for (let sum = Math.floor(x + z - along); sum < x + z + along + 5; sum++) {
    for (let column = Math.floor((sum + x - z - across) / 2); 2 * column - sum < x - z + across; column++) {
      cells.push({ x: column, z: sum - column });
    }
  }
  return cells;
}

export function visibleChunkKeys(camera: Camera): string[] {
  return [...new Set(visibleCells(camera).map(({ x, z }) => chunkKeyAt([x, 0, z], CHUNK_SIZE)))];
}
