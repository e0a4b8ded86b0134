// Bones in the world's space. Each function takes the world matrices to be current, and leaves them so.

import type { Vec3 } from "@jgengine/core";
import { type Object3D, Quaternion, Vector3 } from "three";

const [place, size, from, to] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [above, between] = [new Quaternion(), new Quaternion()];

export function placeOf({ matrixWorld: { elements } }: Object3D): Vec3 {
  return [elements[12], elements[13], elements[14]];
}

export function turnOf(bone: Object3D, out: Quaternion): Quaternion {
  bone.matrixWorld.decompose(place, out, size);
  return out;
}

/** Turns a bone further. */
export function turnBy(bone: Object3D, turn: Quaternion): void {
  turnOf(bone.parent as Object3D, above);
  bone.quaternion.premultiply(above).premultiply(turn).premultiply(above.invert()).normalize();
  bone.updateMatrixWorld(true);
}

/** Swings a bone so that a joint below it lies on the line to a point. */
export function aim(bone: Object3D, joint: Object3D, point: Vec3): void {
  place.setFromMatrixPosition(bone.matrixWorld);
  from.setFromMatrixPosition(joint.matrixWorld).sub(place).normalize();
  to.fromArray(point).sub(place).normalize();
  turnBy(bone, between.setFromUnitVectors(from, to));
}
