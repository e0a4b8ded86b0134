import type { BodyHandle, ContactEvent } from "../backendTypes.js";
import type { Body } from "./body.js";

/** A `TouchBook` as plain data. */
export interface SavedTouches {
  readonly pairs: readonly (readonly [BodyHandle, BodyHandle])[];
  readonly events: readonly ContactEvent[];
}

/** Which of the bodies that report contacts are touching. It decides events only, and never motion. */
export class TouchBook {
  private readonly partners = new Map<Body, Set<Body>>();
  private events: ContactEvent[] = [];

  partnersOf(body: Body): Body[] {
    const partners = this.partners.get(body);
    return partners ? [...partners] : [];
  }

  has(a: Body, b: Body): boolean {
    return this.partners.get(a)?.has(b) ?? false;
  }

  /** `a` is the body with the lower handle if there is an impact. */
  start(a: Body, b: Body, impact?: ContactEvent["impact"]): void {
    if (this.has(a, b)) return;
    this.link(a, b);
    this.events.push(impact ? { ...eventOf("start", a, b), impact } : eventOf("start", a, b));
  }

  end(a: Body, b: Body): void {
    if (!this.has(a, b)) return;
    this.unlink(a, b);
    this.unlink(b, a);
    this.events.push(eventOf("end", a, b));
  }

  forget(body: Body): void {
    for (const other of this.partnersOf(body)) this.end(body, other);
  }

  takeEvents(): ContactEvent[] {
    const { events } = this;
    this.events = [];
    return events;
  }

  save(): SavedTouches {
    const pairs: [BodyHandle, BodyHandle][] = [];
    for (const [a, partners] of this.partners) {
      for (const b of partners) if (a.handle < b.handle) pairs.push([a.handle, b.handle]);
    }
    return { pairs, events: this.events.map((event) => ({ ...event })) };
  }

  load({ pairs, events }: SavedTouches, bodyOf: (handle: BodyHandle) => Body): void {
    for (const [a, b] of pairs) this.link(bodyOf(a), bodyOf(b));
    this.events = events.map((event) => ({ ...event }));
  }

  private link(a: Body, b: Body): void {
    this.partners.set(a, (this.partners.get(a) ?? new Set()).add(b));
    this.partners.set(b, (this.partners.get(b) ?? new Set()).add(a));
  }

  private unlink(from: Body, other: Body): void {
    const partners = this.partners.get(from);
    if (partners?.delete(other) && partners.size === 0) this.partners.delete(from);
  }
}

function eventOf(phase: ContactEvent["phase"], a: Body, b: Body): ContactEvent {
  const sensor = a.desc.sensor || b.desc.sensor;
  return { phase, bodyA: Math.min(a.handle, b.handle), bodyB: Math.max(a.handle, b.handle), sensor };
}
