import { type InputFrame, NEUTRAL_INPUT, type Sight, untimed } from "./inputFrame.js";

/** A player's input during one step. */
export interface InputInForce {
  readonly frame: InputFrame;
  /** What follows in the next step, when `frame` holds a tap that has already ended. */
  readonly next?: InputFrame;
  /** What was down when the host let go of it. If the next frame still holds these, they were not pressed again. */
  readonly lapsed?: readonly string[];
}

/** The input of a step, and the actions that went down in it, each with what its player saw at the time. */
export interface TakenInput {
  readonly inForce: InputInForce;
  readonly pressed: ReadonlyMap<string, Sight | undefined>;
}

const NONE: TakenInput["pressed"] = new Map();

/**
 * Works out a step's input from the last step's and the frames that are due. Of several frames the last counts, but an
 * action that any of them pressed is held for this step, so that no tap is lost. Hosts and predicting clients share it.
 */
export function takeFrames(before: InputInForce | undefined, due: readonly InputFrame[]): TakenInput {
  let latest = before?.next ?? before?.frame ?? NEUTRAL_INPUT;
  let down = before?.lapsed ?? latest.held;
  let pressed: Map<string, Sight | undefined> | undefined;
  for (const frame of due) {
    for (const action of frame.held === down ? [] : frame.held)
      if (!down.includes(action)) pressed = (pressed ?? new Map()).set(action, frame.seen);
    latest = untimed(frame);
    down = latest.held;
  }
  if (!pressed) return { inForce: { frame: latest }, pressed: NONE };
  const taps = [...pressed.keys()].filter((action) => !latest.held.includes(action));
  if (taps.length === 0) return { inForce: { frame: latest }, pressed };
  const frame = Object.freeze({ ...latest, held: Object.freeze([...latest.held, ...taps]) });
  return { inForce: { frame, next: latest }, pressed };
}
