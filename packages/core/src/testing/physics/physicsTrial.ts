import { type Quat, quatAbout, rotate } from "../../math/quat.js";
import type { Vec3 } from "../../math/vec3.js";
import type {
  BodyDesc,
  BodyHandle,
  BodyMotion,
  BodyShape,
  ContactEvent,
  PhysicsBackend,
} from "../../physics/backendTypes.js";

/** Checks by name. Each gets a trial of its own. */
export type PhysicsChecks = Readonly<Record<string, (trial: PhysicsTrial) => void>>;

export const DT = 1 / 60;
export const G = 9.81;
export const DOWN: Vec3 = [0, -1, 0];
export const BALL: BodyShape = { kind: "sphere", radius: 0.5 };
export const CUBE = box(0.5, 0.5, 0.5);

export function box(x: number, y: number, z: number): BodyShape {
  return { kind: "box", halfExtents: [x, y, z] };
}

/** A flat square of triangles about the origin, one metre to a cell, that faces up. */
export function flatMesh(cells: number): BodyShape {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let z = 0; z <= cells; z++) {
    for (let x = 0; x <= cells; x++) {
      const at = vertices.push(x - cells / 2, 0, z - cells / 2) / 3 - 1;
      if (x < cells && z < cells) indices.push(at, at + cells + 1, at + 1, at + 1, at + cells + 1, at + cells + 2);
    }
  }
  return { kind: "trimesh", vertices, indices };
}

export function expectTrue(holds: boolean, otherwise: string): void {
  if (!holds) throw new Error(otherwise);
}

/** Throws unless a number, or each part of a vector, is within a tolerance. */
export function expectNear(
  what: string,
  found: number | Vec3 | undefined,
  expected: number | Vec3,
  within: number,
): void {
  const parts = [found ?? NaN].flat();
  if ([expected].flat().every((part, i) => Math.abs(parts[i] - part) <= within)) return;
  throw new Error(
    `${what} is ${JSON.stringify(found)}, but should be within ${within} of ${JSON.stringify(expected)}.`,
  );
}

/** One empty backend, and the short ways to set a scene in it. */
export class PhysicsTrial {
  private readonly siblings: PhysicsBackend[] = [];

  constructor(readonly backend: PhysicsBackend) {}

  /** Another empty world, which is disposed with this one. */
  sibling(): PhysicsTrial {
    const backend = this.backend.createEmpty();
    this.siblings.push(backend);
    return new PhysicsTrial(backend);
  }

  add(shape: BodyShape, position: Vec3, more: Partial<BodyDesc> = {}): BodyHandle {
    return this.backend.addBody({ shape, position, ...more });
  }

  fix(shape: BodyShape, position: Vec3, more: Partial<BodyDesc> = {}): BodyHandle {
    return this.add(shape, position, { kind: "static", ...more });
  }

  /** A floor whose top is at a height of 0. */
  floor(more: Partial<BodyDesc> = {}): BodyHandle {
    return this.fix(box(30, 0.5, 30), [0, -0.5, 0], more);
  }

  /** A slope through the origin that rises along X. It gives its rotation. */
  slope(radians: number, more: Partial<BodyDesc> = {}): Quat {
    const rotation = quatAbout([0, 0, 1], radians);
    this.fix(box(30, 0.5, 30), rotate(rotation, [0, -0.5, 0]), { rotation, ...more });
    return rotation;
  }

  weightless(): void {
    this.backend.setGravity([0, 0, 0]);
  }

  /** Steps at 60 Hz, and calls `after` after each step. */
  run(seconds: number, after?: () => void): void {
    for (let step = Math.round(seconds / DT); step > 0; step--) {
      this.backend.step(DT);
      after?.();
    }
  }

  of(handle: BodyHandle): BodyMotion {
    const motion = this.backend.body(handle);
    if (!motion) throw new Error(`Body ${handle} is gone, though it was never removed.`);
    return motion;
  }

  /** A list that fills with the contacts from now on. */
  listen(): ContactEvent[] {
    const contacts: ContactEvent[] = [];
    this.backend.onContact((contact) => void contacts.push(contact));
    return contacts;
  }

  dispose(): void {
    for (const backend of [this.backend, ...this.siblings]) backend.dispose();
  }
}
