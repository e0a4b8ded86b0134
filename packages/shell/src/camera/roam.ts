import { clamp, type WorldFeature } from "@jgengine/core";
import type { Vector3 } from "three";

/** Metres per second. */
const SPEED = 12;
const SPRINT_FACTOR = 3;

/** How a spectator is steering. */
interface Steering {
  readonly held: readonly string[];
  readonly yaw: number;
  /** With a pitch it flies the way that it looks. Without one it keeps to the ground. */
  readonly pitch: number | undefined;
}

/** Moves a spectator's place by the walk actions, through objects but not through the ground or the world's edge. */
export function roam(place: Vector3, { held, yaw, pitch }: Steering, ground: WorldFeature, seconds: number): void {
  const down = (action: string): number => Number(held.includes(action));
  const stride = SPEED * (down("sprint") ? SPRINT_FACTOR : 1) * seconds;
  const ahead = (down("moveForward") - down("moveBack")) * stride;
  const right = (down("moveRight") - down("moveLeft")) * stride;
  const level = ahead * Math.cos(pitch ?? 0);
  const { w = Infinity, d = Infinity } = ground.bounds ?? {};
  const x = clamp(place.x + level * Math.sin(yaw) - right * Math.cos(yaw), -w / 2, w / 2);
  const z = clamp(place.z + level * Math.cos(yaw) + right * Math.sin(yaw), -d / 2, d / 2);
  const flown = pitch === undefined ? -Infinity : place.y + ahead * Math.sin(pitch) + down("jump") * stride;
  place.set(x, Math.max(flown, ground.groundHeightAt(x, z)), z);
}
