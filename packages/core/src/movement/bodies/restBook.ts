// A backend knows where things were before the game moved them: it wakes what lay on one that has gone, and carries what
// stands on one that travels. A backend that is built from a save would not. So the step notes where it left whatever a
// body may rest on, and only the step changes those notes.

import { quatFromAngles, rotate } from "../../math/quat.js";
import { add, addScaled, type Vec3 } from "../../math/vec3.js";
import { turnHalf } from "../../physics/geometry/bounds.js";
import type { Table } from "../../state/table.js";
import type { Surroundings } from "../slideWalker.js";
import type { Body } from "../solids.js";
import { type BodyRows, type FullPose, sameNumbers } from "./bodyRows.js";
import type { CheckedBody } from "./checkEntityBody.js";

/** Where the last step left a body that is not dynamic, one that sleeps, or an object beside a sleeper. */
export interface Rest {
  readonly pose: FullPose;
  /** The middle and the half extents of the box around it, in its own frame. Then whatever else it must keep. */
  readonly build: readonly number[];
}

type Box = readonly [middle: Vec3, half: Vec3];

const ENTITY = "entity:";
const OBJECT = "object:";
/** Things that are nearer than this, in metres, may rest on each other. */
const NEAR = 0.03;

/** Keeps a world's rests, and wakes the sleepers whose support has changed. */
export class RestBook {
  /** No sleeper reaches further than this from its entity's position. */
  private widest = 0;

  constructor(
    private readonly rests: Table<Rest>,
    private readonly rows: BodyRows,
    private readonly around: Surroundings,
    private readonly wake: (id: string) => void,
  ) {
    for (const id of rows.sleeps.keys()) this.widen(rests.get(ENTITY + id));
  }

  /** The ids of the entities and of the objects that have a note. */
  noted(): [entities: string[], objects: string[]] {
    const idsOf = (prefix: string): string[] =>
      this.rests.keys().flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
    return [idsOf(ENTITY), idsOf(OBJECT)];
  }

  /** The pose that the last step left an entity in, if it has a note and the same build. */
  poseOf(id: string, body: CheckedBody): FullPose | undefined {
    const rest = this.rests.get(ENTITY + id);
    return rest && sameNumbers(rest.build, this.buildOf(body, rest.pose)) ? rest.pose : undefined;
  }

  /** Call it before a changed entity is followed. One that `travels` wakes things by itself, as it goes. */
  checkEntity(id: string, travels: (body: CheckedBody, from: FullPose) => boolean): void {
    const rest = this.rests.get(ENTITY + id);
    if (!rest) return;
    const body = this.rows.bodies.get(id);
    const from = body && this.poseOf(id, body);
    if (!body || !from || !(sameNumbers(from, this.rows.poseOf(id)) || travels(body, from))) this.wakeAround(rest);
  }

  /** Gives whether an object has left the sleepers beside it. */
  checkObject(id: string): boolean {
    const rest = this.rests.get(OBJECT + id);
    if (!rest) return false;
    const object = this.rows.state.allObjects.get(id);
    const body = object && this.around.solids.bodyOf(object);
    if (body?.solid && isSame(rest, restOfObject(body))) return false;
    this.wakeAround(rest);
    return this.rests.delete(OBJECT + id);
  }

  /** Notes where an entity is now, or drops its note. It gives whether there is one. */
  note(id: string, sleeping: boolean): boolean {
    const body = this.rows.bodies.get(id);
    if (!body || (body.properties.kind === "dynamic" && !sleeping)) {
      this.rests.delete(ENTITY + id);
      return false;
    }
    const pose = this.rows.poseOf(id);
    const rest = { pose, build: this.buildOf(body, pose) };
    if (!this.put(ENTITY + id, rest) || !sleeping) return true;
    this.widen(rest);
    const box = boxOf(rest);
    const [[x, , z], [halfX, , halfZ]] = box;
    for (const other of this.around.solids.near(x - halfX, z - halfZ, x + halfX, z + halfZ, "wholes")) {
      const { instanceId } = other.object;
      if (!other.solid || !this.rows.state.allObjects.has(instanceId)) continue;
      const support = restOfObject(other);
      if (boxesMeet(box, boxOf(support))) this.put(OBJECT + instanceId, support);
    }
    return true;
  }

  /** A sleeper keeps the height of the ground too, as a new version of its game may have another. */
  private buildOf({ centre, half, offset, properties }: CheckedBody, [x, y, z]: FullPose): number[] {
    const { kind, sensor, layers, mask } = properties;
    const ground = kind === "dynamic" ? this.around.world.groundHeightAt(x, z, y) : 0;
    return [...add(centre, offset), ...half, sensor ? 0 : layers * 0x1_0000 + mask, ground];
  }

  private put(key: string, rest: Rest): boolean {
    const before = this.rests.get(key);
    if (before && isSame(before, rest)) return false;
    this.rests.set(key, rest);
    return true;
  }

  private widen(rest: Rest | undefined): void {
    const reach = rest?.build.slice(0, 6).reduce((sum, part) => sum + Math.abs(part), NEAR);
    this.widest = Math.max(this.widest, reach ?? 0);
  }

  private wakeAround(rest: Rest): void {
    const { rows, widest } = this;
    if (rows.sleeps.size === 0) return;
    const { entities } = rows.state;
    const box = boxOf(rest);
    const [[x, , z], [halfX, , halfZ]] = box;
    const count = entities.grid.search(x - halfX - widest, z - halfZ - widest, x + halfX + widest, z + halfZ + widest);
    for (const slot of entities.grid.found.slice(0, count)) {
      const id = entities.idAt(slot);
      const other = rows.sleeps.has(id) ? this.rests.get(ENTITY + id) : undefined;
      if (other && sameNumbers(other.pose, rows.poseOf(id)) && boxesMeet(box, boxOf(other))) this.wake(id);
    }
  }
}

function restOfObject({ object, collider: { bounds } }: Body): Rest {
  return { pose: [...object.position, object.rotationY, 0, 0], build: [...bounds.center, ...bounds.halfExtents] };
}

function isSame(a: Rest, b: Rest): boolean {
  return sameNumbers(a.pose, b.pose) && sameNumbers(a.build, b.build);
}

/** The box around a rest along the world's axes, with half of `NEAR` to spare. */
function boxOf({ pose: [x, y, z, yaw, pitch, roll], build }: Rest): Box {
  const rotation = quatFromAngles(pitch, yaw, roll);
  const half = addScaled(turnHalf([build[3], build[4], build[5]], rotation), [1, 1, 1], NEAR / 2);
  return [add([x, y, z], rotate(rotation, [build[0], build[1], build[2]])), half];
}

function boxesMeet([a, halfA]: Box, [b, halfB]: Box): boolean {
  return a.every((at, axis) => Math.abs(at - b[axis]) <= halfA[axis] + halfB[axis]);
}
