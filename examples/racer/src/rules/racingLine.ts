import { atan2, cos, distanceBetween, lerp, lerpAngle, sin, type Vec3 } from "@jgengine/core";
import { route } from "./circuit.js";

/** A place on the line, the way that the line runs there, and the speed at which a car can still take what follows. */
export interface Mark {
  readonly position: Vec3;
  readonly yaw: number;
  readonly speed: number;
}

/** The metres between marks. */
export const SPACING = 2;
/** The line leaves the middle of the street this many metres before a junction. */
const TURN_IN = 16;
/** What a driver dares to ask of the tyres in a bend, and of the brakes, in m/s². */
const [CORNERING, BRAKING] = [15, 11];
const FLAT_OUT = 60;

const mix = (a: Vec3, b: Vec3, share: number): Vec3 => [
  lerp(a[0], b[0], share),
  lerp(a[1], b[1], share),
  lerp(a[2], b[2], share),
];
export const yawTo = (from: Vec3, to: Vec3): number => atan2(to[0] - from[0], to[2] - from[2]);
/** The shorter turn from one yaw to another. Left is positive. */
export const turnBetween = (from: number, to: number): number => lerpAngle(from, to, 1) - from;

/** The middle of the circuit with its corners rounded, in even steps. */
function layLine(): Vec3[] {
  const stops = route.path.slice(1, -1);
  const rounded = stops.flatMap((stop, at) => {
    const [before, after] = [stops.length - 1, 1].map((step) => {
      const other = stops[(at + step) % stops.length];
      return mix(stop, other, TURN_IN / distanceBetween(stop, other));
    });
    return Array.from({ length: 65 }, (_, i) => mix(mix(before, stop, i / 64), mix(stop, after, i / 64), i / 64));
  });
  const line: Vec3[] = [];
  let next = 0;
  for (const [at, from] of rounded.entries()) {
    const to = rounded[(at + 1) % rounded.length];
    const length = distanceBetween(from, to);
    for (; next < length; next += SPACING) line.push(mix(from, to, next / length));
    next -= length;
  }
  return line;
}

function markLine(line: readonly Vec3[]): Mark[] {
  const after = (at: number): number => (at + 1) % line.length;
  const yaws = line.map((position, at) => yawTo(position, line[after(at)]));
  const speeds = yaws.map((yaw, at) =>
    Math.min(FLAT_OUT, Math.sqrt((CORNERING * SPACING) / Math.abs(turnBetween(yaw, yaws[after(at)])))),
  );
  // Going backward, twice round, each mark keeps to a speed from which the next can be braked for.
  for (let step = 2 * line.length - 1; step >= 0; step--) {
    const at = step % line.length;
    speeds[at] = Math.min(speeds[at], Math.sqrt(speeds[after(at)] * speeds[after(at)] + 2 * BRAKING * SPACING));
  }
  return line.map((position, at) => ({ position, yaw: yaws[at], speed: speeds[at] }));
}

const MARKS = markLine(layLine());
const wrap = (index: number): number => ((index % MARKS.length) + MARKS.length) % MARKS.length;
export const markAt = (index: number): Mark => MARKS[wrap(Math.round(index))];

/** The metres along the line from one mark to another, which are negative if it is behind. */
export function metresAhead(from: number, to: number): number {
  const half = MARKS.length >> 1;
  return SPACING * (wrap(to - from + half) - half);
}

/** The index of the mark that is nearest to a place, among the `count` that end with `last`. */
export function nearestMark(place: Vec3, last = MARKS.length - 1, count = MARKS.length): number {
  let best = last;
  let least = Infinity;
  for (let index = last - count + 1; index <= last; index++) {
    const gap = distanceBetween(place, markAt(index).position);
    if (gap < least) [best, least] = [index, gap];
  }
  return wrap(best);
}

const CHECKPOINT_MARKS = route.checkpoints.map(({ center }) => nearestMark(center));
/** A checkpoint counts from up to this many marks before its middle. */
const EARLY = 16;

/** The nearest mark on the stretch that leads to a checkpoint, so that a short cut gains nothing. */
export function markBefore(checkpoint: number, place: Vec3): number {
  const last = CHECKPOINT_MARKS[checkpoint];
  return nearestMark(place, last, wrap(last - (CHECKPOINT_MARKS.at(checkpoint - 1) as number)) + EARLY);
}

/** The place some metres to the left of a mark. */
export function besideMark({ position: [x, y, z], yaw }: Mark, aside: number): Vec3 {
  return [x + aside * cos(yaw), y, z - aside * sin(yaw)];
}

/** The metres by which a place is to the left of a mark. */
export function asideOf({ position, yaw }: Mark, [x, , z]: Vec3): number {
  return (x - position[0]) * cos(yaw) - (z - position[2]) * sin(yaw);
}
