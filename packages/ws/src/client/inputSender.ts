import type { InputFrame } from "@jgengine/core";

const MIN_INTERVAL_SECONDS = 1 / 30;
const REPEAT_SECONDS = 0.25;

/** Paces a player's input: a press or release goes at once, other changes 30 times a second, and the rest as repeats. */
export class InputSender {
  private sentHeld = "[]";
  private sentFrame: string;
  private hasSent = false;
  private secondsSinceSent = Infinity;

  constructor(
    private readonly current: () => InputFrame,
    private readonly send: (frame: InputFrame) => void,
  ) {
    this.sentFrame = JSON.stringify(current());
  }

  /** Sends the current frame if it is due. Call it when the input changes, and as time passes. */
  advance(seconds: number): void {
    this.secondsSinceSent += seconds;
    const frame = this.current();
    const held = JSON.stringify(frame.held);
    const whole = JSON.stringify(frame);
    const wait = held !== this.sentHeld ? 0 : whole !== this.sentFrame ? MIN_INTERVAL_SECONDS : REPEAT_SECONDS;
    if (this.secondsSinceSent < wait || (whole === this.sentFrame && !this.hasSent)) return;
    this.sentHeld = held;
    this.sentFrame = whole;
    this.hasSent = true;
    this.secondsSinceSent = 0;
    this.send(frame);
  }

  /** Sends the current frame now, to a host that has let go of it. */
  repeat(): void {
    this.advance(Infinity);
  }
}
