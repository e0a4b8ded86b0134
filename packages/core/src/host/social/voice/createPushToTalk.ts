import { checkChoice, checkOptions } from "../../../base/checkOptions.js";

/** `hold` sends while the key is down, `toggle` from one press to the next, and `openMic` always. */
export type PushToTalkMode = "hold" | "toggle" | "openMic";

/** Decides when a microphone is heard. Bind `press` and `release` to any key or button. */
export interface PushToTalk {
  /** A key's repeats count as one press. */
  press(): void;
  release(): void;
  /** Starts the new mode as if the key had not been pressed. */
  setMode(mode: PushToTalkMode): void;
  /** While muted, nothing is sent in any mode. */
  setMuted(muted: boolean): void;
  mode(): PushToTalkMode;
  muted(): boolean;
  transmitting(): boolean;
  /** Hears of each change of `transmitting`. Gives a way to stop. */
  subscribe(listener: (transmitting: boolean) => void): () => void;
}

const MODES: readonly PushToTalkMode[] = ["hold", "toggle", "openMic"];

/**
 * Makes a push-to-talk switch, in the mode `hold` by default.
 * @capability Talk only while a key is held
 */
export function createPushToTalk(
  config: { mode?: PushToTalkMode; onChange?: (transmitting: boolean) => void } = {},
): PushToTalk {
  checkOptions("createPushToTalk", config, ["mode", "onChange"]);
  const state = { mode: checkChoice("mode", config.mode ?? "hold", MODES), down: false, latched: false, muted: false };
  const listeners = new Set<(transmitting: boolean) => void>();
  const { onChange } = config;
  const transmitting = (): boolean =>
    !state.muted && { hold: state.down, toggle: state.latched, openMic: true }[state.mode];

  function change(patch: Partial<typeof state>): void {
    const before = transmitting();
    Object.assign(state, patch);
    if (transmitting() === before) return;
    for (const listener of [...listeners]) listener(transmitting());
    // Last, so that a game's callback which throws cannot leave a microphone open.
    onChange?.(transmitting());
  }

  return {
    press: () => change({ down: true, latched: state.down ? state.latched : !state.latched }),
    release: () => change({ down: false }),
    setMode: (mode) => change({ mode: checkChoice("mode", mode, MODES), down: false, latched: false }),
    setMuted: (muted) => change({ muted: checkChoice("muted", muted, [true, false]) }),
    mode: () => state.mode,
    muted: () => state.muted,
    transmitting,
    subscribe(listener) {
      const own = (value: boolean): void => listener(value);
      listeners.add(own);
      return () => void listeners.delete(own);
    },
  };
}
