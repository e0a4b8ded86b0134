import { checkList, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import { add, scale, type Vec3, yawToward, ZERO } from "../../math/vec3.js";
import { yawForward, yawRight } from "../../movement/steering.js";
import { MAX_COORDINATE } from "../../state/checkPosition.js";

/** Gives the places of so many units, in metres to the right of and ahead of the group's goal. */
export type Formation = (count: number) => readonly (readonly [right: number, ahead: number])[];

/** How far apart units stand. */
export interface FormationOptions {
  /** Metres. Defaults to 1.5. */
  readonly spacing?: number;
}

/** The shape of a box. */
export interface BoxFormationOptions extends FormationOptions {
  /** The most units abreast. Defaults to as many as make a square. With as many as there are units, it is a line. */
  readonly columns?: number;
}

/**
 * Ranks and files, centred on the goal. A short last rank is centred too.
 * @capability Move a group in formation
 */
export function boxFormation(options: BoxFormationOptions = {}): Formation {
  const spacing = spacingOf("boxFormation", options, ["columns"]);
  checkWhole("boxFormation: columns", options.columns ?? 1, 1);
  return (count) => {
    const columns = options.columns ?? Math.ceil(Math.sqrt(count));
    const ranks = Math.ceil(count / columns);
    return Array.from({ length: count }, (_, index) => {
      const rank = Math.floor(index / columns);
      const abreast = Math.min(columns, count - rank * columns);
      return [((index % columns) - (abreast - 1) / 2) * spacing, ((ranks - 1) / 2 - rank) * spacing];
    });
  };
}

/** A V with its tip at the goal. */
export function wedgeFormation(options: FormationOptions = {}): Formation {
  const spacing = spacingOf("wedgeFormation", options);
  return (count) =>
    Array.from({ length: count }, (_, index) => {
      const back = Math.ceil(index / 2) * spacing;
      return [index % 2 ? 0 - back : back, 0 - back];
    });
}

/** A ring around the goal. */
export function circleFormation(options: FormationOptions = {}): Formation {
  const spacing = spacingOf("circleFormation", options);
  return (count) => {
    const radius = count > 1 ? spacing / (2 * sin(Math.PI / count)) : 0;
    const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
    return angles.map((angle) => [radius * sin(angle), radius * cos(angle)]);
  };
}

/**
 * A place around `goal` for each of some units, in their order, with the formation facing the way that they travel.
 * Those in front take the front places, and keep their sides, so that few paths cross.
 */
export function placeFormation(formation: Formation, units: readonly Vec3[], goal: Vec3): Vec3[] {
  const middle = scale(units.reduce(add, ZERO), 1 / units.length);
  const yaw = yawToward(middle, goal);
  const [[forwardX, forwardZ], [rightX, rightZ]] = [yawForward(yaw), yawRight(yaw)];
  const slots = slotsOf(formation, units.length).sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const waiting = units
    .map(([x, , z], index) => ({ index, right: x * rightX + z * rightZ, ahead: x * forwardX + z * forwardZ }))
    .sort((a, b) => b.ahead - a.ahead);
  const places: Vec3[] = [];
  while (slots.length > 0) {
    const rank = slots
      .splice(0, slots.filter(([, ahead]) => ahead > slots[0][1] - 1e-6).length)
      .sort((a, b) => a[0] - b[0]);
    const takers = waiting.splice(0, rank.length).sort((a, b) => a.right - b.right);
    for (const [at, [right, ahead]] of rank.entries()) {
      places[takers[at].index] = add(goal, [right * rightX + ahead * forwardX, 0, right * rightZ + ahead * forwardZ]);
    }
  }
  return places;
}

/** A checked copy of what a formation gives, as it may be the game's own. */
function slotsOf(formation: Formation, count: number): [right: number, ahead: number][] {
  const slots = checkList("What a formation gives", formation(count));
  if (slots.length !== count) throw new RangeError(`A formation gave ${slots.length} places for ${count} units.`);
  return slots.map((slot, at) => {
    const metres = (part: number): number =>
      checkNumber(`Each part of place ${at} of a formation`, slot?.[part], -MAX_COORDINATE, MAX_COORDINATE);
    return [metres(0), metres(1)];
  });
}

function spacingOf(name: string, options: FormationOptions, others: readonly string[] = []): number {
  checkOptions(name, options, ["spacing", ...others]);
  return checkNumber(`${name}: spacing`, options.spacing ?? 1.5, 0, 1000);
}
