// The backend that is stepped. It changes only in `step`, where it first follows the state that has changed since the
// last. So neither a refused command nor a query can alter a run, and a body that nothing touches costs nothing.

import { distanceBetween } from "../../math/vec3.js";
import type { BodyHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import { substepsIn } from "../../physics/substepsIn.js";
import type { Table } from "../../state/table.js";
import { type BodyRows, type FullPose, placeOf, sameNumbers } from "./bodyRows.js";
import type { CheckedBody } from "./checkEntityBody.js";
import { ContactBook, type Touch } from "./contactBook.js";
import { applyPushes, writeMoved } from "./exchange.js";
import { GroundCover } from "./groundCover.js";
import type { JointRows } from "./jointRows.js";
import { LiveBody } from "./liveBody.js";
import { LiveJoints } from "./liveJoints.js";
import type { PhysicsParts } from "./openPhysics.js";
import { GROUND, nameOf, type Stage, stageOf } from "./physicsTargets.js";
import type { PhysicsTarget } from "./physicsTypes.js";
import { type Rest, RestBook } from "./restBook.js";
import { Scenery } from "./scenery.js";
import { Travels } from "./travels.js";

/** The event that tells of a contact. */
export const CONTACT_EVENT = "physics.contact";

const IDLE_TILES = 64;

/** The rows that a stepped backend follows. */
export interface LiveRows {
  readonly rows: BodyRows;
  readonly joints: JointRows;
  readonly touches: Table<Touch>;
  readonly rests: Table<Rest>;
}

/** Steps a world's bodies. */
export class LiveBodies {
  /** The entities that were written since the last step. */
  readonly changed: Set<string>;
  readonly byId = new Map<string, LiveBody>();
  readonly targets = new Map<BodyHandle, PhysicsTarget>();
  readonly joints: LiveJoints;
  private readonly byHandle = new Map<BodyHandle, LiveBody>();
  private readonly rows: BodyRows;
  private readonly stage: Stage;
  private readonly scenery: Scenery;
  private readonly contacts: ContactBook;
  private readonly travels: Travels;
  private readonly moved: LiveBody[] = [];
  private readonly strays: LiveBody[] = [];
  /** The names of what the game has moved since the last step. */
  private readonly displaced = new Set<string>();
  private readonly ground: GroundCover;
  private readonly restBook: RestBook;

  constructor(
    readonly backend: PhysicsBackend,
    private readonly parts: PhysicsParts,
    { rows, joints, touches, rests }: LiveRows,
  ) {
    const { add, remove } = stageOf(backend, this.targets);
    this.rows = rows;
    this.contacts = new ContactBook(
      touches,
      (handle) => this.targets.get(handle) ?? GROUND,
      (contact) => parts.events().emit(CONTACT_EVENT, contact, { to: [] }),
    );
    this.stage = {
      add,
      remove: (handle) => {
        this.contacts.forget(handle);
        remove(handle);
      },
    };
    this.scenery = new Scenery(this.stage, parts.rules, parts.state.allObjects, { walls: true });
    this.ground = new GroundCover(this.scenery);
    this.restBook = new RestBook(rests, rows, parts.rules, (id) => {
      rows.sleeps.delete(id);
      this.changed.add(id);
    });
    const [entities, objects] = this.restBook.noted();
    this.changed = new Set([...rows.bodies.keys(), ...entities]);
    for (const id of objects) this.scenery.changed.add(id);
    this.joints = new LiveJoints(backend, joints, this.byId);
    this.travels = new Travels(backend);
    backend.onContact((contact) => this.contacts.hear(contact));
  }

  /** Follows the world, moves on by `dt`, and writes what moved. `onFollow` hears of each entity that it followed. */
  step(dt: number, onFollow: (id: string) => void): void {
    const count = substepsIn(dt);
    this.ground.seconds = dt / count;
    if (this.displaced.size > 0) this.displaced.clear();
    for (const id of this.scenery.changed)
      if (this.restBook.checkObject(id)) this.displaced.add(nameOf({ kind: "object", id }));
    for (const id of [...this.changed]) this.restBook.checkEntity(id, (body, from) => this.glides(id, body, from, dt));
    this.scenery.sync();
    for (const id of [...this.changed].sort()) {
      this.follow(id, dt);
      this.note(id);
      this.contacts.stir(id);
      onFollow(id);
    }
    this.changed.clear();
    this.joints.sync();
    if (dt === 0) return;

    const pushes = this.rows.pushes.entries();
    for (let substep = 1; substep <= count; substep++) {
      for (const [id, list] of pushes) {
        const live = this.byId.get(id);
        if (live) applyPushes(this.backend, live.handle, list, substep === 1);
      }
      this.travels.advance(substep / count);
      this.backend.step(dt / count);
      this.backend.eachMoved(this.visit);
      for (const live of this.strays.splice(0)) this.mind(live);
      this.contacts.settle(this.rests);
    }
    for (const [id] of pushes) this.rows.pushes.delete(id);
    writeMoved(this.backend, this.rows, this.moved, (id) => this.note(id));
    this.moved.length = 0;
    this.scenery.trim(IDLE_TILES);
  }

  close(): void {
    this.scenery.close();
    this.backend.dispose();
  }

  private note(id: string): void {
    const live = this.byId.get(id);
    const isNoted = this.restBook.note(id, live?.sleeping ?? false);
    if (live) live.isNoted = isNoted;
  }

  /** Whether a body travels to its entity's pose during a step, rather than being put there. */
  private glides(id: string, { properties, offset }: CheckedBody, from: FullPose, dt: number): boolean {
    if (properties.kind !== "kinematic" || dt === 0) return false;
    const [start, end] = [placeOf(from, offset), placeOf(this.rows.poseOf(id), offset)];
    return distanceBetween(start.position, end.position) <= this.parts.snapDistance;
  }

  private readonly rests = ({ kind, id }: PhysicsTarget): boolean => {
    if (this.displaced.has(nameOf({ kind, id }))) return false;
    if (kind !== "entity") return true;
    const live = this.byId.get(id);
    return live !== undefined && (live.sleeping || live.body.properties.kind !== "dynamic");
  };

  private readonly visit = (handle: BodyHandle, motion: Float64Array, sleeping: boolean): void => {
    const live = this.byHandle.get(handle);
    if (live?.body.properties.kind !== "dynamic") return;
    if (!live.hasMoved) this.moved.push(live);
    live.hasMoved = true;
    this.contacts.stir(live.id);
    live.follow(motion, sleeping);
    if (!this.ground.isCovered(live) || live.mayHaveEscaped(this.parts.rules.world)) this.strays.push(live);
  };

  private mind(live: LiveBody): void {
    const rescued = live.rescue(this.parts.rules.world);
    if (rescued) this.backend.setMotion(live.handle, rescued);
    this.ground.cover(live);
  }

  private follow(id: string, dt: number): void {
    const body = this.rows.bodies.get(id);
    let live = this.byId.get(id);
    if (live && live.body !== body) this.remove(live);
    if (!body) return;
    const { kind } = body.properties;
    const motion = this.rows.motionOf(id, body);
    const { position, rotation, velocity, angularVelocity, sleeping } = motion;
    const pose = this.rows.poseOf(id);
    if (live?.body !== body) {
      // After a restore, one that is not dynamic has yet to go from where the last step left it.
      const from = (kind !== "dynamic" && this.restBook.poseOf(id, body)) || pose;
      const start = kind === "dynamic" ? motion : placeOf(from, body.offset);
      live = new LiveBody(id, body, this.stage.add({ kind: "entity", id }, { ...body.properties, ...start }));
      this.byId.set(id, live);
      this.byHandle.set(live.handle, live);
      this.joints.touchAllOf(id);
      live.assume({ ...motion, ...start }, from);
    }
    if (!sameNumbers(pose, live.pose)) {
      this.displaced.add(nameOf({ kind: "entity", id }));
      if (this.glides(id, body, live.pose, dt)) this.travels.add(live, position, rotation);
      else this.backend.setMotion(live.handle, kind === "dynamic" ? motion : { position, rotation });
      live.assume(motion, pose);
    } else if (kind === "dynamic" && live.differsFrom(motion)) {
      this.backend.setMotion(live.handle, { velocity, angularVelocity, sleeping });
      live.assume({ ...motion, position: live.vector(0), rotation: live.rotation() }, pose);
    }
    live.slot = this.rows.slotOf(id);
    if (kind === "dynamic" || (kind === "kinematic" && body.properties.contacts)) this.ground.cover(live);
  }

  private remove(live: LiveBody): void {
    this.stage.remove(live.handle);
    this.byId.delete(live.id);
    this.byHandle.delete(live.handle);
    if (live.tiles) this.scenery.cover(live.tiles, -1);
  }
}
