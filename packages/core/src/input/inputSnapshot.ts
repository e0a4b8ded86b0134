import { getOwn } from "../codec/plainValue.js";
import { clamp } from "../math/scalar.js";
import { checkInputFrame, type InputFrame, NEUTRAL_INPUT, type PointerState } from "./inputFrame.js";

/** What moves one axis. An analog value or the pointer wins over actions, which count by how far they are down. */
export interface AxisBinding {
  readonly positive?: readonly string[];
  readonly negative?: readonly string[];
  /** A name in the frame's `axes`. */
  readonly analog?: string;
  readonly pointer?: "x" | "y";
}

/** The bounds of an axis, such as 0 to 1 for a pedal. */
export interface AxisRange {
  readonly min: number;
  readonly max: number;
}

/** One player's input of the moment. */
export interface InputSnapshot {
  /** Replaces the held actions. In a game, they take effect with the next step. */
  publish(held: readonly string[]): void;
  /** Replaces the pointer's position, like `publish`. */
  publishPointer(pointer: PointerState | null): void;
  isDown(action: string): boolean;
  held(): readonly string[];
  pointer(): PointerState | null;
  /** Samples named axes. A range defaults to -1 to 1. */
  axis<TAxes extends string>(
    bindings: Record<TAxes, AxisBinding>,
    ranges?: Partial<Record<TAxes, AxisRange>>,
  ): Record<TAxes, number>;
}

/** An input snapshot over a frame that is kept elsewhere. `amend` takes the fields that were published. */
export function inputSnapshotOf(read: () => InputFrame, amend: (fields: Partial<InputFrame>) => void): InputSnapshot {
  const isDown = (action: string): boolean => read().held.includes(action);
  const strongest = (actions: readonly string[]): number =>
    Math.max(0, ...actions.map((action) => getOwn(read().axes, action) ?? Number(isDown(action))));
  const sample = ({ positive = [], negative = [], analog, pointer }: AxisBinding): number =>
    (analog !== undefined && getOwn(read().axes, analog)) ||
    (pointer !== undefined && read().pointer?.[pointer]) ||
    strongest(positive) - strongest(negative);
  return {
    publish: (held) => amend({ held }),
    publishPointer: (pointer) => amend({ pointer }),
    isDown,
    held: () => read().held,
    pointer: () => read().pointer ?? null,
    axis<TAxes extends string>(bindings: Record<TAxes, AxisBinding>, ranges?: Partial<Record<TAxes, AxisRange>>) {
      const values = (Object.keys(bindings) as TAxes[]).map((name) => {
        const { min, max } = ranges?.[name] ?? { min: -1, max: 1 };
        return [name, clamp(sample(bindings[name]), min, max)];
      });
      return Object.fromEntries(values) as Record<TAxes, number>;
    },
  };
}

/** An input snapshot of its own, apart from any world. */
export function createInputSnapshot(): InputSnapshot {
  let frame = NEUTRAL_INPUT;
  return inputSnapshotOf(
    () => frame,
    (fields) => {
      frame = checkInputFrame({ ...frame, ...fields });
    },
  );
}
