import type { ByteWriter } from "../codec/byteWriter.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import { avatarOf } from "./captureView.js";
import type { CellEncoder } from "./cellEncoder.js";
import { ExactAvatar } from "./exactAvatar.js";
import { type FrameBuffer, splitFrame } from "./frameBuffer.js";
import { View } from "./interest.js";
import { CLEAR, channelOf, LAST_RECORD, PART_BYTES } from "./wireFormat.js";

/** Where a client's frames go. */
export interface FrameSink {
  /** The bytes are never written again, so they may be kept. */
  send(frame: Uint8Array): void;
  /** The bytes that were sent but have not left yet. */
  backlog(): number;
}

/** Beyond the size of its last baseline, a client may have this many bytes waiting before it counts as behind. */
export const MAX_BACKLOG_BYTES = 1024 * 1024;

/** What the host keeps of one client: the cells that it sees, and little else. */
export class Watcher {
  readonly avatarId: string | undefined;
  readonly avatar = new ExactAvatar();
  /** False before its first baseline, and while it is behind and being skipped. */
  isCurrent = false;
  namesKnown = 0;
  holdsHiddenAvatar = false;
  /** Its avatar's slot in the last frame, which saves a lookup while that still holds. */
  avatarSlot = 0;
  outgoing: Uint8Array | undefined;

  private view = new View();
  private spareView = new View();
  private baselineBytes = 0;
  private backlog = 0;

  constructor(
    readonly viewer: SnapshotViewer,
    private readonly sink: FrameSink,
    private readonly cells: CellEncoder,
  ) {
    this.avatarId = avatarOf(viewer);
  }

  /** The view to fill in before `changeView`. */
  get nextView(): View {
    return this.spareView;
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
    const { runs, rows } = this.view;
    for (let at = 0; at < 2 * rows; at += 2)
      for (let key = runs[at]; key <= runs[at + 1]; key++) this.cells.unwatch(key);
    this.view.rows = this.namesKnown = 0;
    this.isCurrent = this.holdsHiddenAvatar = false;
    this.avatar.forget();
  }

  /** Moves to `nextView`, adding the changes of the cells that stay, then a clear or a snapshot for each that does not. */
  changeView(frame: FrameBuffer, arena: ByteWriter): void {
    const { view: from, spareView: to } = this;
    const { blocks } = this.cells;
    const shift = to.top - from.top;
    let same = shift === 0 && from.rows === to.rows;
    for (let row = Math.max(0, -shift), block = 0; row < to.rows && row + shift < from.rows; row++) {
      const at = 2 * (row + shift);
      same &&= from.runs[at] === to.runs[2 * row] && from.runs[at + 1] === to.runs[2 * row + 1];
      const last = Math.min(from.runs[at + 1], to.runs[2 * row + 1]);
      const first = blocks.search(Math.max(from.runs[at], to.runs[2 * row]), block);
      for (block = first; block < blocks.count && blocks.keys[block] <= last; ) block++;
      frame.add(blocks.starts[first], blocks.starts[block]);
    }
    if (same) return;

    // Clears come first, because a cell that enters may take the channel of one that leaves.
    const clears = arena.length;
    for (let at = 0; at < 2 * from.rows; at += 2) {
      for (let key = from.runs[at]; key <= from.runs[at + 1]; key++) {
        if (to.has(key) || !this.cells.unwatch(key)) continue;
        arena.u8(channelOf(key));
        arena.u8(CLEAR | LAST_RECORD);
      }
    }
    frame.add(clears, arena.length);
    for (let at = 0; at < 2 * to.rows; at += 2) {
      for (let key = to.runs[at]; key <= to.runs[at + 1]; key++) {
        if (from.has(key)) continue;
        const { snapshotStart, snapshotEnd } = this.cells.watch(key, arena);
        frame.add(snapshotStart, snapshotEnd);
      }
    }
    this.view = to;
    this.spareView = from;
  }

  /** Sends `outgoing`, if there is one. */
  flush(): void {
    const frame = this.outgoing;
    if (frame === undefined) return;
    this.outgoing = undefined;
    if (!this.isCurrent) this.baselineBytes = frame.length;
    this.isCurrent = true;
    if (frame.length > PART_BYTES) for (const part of splitFrame(frame)) this.sink.send(part);
    // A frame that will wait gets its own memory, or a slow client would keep a whole slab alive for each.
    else this.sink.send(this.backlog > 0 ? frame.slice() : frame);
  }
}
