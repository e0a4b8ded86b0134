import { clamp, type WorldFeature } from "@jgengine/core";
import {
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
} from "three";
import { checkColor } from "../checks.js";
import type { GroundConfig } from "./groundConfig.js";
import type { Layer } from "./layer.js";

const TILE_CELLS = 32;

/** Draws the ground within `viewDistance` of the camera in square tiles, so that its cost ignores the world's size. */
export function createGround(world: WorldFeature, config: Required<GroundConfig>, viewDistance: number): Layer {
  const object = new Group();
  const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
  const tiles = new Map<string, Mesh>();
  const tileSize = TILE_CELLS * config.cellSize;
  const reach = Math.ceil(viewDistance / tileSize);
  const edgeX = (world.bounds?.w ?? Infinity) / 2 + config.margin;
  const edgeZ = (world.bounds?.d ?? Infinity) / 2 + config.margin;
  let middle = { column: Number.NaN, row: Number.NaN };

  /** Its vertices are relative to its corner. Those beyond the world's edge collapse onto it. */
  function tileGeometry(left: number, back: number): BufferGeometry {
    const geometry = new PlaneGeometry(1, 1, TILE_CELLS, TILE_CELLS).deleteAttribute("uv");
    const { position } = geometry.attributes;
    const colors = new Float32BufferAttribute(3 * position.count, 3);
    const color = new Color();
    for (let i = 0; i < position.count; i++) {
      const x = clamp(left + (i % (TILE_CELLS + 1)) * config.cellSize, -edgeX, edgeX);
      const z = clamp(back + Math.floor(i / (TILE_CELLS + 1)) * config.cellSize, -edgeZ, edgeZ);
      const y = world.groundHeightAt(x, z);
      position.setXYZ(i, x - left, y, z - back);
      const hex = typeof config.color === "string" ? config.color : config.color(x, z, y);
      color.set(checkColor("What ground.color gives", hex)).toArray(colors.array, 3 * i);
    }
    geometry.setAttribute("color", colors).computeVertexNormals();
    return geometry;
  }

  function surround(column: number, row: number): void {
    const stale = new Set(tiles.keys());
    for (let i = column - reach; i <= column + reach; i++) {
      for (let j = row - reach; j <= row + reach; j++) {
        const [left, back, key] = [i * tileSize, j * tileSize, `${i},${j}`];
        const isOutside = left >= edgeX || left + tileSize <= -edgeX || back >= edgeZ || back + tileSize <= -edgeZ;
        if (isOutside || stale.delete(key)) continue;
        const tile = new Mesh(tileGeometry(left, back), material);
        tile.position.set(left, 0, back);
        tile.receiveShadow = true;
        tiles.set(key, tile);
        object.add(tile);
      }
    }
    stale.forEach(drop);
  }

  function drop(key: string): void {
    tiles.get(key)?.removeFromParent().geometry.dispose();
    tiles.delete(key);
  }

  return {
    object,
    update({ camera }) {
      const column = Math.floor(camera.position.x / tileSize);
      const row = Math.floor(camera.position.z / tileSize);
      if (column === middle.column && row === middle.row) return;
      middle = { column, row };
      surround(column, row);
    },
    dispose() {
      for (const key of tiles.keys()) drop(key);
      material.dispose();
    },
  };
}
