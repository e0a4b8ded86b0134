import { checkChoice, checkFlag, checkString } from "../../base/checkOptions.js";
import type { Writable } from "../../base/writable.js";
import { lerp, smoothstep } from "../../math/scalar.js";
import { fillOptions } from "../fillOptions.js";
import { colorNumber, type EffectColor } from "./effectColor.js";

/** A colour over the view. A flash starts at its strongest, a vignette keeps to the edges, and a fade covers it all. */
export interface ScreenEffectInput {
  readonly kind: "flash" | "vignette" | "tint" | "fade";
  /** One with the label of a live effect takes its place. Defaults to the kind. */
  readonly label?: string;
  /** Defaults to white, red, blue and black, by kind. */
  readonly color?: EffectColor;
  /** At its strongest. Defaults to 0.6, 0.7, 0.3 and 1. */
  readonly opacity?: number;
  /** From start to end, or for one that holds, of each ease. Defaults to 250, 600, 800 and 1,000. */
  readonly durationMs?: number;
  /** Whether it stays at its strongest until it is cleared. */
  readonly hold?: boolean;
}

/** An effect as it is to be drawn now. These objects are reused, so read them and let them go. */
export interface ScreenEffect {
  readonly label: string;
  /** `0xRRGGBB`. */
  readonly color: number;
  readonly region: "full" | "edges";
  readonly opacity: number;
  readonly kind: ScreenEffectInput["kind"];
}

/** The live screen effects of one view. It holds eight, and a ninth takes the place of the oldest that does not hold. */
export interface ScreenEffectsController {
  add(effect: ScreenEffectInput): void;
  /** Eases out the effect with a label, or with null all of them. */
  clear(label: string | null): void;
  advance(seconds: number): void;
  /** The live effects, oldest first. The array is reused. */
  composite(): readonly ScreenEffect[];
}

type Live = Writable<ScreenEffect> & {
  /** It eases from one opacity to the peak in `rise` seconds, and unless it holds, to nothing in `fall` more. */
  from: number;
  peak: number;
  rise: number;
  fall: number;
  hold: boolean;
  time: number;
};

const MAX_EFFECTS = 8;
/** `attack` is the share of the duration that it takes to come on. */
const KINDS = {
  flash: { color: 0xffffff, opacity: 0.6, durationMs: 250, attack: 0 },
  vignette: { color: 0xc4141c, opacity: 0.7, durationMs: 600, attack: 0.12 },
  tint: { color: 0x2a6fdb, opacity: 0.3, durationMs: 800, attack: 0.25 },
  fade: { color: 0x000000, opacity: 1, durationMs: 1000, attack: 0.5 },
};

/** Makes an empty set of screen effects. */
export function createScreenEffects(): ScreenEffectsController {
  const live: Live[] = [];
  const spare: Live[] = [];
  return {
    add(input) {
      const kind = checkChoice("screenEffect.kind", input?.kind, Object.keys(KINDS) as ScreenEffectInput["kind"][]);
      const { attack, ...look } = KINDS[kind];
      const defaults = { kind, label: kind, hold: false, ...look };
      const given = fillOptions<Required<ScreenEffectInput>>("screenEffect", input, defaults, {
        opacity: [0, 1],
        durationMs: [0],
      });
      const label = checkString("screenEffect.label", given.label);
      const color = colorNumber("screenEffect.color", given.color);
      const hold = checkFlag("screenEffect.hold", given.hold);
      const seconds = given.durationMs / 1000;
      const rise = hold ? seconds : seconds * attack;
      let effect = live.find((other) => other.label === label);
      const from = effect?.opacity ?? 0;
      if (!effect) {
        const oldest = Math.max(
          live.findIndex((other) => !other.hold),
          0,
        );
        if (live.length === MAX_EFFECTS) spare.push(...live.splice(oldest, 1));
        effect = spare.pop() ?? ({} as Live);
        live.push(effect);
      }
      const region = kind === "vignette" ? "edges" : "full";
      const fall = hold ? seconds : seconds - rise;
      Object.assign(effect, { kind, label, color, region, hold, from, rise, fall, peak: given.opacity, time: 0 });
      effect.opacity = rise > 0 ? from : effect.peak;
    },
    clear(label) {
      if (label !== null) checkString("clearScreenEffect's label", label);
      for (const effect of live) {
        if (label === null || effect.label === label)
          Object.assign(effect, { hold: false, peak: effect.opacity, rise: 0, time: 0 });
      }
    },
    advance(seconds) {
      let kept = 0;
      for (const effect of live) {
        effect.time += seconds;
        const { from, peak, rise, fall, hold, time } = effect;
        if (!hold && time >= rise + fall) {
          spare.push(effect);
          continue;
        }
        if (time < rise) effect.opacity = lerp(from, peak, smoothstep(0, rise, time));
        else effect.opacity = hold ? peak : peak * (1 - smoothstep(0, fall, time - rise));
        live[kept++] = effect;
      }
      live.length = kept;
    },
    composite: () => live,
  };
}
