import { TILE } from "./groundTile.js";
import type { LiveBody } from "./liveBody.js";
import { MAX_GROUND_REACH, type Scenery, tilesAround } from "./scenery.js";

/** Ground is loaded this many metres beyond where a body can get to by itself, in case it is hit. */
const GROUND_MARGIN = 2;

/** Keeps tiles of scenery loaded around stepped bodies. */
export class GroundCover {
  /** The length of a substep. */
  seconds = 0;

  constructor(private readonly scenery: Scenery) {}

  private reachOf({ motion, body }: LiveBody): number {
    const stride = Math.max(Math.abs(motion[7]), Math.abs(motion[9])) * this.seconds;
    return Math.min(body.reach + stride + GROUND_MARGIN, MAX_GROUND_REACH);
  }

  isCovered(live: LiveBody): boolean {
    const { motion, tiles } = live;
    const reach = this.reachOf(live);
    if (!tiles || motion[0] - reach < tiles[0] * TILE || motion[2] - reach < tiles[1] * TILE) return false;
    return motion[0] + reach < (tiles[2] + 1) * TILE && motion[2] + reach < (tiles[3] + 1) * TILE;
  }

  cover(live: LiveBody): void {
    if (this.isCovered(live)) return;
    const before = live.tiles;
    live.tiles = tilesAround(live.motion[0], live.motion[2], this.reachOf(live));
    live.groundTop = this.scenery.cover(live.tiles, 1);
    if (before) this.scenery.cover(before, -1);
  }
}
