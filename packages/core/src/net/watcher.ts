import type { ByteWriter } from "../codec/byteWriter.js";
import type { GameEvent } from "../sim/gameEvents.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { ByteBudget } from "./byteBudget.js";
import type { CellBlocks } from "./cellBlocks.js";
import { rowOf } from "./cellKey.js";
import { type FrameBuffer, splitFrame } from "./frameBuffer.js";
import { BLIND, type Interest, VIEW_SPAN } from "./interest.js";
import type { OpenCells } from "./openCells.js";
import { CLEAR, channelOf, LAST_RECORD, PART_BYTES } from "./wireFormat.js";

/** Where a client's frames go. */
export interface FrameSink {
  send(frame: Uint8Array): void;
  /** The bytes that were sent but have not left yet. */
  backlog(): number;
  /** Promises that a frame is not kept once `backlog` is zero, so that its memory can be used again. */
  readonly releasesFrames?: boolean;
}

/** Beyond the size of its last baseline, a client may have this many bytes waiting before it counts as behind. */
export const MAX_BACKLOG_BYTES = 1024 * 1024;

const NO_FRAME = -1;

/** What the host keeps of one client: the cells that it sees, and little else. */
export class Watcher {
  readonly userId: string;
  readonly isPlayer: boolean;
  /** The entity that it looked out from in the last frame. */
  avatarId: string | undefined;
  /** The number of the last event that it was sent or may not hear. */
  eventSeq = 0;
  /** False before its first baseline, and while it is behind and being skipped. */
  isCurrent = false;
  namesKnown = 0;
  holdsHiddenAvatar = false;
  /** Its avatar's slot in the last frame, which saves a lookup while that still holds. */
  avatarSlot = 0;
  /** The number of its frame in this broadcast. */
  outgoing = NO_FRAME;

  private origin = 0;
  private shape = BLIND;
  private baselineBytes = 0;
  private backlog = 0;

  constructor(
    readonly viewer: SnapshotViewer,
    private readonly sink: FrameSink,
    private readonly cells: OpenCells,
    private readonly blocks: CellBlocks,
    private readonly interest: Interest,
    /** Its row among the exact avatars and the sets of cells. */
    readonly index: number,
    readonly budget: ByteBudget | undefined,
  ) {
    this.userId = viewer.userId;
    this.isPlayer = viewer.role !== "spectator";
  }

  /** Gives whether it can take a frame now. One that cannot is reset, and starts again from a baseline once it drains. */
  keepsUp(): boolean {
    this.backlog = this.sink.backlog();
    if (this.backlog <= (this.isCurrent ? MAX_BACKLOG_BYTES + this.baselineBytes : MAX_BACKLOG_BYTES / 16)) return true;
    this.reset();
    return false;
  }

  /** Forgets all that the client was sent. */
  reset(): void {
    this.eachCell((key) => this.leave(key));
    this.shape = BLIND;
    this.namesKnown = 0;
    this.isCurrent = this.holdsHiddenAvatar = false;
  }

  /** Looks from a point, and adds to a frame what the client needs of the cells that it then sees. */
  look(x: number, z: number, frame: FrameBuffer, arena: ByteWriter, ignoresBudget: boolean): void {
    const { interest } = this;
    const origin = interest.keyAt(x, z);
    const shape = interest.shapeAt(x, z);
    const isNewView = origin !== this.origin || shape !== this.shape;
    if (this.shape !== BLIND) {
      if (isNewView) this.leaveCells(origin, shape, frame, arena);
      this.cells.views.addBlocks(this.index, this.blocks, frame);
      this.budget?.addMoves(frame, arena, origin, interest.cornerAt(x, z), ignoresBudget);
    }
    if (isNewView) this.enterCells(origin, shape, frame, arena);
  }

  /** Visits the cells that it sees. */
  eachCell(visit: (key: number) => void): void {
    this.eachCellOnlyIn(this.origin, this.shape, 0, BLIND, visit);
  }

  mayHear({ to, near }: GameEvent): boolean {
    if (to && !to.includes(this.userId)) return false;
    return !near || this.interest.sees(this.origin, this.shape, this.interest.keyAt(near[0], near[2]));
  }

  /** Gives whether the client may hold anything from the cell. */
  private leave(key: number): boolean {
    this.budget?.forget(key);
    return this.cells.unwatch(this.index, key);
  }

  /** Clears the cells that a new view lacks. That comes first, because a cell that enters may take one's channel. */
  private leaveCells(origin: number, shape: number, frame: FrameBuffer, arena: ByteWriter): void {
    const clears = arena.length;
    this.eachCellOnlyIn(this.origin, this.shape, origin, shape, (key) => {
      if (!this.leave(key)) return;
      arena.u8(channelOf(key));
      arena.u8(CLEAR | LAST_RECORD);
    });
    frame.add(clears, arena.length);
  }

  private enterCells(origin: number, shape: number, frame: FrameBuffer, arena: ByteWriter): void {
    this.eachCellOnlyIn(origin, shape, this.origin, this.shape, (key) =>
      this.cells.watch(this.index, key, arena, frame),
    );
    this.origin = origin;
    this.shape = shape;
  }

  /** Visits the cells of one view that another lacks. */
  private eachCellOnlyIn(
    origin: number,
    shape: number,
    otherOrigin: number,
    otherShape: number,
    visit: (key: number) => void,
  ): void {
    const { shapes } = this.interest;
    const shift = rowOf(origin) - rowOf(otherOrigin);
    for (let row = 0; row < VIEW_SPAN; row++) {
      const other = row + shift >= 0 && row + shift < VIEW_SPAN ? otherShape + 2 * (row + shift) : BLIND;
      const first = origin + shapes[shape + 2 * row];
      const end = origin + shapes[shape + 2 * row + 1];
      const sharedFirst = Math.min(end, otherOrigin + shapes[other]);
      for (let key = first; key < sharedFirst; key++) visit(key);
      for (let key = Math.max(first, otherOrigin + shapes[other + 1]); key < end; key++) visit(key);
    }
  }

  /** Sends `outgoing`, if there is one. */
  flush(frames: FrameBuffer, arena: ByteWriter): void {
    const { outgoing, sink } = this;
    if (outgoing === NO_FRAME) return;
    this.outgoing = NO_FRAME;
    const frame = frames.copy(outgoing, arena);
    if (!this.isCurrent) this.baselineBytes = frame.length;
    this.isCurrent = true;
    if (frame.length <= PART_BYTES && this.backlog === 0) {
      sink.send(frame);
      if (!sink.releasesFrames || sink.backlog() > 0) frames.keep(frame);
    } else {
      // A frame that will wait gets its own memory, or a slow client would keep a whole slab alive for each.
      for (const message of frame.length > PART_BYTES ? splitFrame(frame) : [frame.slice()]) sink.send(message);
    }
  }
}
