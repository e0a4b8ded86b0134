import { lengthOf, scale, subtract } from "../../math/vec3.js";
import { growBounds, probeOf } from "../geometry/bounds.js";
import { movedTo } from "../geometry/convex.js";
import { sweep } from "../geometry/sweep.js";
import { type Body, canMeet } from "./body.js";
import type { Contact } from "./contact.js";
import { overlaps } from "./queries.js";
import type { Space } from "./space.js";

/** Bodies that stay this near through a step touch, so that a tremor is no stream of events. */
const NEAR = 0.003;

/** Starts and ends the solid contacts of the bodies of a step. */
export function reportContacts(
  { touches }: Space,
  bodies: readonly Body[],
  contacts: readonly Contact[],
  dt: number,
): void {
  const found = new Map<Body, Map<Body, Contact[]>>();
  for (const contact of contacts) {
    const { a, b } = contact;
    if (!a.desc.contacts && !b.desc.contacts) continue;
    if (contact.impulse <= 0 && (contact.distance > NEAR || contact.gapAfter(dt) > NEAR)) continue;
    const ofBody = found.get(a) ?? new Map<Body, Contact[]>();
    found.set(a, ofBody.set(b, [...(ofBody.get(b) ?? []), contact]));
  }
  for (const [a, ofBody] of found) {
    for (const [b, pieces] of ofBody) {
      const { point, normal } = pieces.reduce((best, piece) => (piece.impulse > best.impulse ? piece : best));
      const impulse = pieces.reduce((sum, piece) => sum + piece.impulse, 0);
      touches.start(a, b, { point, normal: a.handle < b.handle ? subtract([0, 0, 0], normal) : [...normal], impulse });
    }
  }
  for (const body of bodies) {
    if (!body.isDynamic || body.desc.sensor) continue;
    for (const other of touches.partnersOf(body)) {
      if (!other.desc.sensor && !found.get(body)?.has(other) && !found.get(other)?.has(body)) touches.end(body, other);
    }
  }
}

/** Starts and ends the overlaps with sensors of the bodies that moved or were placed. */
export function reportSensors(space: Space, bodies: readonly Body[]): void {
  const { touches } = space;
  for (const body of space.sensors > 0 ? new Set([...bodies, ...space.placed]) : []) {
    const others = new Set(touches.partnersOf(body));
    const isSwept = body.desc.ccd && body.rank >= 0;
    const bounds = isSwept ? growBounds(body.bounds, 0, subtract(body.startPosition, body.position)) : body.bounds;
    space.tree.within(bounds, (other) => void others.add(other));
    for (const other of others) {
      if (!body.desc.sensor && !other.desc.sensor) continue;
      if (body.desc.kind === "static" && other.desc.kind === "static") continue;
      const isInside = canMeet(body, other) && (overlaps(body, other) || passed(body, other) || passed(other, body));
      if (isInside) touches.start(body, other);
      else touches.end(body, other);
    }
  }
  space.placed.clear();
}

/** Whether a body with `ccd` went into another from outside during this step. */
function passed(body: Body, other: Body): boolean {
  if (!body.desc.ccd || body.rank < 0 || !body.convex) return false;
  const path = subtract(body.position, body.startPosition);
  const length = lengthOf(path);
  if (length === 0) return false;
  const start = movedTo(body.convex, body.startPosition);
  const direction = scale(path, 1 / length);
  let found = false;
  other.eachPiece(probeOf(growBounds(body.bounds, 0, scale(path, -1))), (piece) => {
    found ||= sweep(start, piece, direction, length)?.depth === 0;
  });
  return found;
}
