import { checkChoice, checkFlag, checkNumber, checkOptions, checkWhole } from "../base/checkOptions.js";
import { describeValue } from "../codec/plainValue.js";
import { IDENTITY } from "../math/quat.js";
import type { OverlapQuery, QueryFilter, RayQuery, ShapecastQuery } from "./backendTypes.js";
import { ALL_LAYERS, BODY_KINDS } from "./checkBody.js";
import { checkShape, SOLID_KINDS } from "./checkShape.js";
import { checkDirection, checkNumbers, checkRotation, checkVector, MAX_QUANTITY } from "./checkVectors.js";

const FILTER_KEYS = ["mask", "exclude", "kinds", "sensors"];
const RAY_KEYS = ["origin", "direction", "maxDistance", ...FILTER_KEYS];
const OVERLAP_KEYS = ["shape", "position", "rotation", ...FILTER_KEYS];
const SHAPECAST_KEYS = ["direction", "maxDistance", ...OVERLAP_KEYS];

/** Gives a checked ray with its defaults. */
export function checkRay(query: RayQuery): Required<RayQuery> {
  checkOptions("raycast", query, RAY_KEYS);
  const origin = checkVector("raycast.origin", query.origin);
  return Object.assign(checkFilter("raycast", query), checkPath("raycast", query), { origin });
}

/** Gives a checked overlap with its defaults. */
export function checkOverlap(query: OverlapQuery): Required<OverlapQuery> {
  checkOptions("overlap", query, OVERLAP_KEYS);
  return checkPlacedShape("overlap", query);
}

/** Gives a checked sweep with its defaults. */
export function checkShapecast(query: ShapecastQuery): Required<ShapecastQuery> {
  checkOptions("shapecast", query, SHAPECAST_KEYS);
  return Object.assign(checkPlacedShape("shapecast", query), checkPath("shapecast", query));
}

type Path = Pick<RayQuery, "direction" | "maxDistance">;

function checkPath(name: string, { direction, maxDistance }: Path): Path {
  const distance = maxDistance === Infinity ? MAX_QUANTITY : checkNumber(`${name}.maxDistance`, maxDistance, 0);
  return { direction: checkDirection(`${name}.direction`, direction), maxDistance: Math.min(distance, MAX_QUANTITY) };
}

function checkPlacedShape(name: string, query: OverlapQuery): Required<OverlapQuery> {
  return Object.assign(checkFilter(name, query), {
    shape: checkShape(`${name}.shape`, query.shape, SOLID_KINDS),
    position: checkVector(`${name}.position`, query.position),
    rotation: query.rotation === undefined ? IDENTITY : checkRotation(`${name}.rotation`, query.rotation),
  });
}

function checkFilter(name: string, { mask, exclude, kinds, sensors }: QueryFilter): Required<QueryFilter> {
  if (kinds !== undefined) {
    if (!Array.isArray(kinds)) throw new TypeError(`${name}.kinds must be an array, not ${describeValue(kinds)}.`);
    for (const kind of kinds) checkChoice(`Each of ${name}.kinds`, kind, BODY_KINDS);
  }
  return {
    mask: checkWhole(`${name}.mask`, mask ?? ALL_LAYERS, 0, ALL_LAYERS),
    exclude: checkNumbers(`${name}.exclude`, exclude ?? [], undefined, Number.MAX_SAFE_INTEGER),
    kinds: kinds ?? BODY_KINDS,
    sensors: checkFlag(`${name}.sensors`, sensors),
  };
}
