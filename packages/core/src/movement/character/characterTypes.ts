import type { Quat } from "../../math/quat.js";
import type { Vec3 } from "../../math/vec3.js";
import type { BodyHandle } from "../../physics/backendTypes.js";

/** A character's build, in metres and radians. */
export interface CharacterConfig {
  /** Of its capsule. Defaults to 0.35. */
  readonly radius: number;
  /** Defaults to 1.8, and is at least twice the radius. */
  readonly height: number;
  /** Defaults to 0.6 of its height, or twice its radius if that is more. */
  readonly crouchHeight: number;
  /** The highest ledge that it walks up. Defaults to 0.4. */
  readonly stepHeight: number;
  /** The steepest slope that it stands on. Defaults to 45°. */
  readonly maxSlope: number;
  /** The longest drop that it walks down without leaving the ground. Defaults to 0.4. */
  readonly snapDistance: number;
  /** The layers that stop it, as 16 bits. Defaults to all but 0x8000, which avatars' bodies are in. */
  readonly mask: number;
}

/** `physics.controller`: the build of avatars, and what only they do. */
export interface AvatarConfig extends Partial<CharacterConfig> {
  /** Multiplies the walking speed while it crouches. Defaults to 0.5. */
  readonly crouchSpeed?: number;
  /** The heaviest dynamic body that it pushes, in kilograms. Defaults to 50. */
  readonly pushMass?: number;
}

/** A body that can move, as it was when a character last stood on it. */
export interface CharacterPlatform {
  readonly id: string | BodyHandle;
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Where the feet were. A character that has been put elsewhere since is not carried. */
  readonly feet: Vec3;
  /** How far it has carried them since their last step, where a game carries riders between steps. */
  readonly carried?: Vec3;
}

/** All that there is to know of a character between steps. It is plain data. */
export interface CharacterState {
  /** Of its feet. */
  readonly position: Vec3;
  /** In m/s, apart from what carries it. On the ground Y is zero, and setting it above zero launches the character. */
  readonly velocity: Vec3;
  readonly grounded: boolean;
  readonly crouching: boolean;
  readonly platform: CharacterPlatform | null;
  /** The speed along X and Z that it keeps, until it lands, from a platform that it left. */
  readonly drift: readonly [x: number, z: number];
}

/** What a player's character keeps between steps, beyond its pose. */
export type Stance = Pick<CharacterState, "crouching" | "platform" | "drift">;
