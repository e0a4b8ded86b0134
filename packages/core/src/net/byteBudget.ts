// Keeps one client's frames within a rate by skipping the moves of far cells. Nothing else is ever held back, so a
// skipped cell has the right entities, stats and objects, at poses that are a little old.
//
// The rate fills two accounts. `credit` pays for all that must be sent, and then for cells' moves from the nearest
// outward. `reserve` pays for catching skipped cells up, longest wait first, and has an income of its own so that none
// of them starves.

import type { ByteWriter } from "../codec/byteWriter.js";
import type { CellBlocks } from "./cellBlocks.js";
import { cellKey } from "./cellKey.js";
import type { CellPoses } from "./cellPoses.js";
import type { CellSets } from "./cellSets.js";
import { NO_CELL, STRIP_BITS } from "./cellStrips.js";
import type { FrameBuffer } from "./frameBuffer.js";
import { VIEW_SPAN } from "./interest.js";

/** An account holds at most this many seconds of the rate, or one frame's if that is more. */
const BURST_SECONDS = 0.25;
const RESERVED_SHARE = 0.25;
/** The four cells that meet at the corner nearest to the viewer are never skipped. */
const NEAR_CELLS = 4;
const OUTWARD = /* @__PURE__ */ [0, 1, 2, 3].map(outwardFrom);

/** One client's byte budget. */
export class ByteBudget {
  /** By cell key, the first frame that was skipped. The longest wait comes first. */
  private readonly skipped = new Map<number, number>();
  private credit = 0;
  private reserve = 0;
  private limit = 0;

  constructor(
    private readonly bytesPerSecond: number,
    private readonly moves: CellBlocks,
    private readonly poses: CellPoses,
    private readonly views: CellSets,
    private readonly client: number,
  ) {}

  /** The earliest frame whose moves the client lacks, or Infinity. */
  get lacksSince(): number {
    return this.skipped.values().next().value ?? Infinity;
  }

  earn(seconds: number): void {
    const income = this.bytesPerSecond * seconds;
    const reserved = this.skipped.size > 0 ? income * RESERVED_SHARE : 0;
    const credit = this.credit + income - reserved;
    this.limit = Math.max(income, this.bytesPerSecond * BURST_SECONDS);
    this.credit = Math.min(credit, this.limit);
    this.reserve = Math.min(this.reserve + reserved + credit - this.credit, this.limit);
  }

  /** Pays for a finished frame. Debt is bounded, so that a baseline is soon forgiven. */
  pay(bytes: number): void {
    this.credit = Math.max(this.credit - bytes, -this.limit);
  }

  /** Call for a cell that has left the view. */
  forget(key: number): void {
    this.skipped.delete(key);
  }

  /**
   * Adds the moves that it can afford, or with `all` every one, of the cells that its client goes on seeing. `origin` is
   * the key of the cell that the client is in, and `corner` that cell's nearest.
   */
  addMoves(frame: FrameBuffer, arena: ByteWriter, origin: number, corner: number, all: boolean): void {
    const { skipped, views, client } = this;
    const { filled, bounds } = this.moves;
    const caughtUp = new Set<number>();
    for (const key of skipped.keys()) {
      if (!all && this.reserve <= 0) break;
      const bytes = this.catchUp(key, frame, arena);
      caughtUp.add(key);
      // `pay` takes the whole frame from `credit`, so this part is put there first.
      this.credit += bytes;
      this.reserve = all ? 0 : this.reserve - bytes;
    }

    const outward = OUTWARD[corner];
    let canAfford = true;
    for (let rank = 0; rank < outward.length; rank++) {
      const key = origin + outward[rank];
      const isOwed = all || rank < NEAR_CELLS;
      if (isOwed && skipped.has(key)) {
        this.catchUp(key, frame, arena);
        continue;
      }
      const cell = views.idOf(client, key);
      if (cell === NO_CELL || (filled[cell >> STRIP_BITS] & (1 << cell)) === 0) continue;
      if (skipped.has(key) || caughtUp.has(key)) continue;
      canAfford &&= frame.size + bounds[2 * cell + 1] - bounds[2 * cell] <= this.credit;
      if (isOwed || canAfford) frame.add(bounds[2 * cell], bounds[2 * cell + 1]);
      else skipped.set(key, this.poses.frame);
    }
  }

  /** Adds a skipped cell's poses, and gives their size. */
  private catchUp(key: number, frame: FrameBuffer, arena: ByteWriter): number {
    const { start, end } = this.poses.blockOf(this.views.idOf(this.client, key), arena);
    frame.add(start, end);
    this.skipped.delete(key);
    return end - start;
  }
}

/** The cells of a view as offsets from its middle one, by their distance from a point near one corner of that. */
function outwardFrom(corner: number): number[] {
  const reach = VIEW_SPAN >> 1;
  const [x, z] = [corner & 1, corner >> 1].map((side) => (side ? 0.3 : -0.3));
  const cells = Array.from({ length: VIEW_SPAN * VIEW_SPAN }, (_, at) => [
    (at % VIEW_SPAN) - reach,
    Math.floor(at / VIEW_SPAN) - reach,
  ]);
  const spanOf = ([column, row]: number[]): number => (column - x) * (column - x) + (row - z) * (row - z);
  return cells.sort((a, b) => spanOf(a) - spanOf(b)).map(([column, row]) => cellKey(column, row));
}
