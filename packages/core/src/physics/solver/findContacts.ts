import { addScaled, dot, lengthOf, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { growBounds, probeOf } from "../geometry/bounds.js";
import { type Convex, gapAlong, reachAlong, sweptBy } from "../geometry/convex.js";
import { GRAZE, separation } from "../geometry/separation.js";
import { sweep } from "../geometry/sweep.js";
import type { Body } from "./body.js";
import { Contact, RESTING } from "./contact.js";
import { MARGIN } from "./space.js";

/** A piece that stands out of a plane by less than this is level with it. */
const LEVEL = 1e-4;

/** Adds a dynamic body's contacts with what cannot be pushed, and with the dynamic bodies that come before it. */
export function findContacts(body: Body, contacts: Contact[]): void {
  const { convex } = body;
  if (!convex) return;
  const own: Contact[] = [];
  for (const other of body.near) {
    if (other.isDynamic && other.rank > body.rank) continue;
    const add = (piece: Convex): void => void own.push(new Contact(body, other, piece, separation(convex, piece)));
    if (other.convex) add(other.convex);
    else other.eachPiece(probeOf(growBounds(body.reach, MARGIN, scale(travelOf(other), -1))), add);
  }
  const travel = travelOverGround(body, own);
  for (const contact of own) aimPlane(contact, convex, subtract(travel, travelOf(contact.b)));
  if (own.length > 1) hideSeams(own);
  for (const contact of own) contacts.push(contact);
}

function travelOf(body: Body): Vec3 {
  return body.rank < 0 ? ZERO : body.travel;
}

/** Where a body is going, given that it will not sink into the flattest thing that it stands on. */
function travelOverGround({ travel, acceleration }: Body, contacts: readonly Contact[]): Vec3 {
  let ground: Contact | undefined;
  let most = lengthOf(acceleration) / 4;
  for (const contact of contacts) {
    const pressing = -dot(contact.normal, acceleration);
    if (contact.gap > RESTING || pressing <= most) continue;
    ground = contact;
    most = pressing;
  }
  if (!ground) return travel;
  const sinking = dot(subtract(travel, travelOf(ground.b)), ground.normal);
  return sinking < 0 ? addScaled(travel, ground.normal, -sinking) : travel;
}

/**
 * The plane between the nearest points is endless, so it would stop a body that is only passing by. If the body is about
 * to cross it, this takes the plane where it really hits, or else one that it clears.
 */
function aimPlane(contact: Contact, convex: Convex, travel: Vec3): void {
  const { piece, gap } = contact;
  const closing = -dot(travel, contact.normal);
  if (closing <= GRAZE || gap - closing > RESTING) return;
  if (gap <= RESTING && convex.radius + piece.radius > 0) return;
  const length = lengthOf(travel);
  const { normal, point } =
    sweep(convex, piece, scale(travel, 1 / length), length + RESTING, MARGIN) ??
    separation(sweptBy(convex, travel), piece);
  const planeGap = gapAlong(convex, piece, normal);
  if (planeGap < Math.min(gap, 0) - MARGIN / 4) return;
  contact.normal = normal;
  contact.point = point;
  contact.gap = planeGap;
}

/** Hides each piece that lies wholly behind the plane of another, such as the edge of the next tile or triangle of a floor. */
function hideSeams(contacts: readonly Contact[]): void {
  const nearestFirst = [...contacts].sort((a, b) => a.distance - b.distance);
  const covers = nearestFirst.filter(({ b }) => !b.isDynamic);
  if (covers.length < 2) return;
  const heights = covers.map(({ piece, normal }) => reachAlong(piece, normal) + LEVEL);
  for (let i = covers.length - 1; i >= 0; i--) {
    const { piece, b } = covers[i];
    covers[i].hidden = covers.some((cover, j) => {
      if (j === i || cover.hidden) return false;
      const parting = subtract(travelOf(b), travelOf(cover.b));
      const rise = Math.max(dot(parting, cover.normal), 0);
      const isSteady = b === cover.b || (b.spin === ZERO && cover.b.spin === ZERO);
      return isSteady && reachAlong(piece, cover.normal) + rise <= heights[j];
    });
  }
}
