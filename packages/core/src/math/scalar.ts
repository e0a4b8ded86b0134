const TURN = 2 * Math.PI;

/** Keeps a value within `min` and `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The value at fraction `t` of the way from `from` to `to`. */
export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** The same direction as `radians`, from -π to π. */
export function wrapAngle(radians: number): number {
  // A remainder of doubles is slow, and most angles need none.
  const rest = Math.abs(radians) < TURN ? radians : radians % TURN;
  return rest > Math.PI ? rest - TURN : rest < -Math.PI ? rest + TURN : rest;
}

/** Turns from one angle toward another by fraction `t`, the short way round. */
export function lerpAngle(from: number, to: number, t: number): number {
  return from + wrapAngle(to - from) * t;
}

/** From 0 at `from` to 1 at `to`, with no kink at either. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = from === to ? Number(value > from) : clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}
