// The backend that is stepped. It changes only in `step`, where it first follows the state that has changed since the
// last. So neither a refused command nor a query can alter a run, and a body that nothing touches costs nothing.

import { distanceBetween, scale } from "../../math/vec3.js";
import type { BodyHandle, PhysicsBackend } from "../../physics/backendTypes.js";
import type { Table } from "../../state/table.js";
import { type BodyRows, type Push, sameNumbers } from "./bodyRows.js";
import { ContactBook, type Touch } from "./contactBook.js";
import { TILE } from "./groundTile.js";
import type { JointRows } from "./jointRows.js";
import { LiveBody } from "./liveBody.js";
import { LiveJoints } from "./liveJoints.js";
import type { PhysicsParts } from "./openPhysics.js";
import type { PhysicsTarget } from "./physicsTypes.js";
import { GROUND, MAX_GROUND_REACH, Scenery, type Stage, stageOf, tilesAround } from "./scenery.js";
import { Travels } from "./travels.js";

/** The event that tells of a contact. */
export const CONTACT_EVENT = "physics.contact";

const SUBSTEPS_PER_SECOND = 60;
const MAX_SUBSTEPS = 64;
const IDLE_TILES = 64;
/** Ground is loaded this many metres beyond where a body can get to by itself, in case it is hit. */
const GROUND_MARGIN = 2;

/** The rows that a stepped backend follows. */
export interface LiveRows {
  readonly rows: BodyRows;
  readonly joints: JointRows;
  readonly touches: Table<Touch>;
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
  private seconds = 0;

  constructor(
    readonly backend: PhysicsBackend,
    private readonly parts: PhysicsParts,
    { rows, joints, touches }: LiveRows,
  ) {
    const { add, remove } = stageOf(backend, this.targets);
    this.rows = rows;
    this.changed = new Set(rows.bodies.keys());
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
    this.scenery = new Scenery(this.stage, parts.rules, parts.state.objects, { walls: true });
    this.joints = new LiveJoints(backend, joints, this.byId);
    this.travels = new Travels(backend);
    backend.onContact((contact) => this.contacts.hear(contact));
  }

  /** Follows the world, moves on by `dt`, and writes what moved. `onFollow` hears of each entity that it followed. */
  step(dt: number, onFollow: (id: string) => void): void {
    // A step that runs a little long, as a display's frames do, is still taken whole.
    const count = Math.min(Math.max(1, Math.ceil(dt * SUBSTEPS_PER_SECOND - 0.25)), MAX_SUBSTEPS);
    this.seconds = dt / count;
    this.scenery.sync();
    for (const id of [...this.changed].sort()) {
      this.follow(id, dt);
      this.contacts.stir(id);
      onFollow(id);
    }
    this.changed.clear();
    this.joints.sync();
    if (dt === 0) return;

    const pushes = this.rows.pushes.entries();
    for (let substep = 1; substep <= count; substep++) {
      for (const [id, list] of pushes) this.push(id, list, substep === 1);
      this.travels.advance(substep / count);
      this.backend.step(this.seconds);
      this.backend.eachMoved(this.visit);
      for (const live of this.strays.splice(0)) this.mind(live);
      this.contacts.settle(this.rests);
    }
    for (const [id] of pushes) this.rows.pushes.delete(id);
    for (const live of this.moved) {
      if (live.write(this.rows)) continue;
      const motion = this.rows.motionOf(live.id, live.body);
      this.backend.setMotion(live.handle, motion);
      live.assume(motion, live.pose);
    }
    this.moved.length = 0;
    this.scenery.trim(IDLE_TILES);
  }

  close(): void {
    this.scenery.close();
    this.backend.dispose();
  }

  private readonly rests = ({ kind, id }: PhysicsTarget): boolean => {
    const live = kind === "entity" ? this.byId.get(id) : undefined;
    return kind !== "entity" || (live !== undefined && (live.sleeping || live.body.properties.kind === "static"));
  };

  private readonly visit = (handle: BodyHandle, motion: Float64Array, sleeping: boolean): void => {
    const live = this.byHandle.get(handle);
    if (live?.body.properties.kind !== "dynamic") return;
    if (!live.hasMoved) this.moved.push(live);
    live.hasMoved = true;
    this.contacts.stir(live.id);
    live.follow(motion, sleeping);
    if (!this.isCovered(live) || live.mayHaveEscaped(this.parts.rules.world)) this.strays.push(live);
  };

  private mind(live: LiveBody): void {
    const rescued = live.rescue(this.parts.rules.world);
    if (rescued) this.backend.setMotion(live.handle, rescued);
    this.cover(live);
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
      const start = kind === "dynamic" ? motion : { position, rotation };
      live = new LiveBody(id, body, this.stage.add({ kind: "entity", id }, { ...body.properties, ...start }));
      this.byId.set(id, live);
      this.byHandle.set(live.handle, live);
      this.joints.touchAllOf(id);
      live.assume(motion, pose);
    } else if (!sameNumbers(pose, live.pose)) {
      const glides =
        kind === "kinematic" && dt > 0 && distanceBetween(position, live.vector(0)) <= this.parts.snapDistance;
      if (glides) this.travels.add(live, position, rotation);
      else this.backend.setMotion(live.handle, kind === "dynamic" ? motion : { position, rotation });
      live.assume(motion, pose);
    } else if (kind === "dynamic" && live.differsFrom(motion)) {
      this.backend.setMotion(live.handle, { velocity, angularVelocity, sleeping });
      live.assume({ ...motion, position: live.vector(0), rotation: live.rotation() }, pose);
    }
    live.slot = this.rows.slotOf(id);
    if (kind === "dynamic" || (kind === "kinematic" && body.properties.contacts)) this.cover(live);
  }

  private remove(live: LiveBody): void {
    this.stage.remove(live.handle);
    this.byId.delete(live.id);
    this.byHandle.delete(live.handle);
    if (live.tiles) this.scenery.cover(live.tiles, -1);
  }

  private push(id: string, pushes: readonly Push[], isFirst: boolean): void {
    const handle = this.byId.get(id)?.handle;
    if (handle === undefined) return;
    for (const { kind, by, at } of pushes) {
      if (kind === "force") this.backend.applyForce(handle, by, at);
      else if (kind === "torque") this.backend.applyTorque(handle, by);
      else if (isFirst) {
        this.backend.applyImpulse(handle, by, at);
        this.backend.applyImpulse(handle, scale(by, -1));
      }
    }
  }

  private reachOf({ motion, body }: LiveBody): number {
    const stride = Math.max(Math.abs(motion[7]), Math.abs(motion[9])) * this.seconds;
    return Math.min(body.reach + stride + GROUND_MARGIN, MAX_GROUND_REACH);
  }

  private isCovered(live: LiveBody): boolean {
    const { motion, tiles } = live;
    const reach = this.reachOf(live);
    if (!tiles || motion[0] - reach < tiles[0] * TILE || motion[2] - reach < tiles[1] * TILE) return false;
    return motion[0] + reach < (tiles[2] + 1) * TILE && motion[2] + reach < (tiles[3] + 1) * TILE;
  }

  private cover(live: LiveBody): void {
    if (this.isCovered(live)) return;
    const before = live.tiles;
    live.tiles = tilesAround(live.motion[0], live.motion[2], this.reachOf(live));
    live.groundTop = this.scenery.cover(live.tiles, 1);
    if (before) this.scenery.cover(before, -1);
  }
}
