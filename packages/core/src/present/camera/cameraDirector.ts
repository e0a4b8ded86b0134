import type { Vec3 } from "../../math/vec3.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { ScreenEffectInput } from "../effects/screenEffects.js";
import type { ChaseCameraTuning } from "./cameraTypes.js";
import type { Cinematic } from "./cinematic.js";

/** Whose camera a call is for. By default it is everyone's, or on a mirror its own player's. */
export interface CameraAudience {
  readonly to?: string | readonly string[];
}

/** How a camera changes what it shows. */
export interface CameraBlend extends CameraAudience {
  /** 0 cuts. Defaults to 0.6. */
  readonly blendSeconds?: number;
}

/** Where a shake comes from, and how it fades. */
export interface ShakeOptions extends CameraAudience {
  /** Trauma lost each second. Defaults to 1.4. */
  readonly decayPerSecond?: number;
  /** Its source. It weakens from there to nothing at `radius`, which defaults to 30 m. */
  readonly near?: Vec3;
  readonly radius?: number;
}

/** The payload of the event `camera`: one call of the director, with its options. */
export interface CameraCue extends CameraBlend, ShakeOptions {
  readonly call: Exclude<keyof CameraDirector, "recent">;
  readonly value?: unknown;
}

/** `ctx.camera`. Its calls are events: they change no state, are undone with a refused command, and are checked where they are drawn. */
export interface CameraDirector {
  /**
   * Has the rig follow an entity or a point. With null, or while that entity is absent, it follows the player's body.
   * @capability Point the camera at another entity
   */
  follow(target: string | Vec3 | null, options?: CameraBlend): void;
  /** Plays a path, or with null stops one. */
  setCinematic(cinematic: Cinematic | null, options?: CameraBlend): void;
  /** Ends `follow` and any cinematic, and blends back to the player. */
  release(options?: CameraBlend): void;
  /** Lays options over the chase rig's own, in place of any earlier ones. Null takes them off. */
  setChaseTuning(tuning: ChaseCameraTuning | null, options?: CameraAudience): void;
  /**
   * Adds trauma, from 0 to 1: 0.3 is a knock and 0.8 an explosion.
   * @capability Shake the camera
   */
  shake(trauma: number, options?: ShakeOptions): void;
  /**
   * Colours the view, under the HUD.
   * @capability Flash, tint, vignette or fade the screen
   */
  screenEffect(effect: ScreenEffectInput, options?: CameraAudience): void;
  /** Eases out the screen effect with a label, or with null all of them. */
  clearScreenEffect(label: string | null, options?: CameraAudience): void;
  /** The last 32 committed calls, oldest first: for tests, and for a view that opens after them. */
  recent(): readonly CameraCue[];
}

/** Makes `ctx.camera`. */
export function createCameraDirector(events: GameEvents): CameraDirector {
  let recent: readonly CameraCue[] = [];
  events.on<CameraCue>("camera", (cue) => {
    recent = [...recent.slice(-31), cue];
  });
  const cue =
    (call: CameraCue["call"]) =>
    (value: unknown, options: CameraBlend & ShakeOptions = {}): void =>
      events.emit(
        "camera",
        { ...options, call, value },
        { near: options.near, ...("to" in options && { to: options.to }) },
      );
  return {
    follow: cue("follow"),
    setCinematic: cue("setCinematic"),
    release: (options) => cue("release")(null, options),
    setChaseTuning: cue("setChaseTuning"),
    shake: cue("shake"),
    screenEffect: cue("screenEffect"),
    clearScreenEffect: cue("clearScreenEffect"),
    recent: () => recent,
  };
}
