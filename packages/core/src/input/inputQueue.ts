import type { InputFrame } from "./inputFrame.js";

const MAX_QUEUED = 1024;

/** One player's frames that have not taken effect yet, in the order of their ticks. */
export class InputQueue {
  private readonly queued: { dueTick: number; frame: InputFrame }[] = [];

  /** Queues a frame for its tick, or for `nextTick` if that is later. A full queue drops its furthest frame first. */
  push(frame: InputFrame, nextTick: number): void {
    const dueTick = Math.max(frame.tick ?? nextTick, nextTick);
    if (this.queued.length >= MAX_QUEUED) this.queued.pop();
    let at = this.queued.length;
    while (at > 0 && this.queued[at - 1].dueTick > dueTick) at--;
    this.queued.splice(at, 0, { dueTick, frame });
  }

  /** The frames that are due by a tick, oldest first. */
  peek(tick: number): InputFrame[] {
    return this.queued.slice(0, this.countDue(tick)).map(({ frame }) => frame);
  }

  /** Removes and gives those frames. */
  take(tick: number): InputFrame[] {
    return this.queued.splice(0, this.countDue(tick)).map(({ frame }) => frame);
  }

  /** Drops the frames that are due after a tick. */
  dropAfter(tick: number): void {
    this.queued.length = this.countDue(tick);
  }

  get isEmpty(): boolean {
    return this.queued.length === 0;
  }

  private countDue(tick: number): number {
    const waiting = this.queued.findIndex(({ dueTick }) => dueTick > tick);
    return waiting < 0 ? this.queued.length : waiting;
  }
}
