import { invertQuat, rotate } from "../../math/quat.js";
import { add, distanceBetween, lengthOf, subtract, type Vec3 } from "../../math/vec3.js";
import type { BodyHandle, PhysicsQueries } from "../../physics/backendTypes.js";
import { type Capsule, DOWN, SKIN } from "./capsule.js";
import type { CharacterPlatform } from "./characterTypes.js";
import { rise, type Stand, walk } from "./slideCapsule.js";

/** A backend's queries. Where state goes from one backend to another, whose handles differ, they also name its bodies. */
export interface CharacterQueries extends PhysicsQueries {
  idOf?(handle: BodyHandle): string | null | undefined;
  handleOf?(id: string): BodyHandle | null | undefined;
}

/** A platform that goes further in one step, in metres, was put elsewhere, and leaves its rider behind. */
const LONGEST_CARRY = 10;

/** What a character stands on, unless that is static. */
export function platformUnder(queries: CharacterQueries, capsule: Capsule, stand: Stand): CharacterPlatform | null {
  const hit = stand.ground && capsule.cast(stand.position, DOWN, 2.5 * SKIN, { kinds: ["kinematic", "dynamic"] });
  const body = hit && queries.body(hit.body);
  if (!body) return null;
  return {
    id: queries.idOf?.(hit.body) ?? hit.body,
    position: body.position,
    rotation: body.rotation,
    feet: stand.position,
  };
}

/** Moves the feet as their platform has moved and turned since, as far as other bodies allow. */
export function carry(queries: CharacterQueries, capsule: Capsule, feet: Vec3, was: CharacterPlatform | null): Vec3 {
  const handle = typeof was?.id === "string" ? queries.handleOf?.(was.id) : was?.id;
  const now = typeof handle === "number" ? queries.body(handle) : null;
  if (!was || !now || typeof handle !== "number" || distanceBetween(feet, was.feet) > 1) return feet;
  const local = rotate(invertQuat(was.rotation), subtract(feet, was.position));
  const move = subtract(add(now.position, rotate(now.rotation, local)), add(was.position, rotate(was.rotation, local)));
  if (lengthOf(move) > LONGEST_CARRY) return feet;
  const rider = capsule.without(handle);
  const { position } = rise(rider, feet, move[1]);
  return walk(rider, { position, ground: null }, [move[0], 0, move[2]]).position;
}
