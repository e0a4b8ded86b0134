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
import type { FrameBuffer } from "./frameBuffer.js";
import { VIEW_SPAN } from "./interest.js";

/** An account holds at most this many seconds of the rate, or one frame's if that is more. */
const BURST_SECONDS = 0.25;
const RESERVED_SHARE = 0.25;
/** The viewer's cell and the eight around it are never skipped. */
const NEAR_CELLS = 9;
/** The cells of a view as offsets from its middle, nearest first. */
const OUTWARD = /* @__PURE__ */ outwardOffsets();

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

  /** Adds the moves that it can afford, or with `all` every one, of the cells around `origin` that are still in view. */
  addMoves(frame: FrameBuffer, arena: ByteWriter, origin: number, stays: (key: number) => boolean, all: boolean): void {
    const { skipped, moves } = this;
    const caughtUp = new Set<number>();
    const catchUp = (key: number): number => {
      const { start, end } = this.poses.blockOf(key, arena);
      frame.add(start, end);
      caughtUp.add(key);
      skipped.delete(key);
      return end - start;
    };
    for (const key of skipped.keys()) {
      if (!all && this.reserve <= 0) break;
      const bytes = catchUp(key);
      // `pay` takes the whole frame from `credit`, so this part is put there first.
      this.credit += bytes;
      this.reserve = all ? 0 : this.reserve - bytes;
    }

    let canAfford = true;
    for (let rank = 0; rank < OUTWARD.length; rank++) {
      const key = origin + OUTWARD[rank];
      const isOwed = all || rank < NEAR_CELLS;
      if (isOwed && skipped.has(key)) catchUp(key);
      const block = moves.search(key);
      if (moves.keys[block] !== key || skipped.has(key) || caughtUp.has(key) || !stays(key)) continue;
      canAfford &&= frame.size + moves.starts[block + 1] - moves.starts[block] <= this.credit;
      if (isOwed || canAfford) frame.add(moves.starts[block], moves.starts[block + 1]);
      else skipped.set(key, this.poses.frame);
    }
  }
}

function outwardOffsets(): number[] {
  const reach = VIEW_SPAN >> 1;
  const cells = Array.from({ length: VIEW_SPAN * VIEW_SPAN }, (_, at) => [
    (at % VIEW_SPAN) - reach,
    Math.floor(at / VIEW_SPAN) - reach,
  ]);
  const spanOf = ([column, row]: number[]): number => column * column + row * row;
  return cells.sort((a, b) => spanOf(a) - spanOf(b)).map(([column, row]) => cellKey(column, row));
}
