import {
  type GamepadSnapshot,
  type PadFamily,
  padFamilyOf,
  type RumbleOptions,
  readGamepads,
} from "@jgengine/core/input";
import { PAD_BUTTON_CODES } from "@jgengine/core/internal";
import type { ResolvedControls } from "./controlsConfig.js";
import type { PlayerActions } from "./playerActions.js";
import type { Steering } from "./steering.js";

/** What is read of a browser's gamepad. */
interface Pad {
  readonly id: string;
  readonly index: number;
  readonly mapping: string;
  readonly axes: readonly number[];
  readonly buttons: readonly (number | GamepadButton)[];
  readonly vibrationActuator?: { playEffect(type: "dual-rumble", effect: GamepadEffectParameters): Promise<unknown> };
}

/** A pad is in use from when one of its parts passes this. A drifting stick does not. */
const IN_USE_AT = 0.4;

/** Polls the gamepads: their parts become codes, and the right stick looks. */
export class Gamepads {
  private synthetic: Pad | undefined;
  /** By index, how many parts of each pad were in use at the last poll. */
  private partsInUse = new Map<number, number>();
  private lastUsed: number | undefined;

  constructor(
    private readonly config: Exclude<ResolvedControls["gamepad"], false>,
    private readonly actions: PlayerActions,
    private readonly steering: Steering,
    private readonly onUse: (family: PadFamily) => void,
  ) {}

  /** With `?gamepad=1` in the address, plugs in a pad that scripts move through `window.jgGamepad`, until `signal` aborts. */
  listen(signal: AbortSignal): void {
    if (new URLSearchParams(location.search).get("gamepad") !== "1") return;
    const pad = {
      id: "Synthetic gamepad",
      index: -1,
      mapping: "standard",
      axes: [0, 0, 0, 0],
      buttons: PAD_BUTTON_CODES.map(() => 0),
      vibrationActuator: { playEffect: async (_: string, lastRumble: object) => Object.assign(pad, { lastRumble }) },
    } as Pad;
    this.synthetic = pad;
    Object.assign(window, { jgGamepad: pad });
    this.onUse("xbox");
    this.lastUsed = pad.index;
    signal.addEventListener("abort", () => {
      this.synthetic = undefined;
      Reflect.deleteProperty(window, "jgGamepad");
    });
  }

  poll(seconds: number): void {
    const pads = this.connected();
    // One more poll after the last pad has gone lets go of what it held.
    if (pads.length === 0 && this.partsInUse.size === 0) return;
    const snapshots = pads.map(snapshotOf);
    const before = this.partsInUse;
    this.partsInUse = new Map();
    for (const [i, { index, id }] of pads.entries()) {
      const parts = [...snapshots[i].axes, ...snapshots[i].buttons].filter((value) => Math.abs(value) > IN_USE_AT);
      this.partsInUse.set(index, parts.length);
      if (parts.length <= (before.get(index) ?? 0)) continue;
      this.lastUsed = index;
      this.onUse(padFamilyOf(id));
    }

    const values = readGamepads(snapshots, this.config.tuning);
    this.actions.tracker.move(values);
    const unbound = (code: string): number => (this.actions.bound.includes(code) ? 0 : values[code]);
    const right = unbound("PadRightStickRight") - unbound("PadRightStickLeft");
    const down = unbound("PadRightStickDown") - unbound("PadRightStickUp");
    const radians = this.config.lookSpeed * seconds;
    if (right !== 0 || down !== 0) this.steering.turn(right * radians, down * radians);
  }

  /** Shakes the pad that was last used, if it and the browser can. */
  rumble({ strong, weak, durationMs }: RumbleOptions): void {
    const pad = this.connected().find(({ index }) => index === this.lastUsed);
    const effect = { strongMagnitude: strong, weakMagnitude: weak, duration: durationMs };
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }

  private connected(): Pad[] {
    const pads: Pad[] = this.synthetic ? [this.synthetic] : [];
    try {
      for (const pad of navigator.getGamepads()) if (pad?.connected) pads.push(pad);
    } catch {
      // A frame that may not read gamepads, or an insecure page, has none.
    }
    return pads;
  }
}

function snapshotOf({ mapping, axes, buttons }: Pad): GamepadSnapshot {
  return {
    // Past the first two, the axes of a pad that the browser does not know may be triggers, which rest at -1.
    axes: axes.slice(0, mapping === "standard" ? 4 : 2),
    buttons: buttons.map((button) => (typeof button === "number" ? button : button.value || Number(button.pressed))),
  };
}
