import { scale } from "../../math/vec3.js";
import type { BodyHandle, ContactEvent } from "../../physics/backendTypes.js";
import type { Table } from "../../state/table.js";
import { nameOf } from "./physicsTargets.js";
import type { PhysicsTarget, WorldContact } from "./physicsTypes.js";

/** Two things that touch, as they are saved. */
export type Touch = Pick<WorldContact, "a" | "b" | "sensor">;

/**
 * Turns a backend's contacts into the game's. What touches is state, so a backend that was built again starts no contact
 * twice, and a body that slides from one tile of ground to the next touches one ground.
 */
export class ContactBook {
  /** By handle and the handle that it touches: the key of their touch. */
  private readonly pairs = new Map<BodyHandle, Map<BodyHandle, string>>();
  /** How many pairs of bodies make up each touch. */
  private readonly counts = new Map<string, number>();
  private readonly heard: ContactEvent[] = [];
  private readonly lapsed = new Set<string>();
  /** Saved touches that the next step must report, or they have ended. */
  private readonly unconfirmed: Set<string>;
  /** By entity, saved touches between things at rest, which a backend need not report until one of them stirs. */
  private readonly dormant = new Map<string, string[]>();

  constructor(
    private readonly touches: Table<Touch>,
    private readonly targetOf: (handle: BodyHandle) => PhysicsTarget,
    private readonly emit: (contact: WorldContact) => void,
  ) {
    this.unconfirmed = new Set(touches.keys());
  }

  hear(contact: ContactEvent): void {
    this.heard.push(contact);
  }

  /** Notes that an entity's body has moved or changed. */
  stir(id: string): void {
    if (this.dormant.size === 0) return;
    for (const key of this.dormant.get(id) ?? []) this.unconfirmed.add(key);
    this.dormant.delete(id);
  }

  /** Ends the pairs of a body that is being removed. */
  forget(handle: BodyHandle): void {
    for (const other of [...(this.pairs.get(handle)?.keys() ?? [])]) this.part(handle, other);
  }

  /** Writes and tells what the last step changed. `rests` says whether a backend may still owe a target's contacts. */
  settle(rests: (target: PhysicsTarget) => boolean): void {
    for (const contact of this.heard.splice(0)) {
      if (contact.phase === "start") this.meet(contact);
      else this.part(contact.bodyA, contact.bodyB);
    }
    for (const key of this.unconfirmed) {
      const touch = this.touches.get(key);
      this.unconfirmed.delete(key);
      if (!touch || this.counts.has(key)) continue;
      if (!rests(touch.a) || !rests(touch.b)) this.lapsed.add(key);
      else {
        for (const { kind, id } of [touch.a, touch.b])
          if (kind === "entity")
            this.dormant.set(id, [...(this.dormant.get(id) ?? []).filter((other) => other !== key), key]);
      }
    }
    if (this.lapsed.size === 0) return;
    for (const key of [...this.lapsed].sort()) {
      const touch = this.touches.get(key);
      if (!touch || this.counts.has(key)) continue;
      this.touches.delete(key);
      this.emit({ phase: "end", ...touch });
    }
    this.lapsed.clear();
  }

  private meet({ bodyA, bodyB, sensor, impact }: ContactEvent): void {
    if (this.pairs.get(bodyA)?.has(bodyB)) return;
    const [first, second] = [this.targetOf(bodyA), this.targetOf(bodyB)];
    const swaps = nameOf(second) < nameOf(first);
    const [a, b] = swaps ? [second, first] : [first, second];
    if (a.kind !== "entity") return;
    const key = JSON.stringify([nameOf(a), nameOf(b)]);
    this.pairs.set(bodyA, (this.pairs.get(bodyA) ?? new Map()).set(bodyB, key));
    this.pairs.set(bodyB, (this.pairs.get(bodyB) ?? new Map()).set(bodyA, key));
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    if (this.touches.has(key)) return;
    this.touches.set(key, { a, b, sensor });
    const facing = impact && { impact: swaps ? { ...impact, normal: scale(impact.normal, -1) } : impact };
    this.emit({ phase: "start", a, b, sensor, ...facing });
  }

  private part(a: BodyHandle, b: BodyHandle): void {
    const key = this.pairs.get(a)?.get(b);
    if (key === undefined) return;
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      const others = this.pairs.get(from);
      if (others?.delete(to) && others.size === 0) this.pairs.delete(from);
    }
    const left = (this.counts.get(key) ?? 1) - 1;
    if (left > 0) this.counts.set(key, left);
    else this.counts.delete(key);
    this.lapsed.add(key);
  }
}
