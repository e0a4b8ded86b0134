import { checkNumber } from "../base/checkOptions.js";
import { MAX_COORDINATE } from "../state/checkPosition.js";

/** What game code has asked of a body since its last step. */
export interface MotionIntentBatch {
  readonly impulses: readonly number[];
  readonly horizontalImpulses: readonly (readonly [x: number, z: number])[];
  readonly verticalVelocity: number | null;
  readonly y: number | null;
}

/** Moves a player's body at its next step, through walls and ceilings no more than walking does. Speeds are in m/s. */
export interface MotionIntents {
  /** Adds to its upward speed. */
  impulse(velocityY: number): void;
  /** Adds a shove along the ground, which fades by a factor of e in a sixth of a second. */
  pushHorizontal(velocityX: number, velocityZ: number): void;
  /** Replaces its upward speed, whatever impulses there are. */
  setVerticalVelocity(velocityY: number): void;
  /** Puts it at a height, wherever the step would have left it. */
  setY(y: number): void;
  /** Removes and gives what has been asked for, or null. The step calls it. */
  takePending(): MotionIntentBatch | null;
}

/** No intent is faster, in m/s. */
const MAX_SPEED = 10_000;
/** A batch that nobody takes folds its impulses together beyond this many. */
const MAX_IMPULSES = 32;
const NOTHING: MotionIntentBatch = { impulses: [], horizontalImpulses: [], verticalVelocity: null, y: null };

/** Motion intents over a batch that is kept elsewhere. */
export function motionIntentsOf(
  read: () => MotionIntentBatch | null,
  write: (batch: MotionIntentBatch | null) => void,
): MotionIntents {
  const speed = (name: string, value: number): number => checkNumber(`motion.${name}`, value, -MAX_SPEED, MAX_SPEED);
  function amend(change: (batch: MotionIntentBatch) => Partial<MotionIntentBatch>): void {
    let batch = read() ?? NOTHING;
    if (batch.impulses.length + batch.horizontalImpulses.length >= MAX_IMPULSES) {
      const impulses = [applyMotionImpulses(0, { ...batch, verticalVelocity: null })];
      batch = { ...batch, impulses, horizontalImpulses: [applyHorizontalImpulses(0, 0, batch)] };
    }
    write({ ...batch, ...change(batch) });
  }
  return {
    impulse: (y) => amend(({ impulses }) => ({ impulses: [...impulses, speed("impulse", y)] })),
    pushHorizontal(x, z) {
      const push = [speed("pushHorizontal", x), speed("pushHorizontal", z)] as const;
      amend(({ horizontalImpulses }) => ({ horizontalImpulses: [...horizontalImpulses, push] }));
    },
    setVerticalVelocity: (y) => amend(() => ({ verticalVelocity: speed("setVerticalVelocity", y) })),
    setY: (y) => amend(() => ({ y: checkNumber("motion.setY", y, -MAX_COORDINATE, MAX_COORDINATE) })),
    takePending() {
      const batch = read();
      if (batch) write(null);
      return batch;
    },
  };
}

/** Motion intents of their own, apart from any world. A player's are `ctx.player.motion`. */
export function createMotionIntents(): MotionIntents {
  let pending: MotionIntentBatch | null = null;
  return motionIntentsOf(
    () => pending,
    (batch) => {
      pending = batch;
    },
  );
}

/** An upward speed after a batch. */
export function applyMotionImpulses(currentVelocity: number, batch: MotionIntentBatch | null): number {
  return batch?.verticalVelocity ?? (batch?.impulses ?? []).reduce((sum, impulse) => sum + impulse, currentVelocity);
}

/** A speed along X and Z after a batch's shoves. */
export function applyHorizontalImpulses(
  velocityX: number,
  velocityZ: number,
  batch: MotionIntentBatch | null,
): readonly [number, number] {
  let sum: readonly [number, number] = [velocityX, velocityZ];
  for (const [x, z] of batch?.horizontalImpulses ?? []) sum = [sum[0] + x, sum[1] + z];
  return sum;
}
