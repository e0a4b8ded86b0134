// Reading what moved is the one cost for each body in each step, so it goes through Rapier's raw sets into reused
// arrays. Rapier lists the bodies that are awake. Those that were so a step ago, and are not now, have fallen asleep.

import type { PhysicsSolver } from "@jgengine/core/physics/physicsBackend";
import type { Entry, Space } from "./space.js";

const part = new Float32Array(4);

/** The bodies that the last step moved or put to sleep. */
export class MovedBodies {
  private moved: Entry[] = [];
  /** The first this many of `moved` are awake. */
  private awake = 0;
  private spare: Entry[] = [];
  private readonly woken = new Set<Entry>();
  private readonly motion = new Float64Array(13);

  constructor(private readonly space: Space) {
    for (const entry of space.entries.values())
      if (entry.facts.kind === "dynamic" && !entry.body.isSleeping()) this.woken.add(entry);
  }

  /** Notes whether a dynamic body has been left awake for the next step. */
  expect(entry: Entry, isAwake: boolean): void {
    if (isAwake) this.woken.add(entry);
    else this.woken.delete(entry);
  }

  /** Call it after each step. */
  collect(): void {
    const { space } = this;
    const { world, steps } = space;
    const { moved: before, spare: moved } = this;
    moved.length = 0;
    world.islands.raw.forEachActiveRigidBodyHandle((handle: number) => {
      const entry = space.ofBody(handle);
      if (!entry || (entry.facts.kind !== "dynamic" && !entry.body.isMoving())) return;
      entry.awakeIn = steps;
      moved.push(entry);
    });
    const wereAwake = this.awake;
    this.awake = moved.length;
    const note = (entry: Entry): void => {
      if (entry.awakeIn === steps || entry.facts.kind !== "dynamic" || entry.isGone) return;
      entry.awakeIn = steps;
      moved.push(entry);
    };
    for (let i = 0; i < wereAwake; i++) note(before[i]);
    this.woken.forEach(note);
    if (this.woken.size > 0) this.woken.clear();
    this.moved = moved;
    this.spare = before;
  }

  each(visit: Parameters<PhysicsSolver["eachMoved"]>[0]): void {
    const { moved, motion } = this;
    const { raw } = this.space.world.bodies;
    for (let i = 0; i < moved.length; i++) {
      const { body, facts, isGone } = moved[i];
      if (isGone) continue;
      raw.rbTranslation(body.handle, part);
      copy(motion, 0);
      raw.rbRotation(body.handle, part);
      copy(motion, 3);
      motion[6] = part[3];
      raw.rbLinvel(body.handle, part);
      copy(motion, 7);
      raw.rbAngvel(body.handle, part);
      copy(motion, 10);
      visit(facts.handle, motion, i >= this.awake);
    }
  }
}

function copy(motion: Float64Array, at: number): void {
  motion[at] = part[0];
  motion[at + 1] = part[1];
  motion[at + 2] = part[2];
}
