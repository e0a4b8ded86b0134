import { checkFlag } from "../base/checkOptions.js";

/** A kind that is drawn as a stand-in, and why. */
export interface FallbackSeam {
  readonly seam: "entity" | "object" | "overlay";
  readonly kind: string;
  /** It was given no model; its file failed; one of its textures failed; or game code threw while drawing it. */
  readonly cause: "noModel" | "loadError" | "textureError" | "renderError";
  readonly url?: string;
  readonly message?: string;
}

const MAX_SEAMS = 1000;
/** Undefined while the probe is off. */
let seams: Map<string, FallbackSeam> | undefined;

/**
 * Turns the probe on, or with false turns it off and empties it. It is off at first, and there is one for each page.
 * @capability Find what is drawn as a placeholder
 */
export function armFallbackSeams(armed = true): void {
  seams = checkFlag("The argument of armFallbackSeams", armed) ? (seams ?? new Map()) : undefined;
}

/** For renderers, which call it in each frame that has the stand-in, so that a probe that is armed late still finds it. */
export function reportFallbackSeam(fallback: FallbackSeam): void {
  if (!seams || seams.size >= MAX_SEAMS) return;
  seams.set(JSON.stringify([fallback.seam, fallback.kind, fallback.cause, fallback.url]), fallback);
}

/** Each stand-in that there has been since the probe was armed, once, up to 1,000. */
export function fallbackSeamsSnapshot(): FallbackSeam[] {
  return [...(seams?.values() ?? [])];
}
