import { type InputFrame, NEUTRAL_INPUT } from "../../input/inputFrame.js";

const MIN_INTERVAL_SECONDS = 1 / 30;
const REPEAT_SECONDS = 0.25;

/** Paces input: a press or release goes at once, other changes 30 times a second, and the rest as repeats. */
export class InputSender {
  private sentControls: string;
  private sentFrame: string;
  private hasSent = false;
  private secondsSinceSent = Infinity;

  constructor(
    private readonly current: () => InputFrame,
    private readonly send: (frame: InputFrame) => void,
  ) {
    this.sentControls = controlsOf(current());
    this.sentFrame = JSON.stringify(current());
  }

  /** Sends the current frame if it is due. Call it when the input changes, and as time passes. */
  advance(seconds: number): void {
    this.secondsSinceSent += seconds;
    const frame = this.current();
    const controls = controlsOf(frame);
    const whole = JSON.stringify(frame);
    const wait = controls !== this.sentControls ? 0 : whole !== this.sentFrame ? MIN_INTERVAL_SECONDS : REPEAT_SECONDS;
    if (this.secondsSinceSent < wait || (whole === this.sentFrame && !this.hasSent)) return;
    this.sentControls = controls;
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

/** The actions that are down and the axes that are off centre. A release cannot wait: a hidden tab never advances. */
export function controlsOf({ held, axes = {} }: InputFrame): string {
  return JSON.stringify([held, Object.keys(axes).filter((name) => axes[name] !== 0)]);
}

/** Whether any action is down, or any axis off centre. */
export function isHolding(frame: InputFrame): boolean {
  return controlsOf(frame) !== controlsOf(NEUTRAL_INPUT);
}
