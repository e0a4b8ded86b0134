// What lies between two phases of a clip. A phase counts cycles from the start of a state, and never wraps.

import { addScaled, lerpPoint, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { AnimClipInfo, AnimClips, AnimEvent } from "./animTypes.js";
import type { Blend } from "./blendOf.js";

/** One step tells of no more cycles than this. */
const MAX_CYCLES = 1000;
/** A fainter clip of a blend has no events. */
const LEAST_HEARD = 0.2;

/** The share of its cycle at which a clip stands. */
export function shareOf(phase: number, loop: boolean): number {
  return loop ? phase - Math.floor(phase) : Math.min(phase, 1);
}

/** The events from one phase up to another. Of a blend, only the heaviest clip that has any tells of them. */
export function eventsBetween(
  all: readonly AnimEvent[],
  { parts, loop }: Blend,
  clips: AnimClips,
  from: number,
  to: number,
): AnimEvent[] {
  if (all.length === 0) return [];
  const heard = parts.filter(({ clip, weight }) => weight >= LEAST_HEARD && all.some((event) => event.clip === clip));
  const clip = heard.sort((a, b) => b.weight - a.weight)[0]?.clip;
  const found: { phase: number; event: AnimEvent }[] = [];
  for (const event of all) {
    if (event.clip !== clip) continue;
    const share = event.atSec === 0 ? 0 : Math.min(1, event.atSec / clips[clip].duration);
    const last = loop ? Math.floor(to) : 0;
    for (let cycle = loop ? Math.max(0, Math.floor(from) - 1, last - MAX_CYCLES) : 0; cycle <= last; cycle++) {
      const phase = cycle + share;
      // One at the very start belongs to the step that leaves it, and any other to the step that reaches it.
      if (share === 0 ? from <= phase && phase < to : from < phase && phase <= to) found.push({ phase, event });
    }
  }
  return found.sort((a, b) => a.phase - b.phase).map(({ event }) => event);
}

/** How far the roots of a blend's clips travel from one phase to another. */
export function travelBetween({ parts, loop }: Blend, clips: AnimClips, from: number, to: number): Vec3 {
  let travel = ZERO;
  for (const { clip, weight } of parts) {
    const info = clips[clip];
    const within = subtract(rootAt(info, shareOf(to, loop)), rootAt(info, shareOf(from, loop)));
    const cycles = loop ? Math.floor(to) - Math.floor(from) : 0;
    travel = addScaled(travel, addScaled(within, subtract(rootAt(info, 1), rootAt(info, 0)), cycles), weight);
  }
  return travel;
}

function rootAt({ root, duration }: AnimClipInfo, share: number): Vec3 {
  if (!root) return ZERO;
  const { times, positions } = root;
  const time = share * duration;
  const next = times.findIndex((key) => key > time);
  if (next <= 0) return positions[next === 0 ? 0 : times.length - 1];
  return lerpPoint(positions[next - 1], positions[next], (time - times[next - 1]) / (times[next] - times[next - 1]));
}
