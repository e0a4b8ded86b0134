// Rounds of impulses pass weight down a stack slowly, and most solvers make up for it by starting from the last step's
// impulses. That is state which a save would lose. Here the first guess is worked out from the stack itself.

import { dot, lengthOf, normalize, scale, type Vec3 } from "../../math/vec3.js";
import type { Body } from "./body.js";
import { type Contact, RESTING } from "./contact.js";

/** The cosine of the steepest slope that counts as a stack. */
const FLAT = 0.95;

interface Support {
  readonly contact: Contact;
  readonly upper: Body;
  readonly lower: Body;
  readonly flatness: number;
  readonly height: number;
}

function isBearing({ contact, lower }: Support): boolean {
  return contact.gap <= RESTING && (!lower.isDynamic || lower.supports > 0);
}

/** The flat contacts that lead up from something that cannot be pushed, from the lowest up. */
export class Stacks {
  private readonly supports: Support[] = [];
  private readonly up: Vec3;

  constructor(contacts: readonly Contact[], gravity: Vec3) {
    this.up = normalize(scale(gravity, -1));
    if (lengthOf(gravity) === 0) return;
    const flat: Support[] = [];
    for (const contact of contacts) {
      const rise = dot(contact.normal, this.up);
      const [upper, lower] = rise > 0 ? [contact.a, contact.b] : [contact.b, contact.a];
      if (Math.abs(rise) < FLAT || !upper.isDynamic) continue;
      flat.push({ contact, upper, lower, flatness: Math.abs(rise), height: dot(contact.point, this.up) });
    }
    const grounded = new Set<Body>();
    for (const support of flat.sort((a, b) => a.height - b.height)) {
      if (support.lower.isDynamic && !grounded.has(support.lower)) continue;
      this.supports.push(support);
      grounded.add(support.upper);
      if (isBearing(support)) support.upper.supports++;
    }
  }

  /** Has each contact bear, for some seconds, the weight of all that stands on it. */
  bearWeight(seconds: number, isSolved: (contact: Contact) => boolean): void {
    for (const { upper } of this.supports) upper.load = -dot(upper.acceleration, this.up) * upper.desc.mass * seconds;
    for (let i = this.supports.length - 1; i >= 0; i--) {
      const { contact, upper, lower, flatness } = this.supports[i];
      if (!isBearing(this.supports[i]) || upper.load <= 0 || !isSolved(contact)) continue;
      const impulse = (upper.load * flatness) / upper.supports;
      contact.push(impulse);
      lower.load += impulse * flatness;
    }
  }

  /** Solves them once more from the ground up, with each lower body held still. So nothing heavy crushes what is light. */
  settle(isSolved: (contact: Contact) => boolean): void {
    for (const { contact, upper } of this.supports) {
      if (!isSolved(contact)) continue;
      const { inverseMass } = upper;
      contact.solve(upper === contact.a ? inverseMass : 0, upper === contact.a ? 0 : inverseMass);
    }
  }
}
