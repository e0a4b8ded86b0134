import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import { createScreenEffects, type ScreenEffectInput } from "../effects/screenEffects.js";
import type { CameraCue } from "./cameraDirector.js";
import type { ChaseCameraTuning, ResolvedCamera } from "./cameraTypes.js";
import { type Cinematic, defineCinematic } from "./cinematic.js";
import { resolveChase } from "./resolveCamera.js";
import { Shake } from "./shake.js";

export const BLEND_SECONDS = 0.6;

const OPTIONS: Partial<Record<CameraCue["call"], readonly string[]>> = {
  follow: ["blendSeconds"],
  setCinematic: ["blendSeconds"],
  release: ["blendSeconds"],
  shake: ["decayPerSecond", "near", "radius"],
};

/** What the director has asked of one player's camera. A cue that is wrong throws, and changes nothing. */
export class Direction {
  target: string | Vec3 | null = null;
  playing: { readonly cinematic: Cinematic; readonly blendSeconds: number; time: number } | undefined;
  chase: ResolvedCamera["options"]["chase"];
  /** The length of a blend that is to begin. */
  blendSeconds: number | undefined;
  readonly shake = new Shake();
  readonly screen = createScreenEffects();

  constructor(private readonly config: ResolvedCamera) {
    this.chase = config.options.chase;
  }

  /** `focus` is where the player is looking on from. */
  take({ call, value, ...options }: CameraCue, focus: Vec3): void {
    const name = `camera.${call}`;
    checkOptions(name, options, ["to", ...(OPTIONS[call] ?? [])]);
    const blendSeconds = checkNumber(`${name}: blendSeconds`, options.blendSeconds ?? BLEND_SECONDS, 0);
    if (call === "follow")
      this.target = value === null || typeof value === "string" ? value : checkVec3(`${name}'s point`, value);
    else if (call === "setCinematic") {
      this.playing =
        value === null ? undefined : { cinematic: defineCinematic(value as Cinematic), blendSeconds, time: 0 };
    } else if (call === "release") [this.target, this.playing] = [null, undefined];
    else if (call === "setChaseTuning") this.tune(name, (value ?? {}) as ChaseCameraTuning);
    else if (call === "screenEffect") this.screen.add(value as ScreenEffectInput);
    else if (call === "clearScreenEffect") this.screen.clear(value as string | null);
    else {
      const { near, radius = 30, decayPerSecond = 1.4 } = options;
      checkNumber(`${name}: radius`, radius, 0.01);
      const share = near ? Math.max(1 - distanceBetween(near, focus) / radius, 0) : 1;
      const trauma = share * checkNumber(`${name}'s trauma`, value, 0, 1);
      this.shake.add(trauma, checkNumber(`${name}: decayPerSecond`, decayPerSecond, 0.01));
    }
    if (OPTIONS[call]?.includes("blendSeconds")) this.blendSeconds = blendSeconds;
  }

  private tune(name: string, tuning: ChaseCameraTuning): void {
    const { rig, rigByKind, options } = this.config;
    if (![rig, ...Object.values(rigByKind)].includes("chase")) throw new TypeError(`${name} needs a chase rig.`);
    const { collision: _fixed, ...tunable } = options.chase;
    checkOptions(name, tuning, Object.keys(tunable));
    this.chase = resolveChase(name, tuning, options.chase);
  }
}
