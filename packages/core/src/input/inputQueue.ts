import type { InputFrame } from "./inputFrame.js";

interface Queued {
  readonly dueTick: number;
  readonly frame: InputFrame;
}

const MAX_QUEUED = 1024;

/** One player's frames that have not taken effect yet, in the order of their ticks. */
export class InputQueue {
  private readonly queued: Queued[] = [];

  /** Queues a frame for its tick, or for `nextTick` if that is later. A full queue drops its furthest frame first. */
  push(frame: InputFrame, nextTick: number): void {
    const dueTick = Math.max(frame.tick ?? nextTick, nextTick);
    if (this.queued.length >= MAX_QUEUED) this.queued.pop();
    let at = this.queued.length;
    for (; at > 0 && this.queued[at - 1].dueTick > dueTick; at--) this.queued[at] = this.queued[at - 1];
    this.queued[at] = { dueTick, frame };
  }

  /** The frames that are due by a tick, oldest first. */
  peek(tick: number): InputFrame[] {
    return this.queued.filter(({ dueTick }) => dueTick <= tick).map(({ frame }) => frame);
  }

  /** Removes and gives those frames. */
  take(tick: number): InputFrame[] {
    const frames: InputFrame[] = [];
    while (this.queued.length > 0 && this.queued[0].dueTick <= tick) frames.push((this.queued.shift() as Queued).frame);
    return frames;
  }

  /** Drops the frames that are due after a tick. */
  dropAfter(tick: number): void {
    while (this.queued.length > 0 && this.queued[this.queued.length - 1].dueTick > tick) this.queued.pop();
  }

  get isEmpty(): boolean {
    return this.queued.length === 0;
  }
}
