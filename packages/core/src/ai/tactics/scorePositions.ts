import { checkChoice, checkList, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import { addScaled, distanceBetween, UP, type Vec3 } from "../../math/vec3.js";
import { isInSight } from "../../movement/isInSight.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { Ray } from "../../state/traceRay.js";
import { graphOf } from "../nav/createNavMesh.js";
import type { NavMesh } from "../nav/navMeshTypes.js";

/** What each quality of a position, from 0 to 1, adds to its score. One may be negative. */
export interface PositionWeights {
  /** A short way there. Defaults to 1. */
  readonly near?: number;
  /** The share of threats that cannot see it. Defaults to 2. */
  readonly cover?: number;
  /** A view of the target. Defaults to 1. */
  readonly sight?: number;
  /** Distance from the nearest threat, up to twice the radius. Defaults to 0. */
  readonly away?: number;
}

/** A question about where to stand. All points are feet. */
export interface PositionQuery {
  readonly from: Vec3;
  /** The longest way that is worth going, in metres. */
  readonly radius: number;
  /** Defaults to points spread evenly within the radius, at the height of `from`. */
  readonly candidates?: readonly Vec3[];
  /** Moves candidates onto it, measures ways by their paths, and drops those that no path reaches. */
  readonly mesh?: NavMesh;
  readonly threats?: readonly Vec3[];
  readonly target?: Vec3;
  readonly weights?: PositionWeights;
  /** Drops positions that any threat sees (`"cover"`), or that do not see the target (`"sight"`). */
  readonly require?: readonly ("cover" | "sight")[];
  /** Of threats, of the target, and of the one who looks at it. Defaults to 1.5 m. */
  readonly eyeHeight?: number;
  /** The height that must be out of a threat's sight, which is lower for one who crouches. Defaults to `eyeHeight`. */
  readonly coverHeight?: number;
  /** Only this many of the nearest are looked at. Each costs a path, and a ray for each threat. Defaults to 32. */
  readonly maxCandidates?: number;
}

/** A position, and what was found of it. */
export interface ScoredPosition {
  readonly position: Vec3;
  readonly score: number;
  /** Metres from `from`: the cost of the path with a mesh, and otherwise the straight line. */
  readonly distance: number;
  /** The share of threats that cannot see it, which is 1 if there are none. */
  readonly cover: number;
  readonly seesTarget: boolean;
}

const KEYS = "from radius candidates mesh threats target weights require eyeHeight coverHeight maxCandidates";
const GOLDEN_ANGLE = 2.399963229728653;
const MAX_NODES = 2048;

/**
 * Scores places to stand, best first. Solid objects block sight, and the ground does not.
 * @capability Choose where to hide, flee to or shoot from
 */
export function scorePositions(
  ctx: { readonly scene: { readonly object: { raycast(ray: Ray): object | null } } },
  query: PositionQuery,
): ScoredPosition[] {
  const { from, radius, mesh, target } = query;
  const { candidates, threats, needs, weights, eyeHeight, coverHeight } = checkQuery(query);

  function sees(feet: Vec3, other: Vec3, height: number): boolean {
    return isInSight(addScaled(feet, UP, eyeHeight), addScaled(other, UP, height), (ray) =>
      ctx.scene.object.raycast(ray),
    );
  }

  function distanceTo(position: Vec3): number {
    const path = mesh?.findPath(from, position, { maxNodes: MAX_NODES });
    if (!path) return distanceBetween(from, position);
    return path.status === "complete" ? path.cost : Infinity;
  }

  const scored: ScoredPosition[] = [];
  for (const candidate of candidates) {
    const position = mesh ? mesh.closestPoint(candidate, 2) : candidate;
    if (!position) continue;
    const exposed = threats.filter((threat) => sees(threat, position, coverHeight)).length;
    const seesTarget = target !== undefined && sees(position, target, eyeHeight);
    if ((needs.includes("cover") && exposed > 0) || (needs.includes("sight") && !seesTarget)) continue;
    const distance = distanceTo(position);
    if (distance > radius) continue;
    const cover = 1 - exposed / Math.max(1, threats.length);
    const away = threats.reduce(
      (least, threat) => Math.min(least, distanceBetween(threat, position) / (2 * radius)),
      1,
    );
    const score =
      weights.near * (1 - distance / radius) +
      weights.cover * cover +
      weights.away * away +
      (seesTarget ? weights.sight : 0);
    scored.push({ position, score, distance, cover, seesTarget });
  }
  return scored.sort((a, b) => b.score - a.score);
}

interface CheckedQuery {
  readonly candidates: readonly Vec3[];
  readonly threats: readonly Vec3[];
  readonly needs: readonly string[];
  readonly weights: Required<PositionWeights>;
  readonly eyeHeight: number;
  readonly coverHeight: number;
}

function checkQuery(query: PositionQuery): CheckedQuery {
  const named = (field: string): string => `scorePositions: ${field}`;
  const points = (field: string, list: readonly Vec3[]): Vec3[] =>
    checkList(named(field), list).map((point, at) => checkPosition(named(`${field}[${at}]`), point));
  checkOptions("scorePositions", query, KEYS.split(" "));
  const from = checkPosition(named("from"), query.from);
  const radius = checkNumber(named("radius"), query.radius, 0.01, 10_000);
  const most = checkWhole(named("maxCandidates"), query.maxCandidates ?? 32, 1, 4096);
  const needs = checkList(named("require"), query.require ?? []);
  for (const need of needs) checkChoice(named("each of require"), need, ["cover", "sight"]);
  if (query.target) checkPosition(named("target"), query.target);
  else if (needs.includes("sight")) throw new TypeError(named('to require "sight", give a target.'));
  if (query.mesh) graphOf(named("mesh"), query.mesh);
  checkOptions(named("weights"), query.weights ?? {}, ["near", "cover", "sight", "away"]);
  const { near = 1, cover = 2, sight = 1, away = 0 } = query.weights ?? {};
  const weights = { near, cover, sight, away };
  for (const [name, weight] of Object.entries(weights)) checkNumber(named(`weights.${name}`), weight);
  const eyeHeight = checkNumber(named("eyeHeight"), query.eyeHeight ?? 1.5, 0);
  const candidates = points("candidates", query.candidates ?? spiral(from, radius, most))
    .sort((a, b) => distanceBetween(a, from) - distanceBetween(b, from))
    .slice(0, most);
  const coverHeight = checkNumber(named("coverHeight"), query.coverHeight ?? eyeHeight, 0);
  return { candidates, threats: points("threats", query.threats ?? []), needs, weights, eyeHeight, coverHeight };
}

/** Points that fill a disc evenly, from its middle. */
function spiral([x, y, z]: Vec3, radius: number, count: number): Vec3[] {
  return Array.from({ length: count }, (_, at) => {
    const out = radius * Math.sqrt(at / count);
    return [x + out * sin(at * GOLDEN_ANGLE), y, z + out * cos(at * GOLDEN_ANGLE)];
  });
}
