import { invertQuat, type Quat, rotate } from "../../math/quat.js";
import { add, subtract, type Vec3 } from "../../math/vec3.js";
import type { BodyShape } from "../backendTypes.js";
import { type Bounds, boundsOfPoints, type Probe, probeOf, shiftBounds, turnHalf } from "./bounds.js";
import { type Convex, convexOf, isSolid, isUnturned, movedTo, type SolidShape } from "./convex.js";
import { meshSurface } from "./meshSurface.js";
import { heightfieldSurface, type Surface } from "./surface.js";

/** Checked shapes are frozen, so a restored body finds the tree that was built for its mesh. */
const surfaces = new WeakMap<BodyShape, Surface>();

function surfaceOf(shape: Exclude<BodyShape, SolidShape>): Surface {
  const surface = surfaces.get(shape) ?? (shape.kind === "trimesh" ? meshSurface(shape) : heightfieldSurface(shape));
  surfaces.set(shape, surface);
  return surface;
}

/** A shape at a pose, as convex pieces: itself, or its triangles. */
export class Collider {
  /** Null for a mesh or a heightfield. */
  convex: Convex | null = null;
  bounds: Bounds = [];
  /** Its bounds about its position. */
  extent: Bounds = [];
  private surface: Surface | null = null;

  constructor(
    readonly shape: BodyShape,
    public position: Vec3,
    public rotation: Quat,
  ) {
    this.turnTo(rotation);
  }

  moveTo(position: Vec3): void {
    this.position = position;
    this.bounds = shiftBounds(this.extent, position);
    if (this.convex) this.convex = movedTo(this.convex, position);
  }

  turnTo(rotation: Quat): void {
    this.rotation = rotation;
    if (isSolid(this.shape)) {
      this.convex = convexOf(this.shape, this.position, rotation);
      this.extent = boundsOfPoints(this.convex.points, this.convex.radius);
    } else {
      this.surface = surfaceOf(this.shape);
      const box = probeOf(this.surface.bounds);
      const centre = rotate(rotation, box.centre);
      const half = turnHalf(box.half, rotation);
      this.extent = [...subtract(centre, half), ...add(centre, half)];
    }
    this.moveTo(this.position);
  }

  /** Visits the pieces that a probe may meet. `visit` may shorten the probe. */
  eachPiece(probe: Probe, visit: (piece: Convex) => void): void {
    if (this.convex) {
      visit(this.convex);
      return;
    }
    const { position: at, rotation } = this;
    const back = invertQuat(rotation);
    const isPlain = isUnturned(rotation);
    const local: Probe = {
      centre: rotate(back, subtract(probe.centre, at)),
      half: isPlain ? probe.half : turnHalf(probe.half, back),
      direction: rotate(back, probe.direction),
      reach: probe.reach,
    };
    this.surface?.search(local, (corners) => {
      visit({
        at,
        points: isPlain ? corners : corners.map((corner) => rotate(rotation, corner)),
        radius: 0,
        half: null,
      });
      local.reach = probe.reach;
    });
  }
}

/** Orders colliders by where they are, from the lowest up, so that no result depends on which was added first. */
export function compareColliders(a: Collider, b: Collider): number {
  for (let turn = 1; turn <= 6; turn++) {
    const difference = a.bounds[turn % 6] - b.bounds[turn % 6];
    if (difference !== 0) return difference;
  }
  return 0;
}
