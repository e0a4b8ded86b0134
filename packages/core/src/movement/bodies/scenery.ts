// The ground and solid objects in one backend. A world may have no edge, so they are loaded by tiles, where something
// needs them. An object is loaded while any tile that it reaches into is.

import { quatAbout, rotate } from "../../math/quat.js";
import { add } from "../../math/vec3.js";
import type { BodyDesc, BodyHandle } from "../../physics/backendTypes.js";
import { MIN_QUANTITY } from "../../physics/checkVectors.js";
import type { ObjectTable } from "../../state/objectTable.js";
import type { SolidsWatcher } from "../../world/worldFeature.js";
import type { Surroundings } from "../slideWalker.js";
import type { Body } from "../solids.js";
import { groundTile, TILE } from "./groundTile.js";
import { GROUND, type Stage } from "./physicsTargets.js";

/** A rectangle of tiles, edges included. */
export type TileRange = readonly [minColumn: number, minRow: number, maxColumn: number, maxRow: number];

/** Nothing gets ground further than this from its middle, in metres. */
export const MAX_GROUND_REACH = 64;

interface Tile {
  readonly column: number;
  readonly row: number;
  readonly handles: readonly BodyHandle[];
  readonly top: number;
  holders: number;
}

/** The tiles within `reach` of a point. */
export function tilesAround(x: number, z: number, reach: number): TileRange {
  const tile = (at: number): number => Math.floor(at / TILE);
  return [tile(x - reach), tile(z - reach), tile(x + reach), tile(z + reach)];
}

/** A number for a tile. Columns and rows within ten million metres fit. */
const keyOf = (column: number, row: number): number => column * 0x400_0000 + row;

/** Keeps one backend's scenery in step with a world. */
export class Scenery {
  private readonly tiles = new Map<number, Tile>();
  /** Those that nothing holds, the least recently used first. */
  private readonly idle = new Set<Tile>();
  private readonly loaded = new Map<string, { readonly body: Body; readonly handle: BodyHandle }>();
  /** The objects that were written since the last `sync`. */
  readonly changed = new Set<string>();
  /** The rectangles in which the world's own solids were edited since then. */
  private readonly edited = new Map<string, Parameters<SolidsWatcher>>();
  private readonly watcher: SolidsWatcher = (...area) => void this.edited.set(String(area), area);

  constructor(
    private readonly stage: Stage,
    private readonly around: Surroundings,
    private readonly objects: ObjectTable,
    private readonly options: { readonly walls: boolean; readonly allObjects?: boolean },
  ) {
    objects.followers.push(this);
    around.world.watchers?.add(this.watcher);
    if (options.allObjects) for (const id of objects.keys()) this.changed.add(id);
  }

  /** Hears of a write to an object. */
  set(id: string): void {
    this.changed.add(id);
  }

  /** Follows the objects and the world's own solids that have changed. */
  sync(): void {
    if (this.edited.size > 0) {
      for (const [, area] of [...this.edited].sort(([a], [b]) => (a < b ? -1 : 1))) this.reload(...area);
      this.edited.clear();
    }
    if (this.changed.size === 0) return;
    for (const id of [...this.changed].sort()) {
      const body = this.solidBody(id);
      const before = this.loaded.get(id)?.body;
      if (before && !(body && isSameCollider(before, body))) this.unload(id);
      if (body && this.isWanted(body)) this.load(body);
    }
    this.changed.clear();
  }

  /** Loads tiles, and adds to the count of those who hold each. It gives the height of their highest ground. */
  cover([minColumn, minRow, maxColumn, maxRow]: TileRange, holders = 0): number {
    let top = -Infinity;
    for (let row = minRow; row <= maxRow; row++) {
      for (let column = minColumn; column <= maxColumn; column++) {
        const tile = this.tiles.get(keyOf(column, row)) ?? this.open(column, row);
        tile.holders += holders;
        this.idle.delete(tile);
        if (tile.holders === 0) this.idle.add(tile);
        top = Math.max(top, tile.top);
      }
    }
    return top;
  }

  /** Loads the objects in a square, without its ground. */
  coverObjects(x: number, z: number, reach: number): void {
    for (const body of this.around.solids.near(x - reach, z - reach, x + reach, z + reach, "wholes")) this.load(body);
  }

  /** Loads an object, if it is solid. */
  handleOf(id: string): BodyHandle | undefined {
    const body = this.solidBody(id);
    if (body) this.load(body);
    return this.loaded.get(id)?.handle;
  }

  /** Drops all but some of the tiles that nothing holds. */
  trim(kept: number): void {
    for (const tile of this.idle) {
      if (this.idle.size <= kept) return;
      this.idle.delete(tile);
      this.tiles.delete(keyOf(tile.column, tile.row));
      for (const handle of tile.handles) this.stage.remove(handle);
      for (const body of this.bodiesIn(tile)) if (!this.isWanted(body)) this.unload(body.object.instanceId);
    }
  }

  /** Takes all of its bodies out of the backend. */
  clear(): void {
    for (const tile of this.tiles.values()) for (const handle of tile.handles) this.stage.remove(handle);
    for (const id of this.loaded.keys()) this.unload(id);
    this.tiles.clear();
    this.idle.clear();
  }

  /** Stops following the world. */
  close(): void {
    const { followers } = this.objects;
    if (followers.includes(this)) followers.splice(followers.indexOf(this), 1);
    this.around.world.watchers?.delete(this.watcher);
  }

  /** Leaves alone each box that is as it was, so an edit that was undone changes nothing. */
  private reload(minX: number, minZ: number, maxX: number, maxZ: number): void {
    const isInside = ({ x, z }: Body): boolean => x >= minX && x < maxX && z >= minZ && z < maxZ;
    const bodies = this.around.solids.near(minX, minZ, maxX, maxZ, "world").filter(isInside);
    const ids = new Set(bodies.map(({ object }) => object.instanceId));
    for (const [id, { body }] of this.loaded) {
      if (isInside(body) && !ids.has(id) && !this.objects.has(id)) this.unload(id);
    }
    for (const body of bodies) if (this.isOverTiles(body)) this.load(body);
  }

  private open(column: number, row: number): Tile {
    const { ground, walls, top } = groundTile(this.around.world, column, row);
    const descs = [...(ground ? [ground] : []), ...(this.options.walls ? walls : [])];
    const tile = { column, row, top, holders: 0, handles: descs.map((desc) => this.stage.add(GROUND, desc)) };
    this.tiles.set(keyOf(column, row), tile);
    for (const body of this.bodiesIn(tile)) this.load(body);
    return tile;
  }

  private bodiesIn({ column, row }: Tile): Body[] {
    return this.around.solids.near(column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE, "wholes");
  }

  private solidBody(id: string): Body | undefined {
    const object = this.objects.get(id);
    const body = object && this.around.solids.bodyOf(object);
    return body?.solid ? body : undefined;
  }

  private isWanted(body: Body): boolean {
    const [minColumn, , maxColumn] = tilesAround(body.x, body.z, body.halfWidth + body.halfDepth);
    return this.options.allObjects || (maxColumn - minColumn) * TILE > 2 * MAX_GROUND_REACH || this.isOverTiles(body);
  }

  private isOverTiles({ x, z, halfWidth, halfDepth }: Body): boolean {
    const [minColumn, minRow, maxColumn, maxRow] = tilesAround(x, z, halfWidth + halfDepth);
    for (let row = minRow; row <= maxRow; row++) {
      for (let column = minColumn; column <= maxColumn; column++) if (this.tiles.has(keyOf(column, row))) return true;
    }
    return false;
  }

  private load(body: Body): void {
    const id = body.object.instanceId;
    if (!body.solid || this.loaded.has(id)) return;
    this.loaded.set(id, { body, handle: this.stage.add({ kind: "object", id }, descOf(body)) });
  }

  private unload(id: string): void {
    const handle = this.loaded.get(id)?.handle;
    this.loaded.delete(id);
    if (handle !== undefined) this.stage.remove(handle);
  }
}

function isSameCollider({ object: a, collider }: Body, { object: b, collider: other }: Body): boolean {
  return collider === other && a.rotationY === b.rotationY && a.position.every((at, i) => at === b.position[i]);
}

function descOf({ object, collider: { shape, offset } }: Body): BodyDesc {
  const rotation = quatAbout([0, 1, 0], object.rotationY);
  const desc = { kind: "static", position: add(object.position, rotate(rotation, offset)), rotation } as const;
  if (shape.kind !== "box") return { ...desc, shape };
  // An object may be as flat as a rug, which a body may not.
  const [x, y, z] = shape.halfExtents.map((half) => Math.max(half, MIN_QUANTITY));
  return { ...desc, shape: { kind: "box", halfExtents: [x, y, z] } };
}
