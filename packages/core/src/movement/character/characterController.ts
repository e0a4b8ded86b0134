import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { add, addScaled, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyHandle, PhysicsHit } from "../../physics/backendTypes.js";
import { checkPosition } from "../../state/checkPosition.js";
import { GRAVITY, TERMINAL_SPEED } from "../stepWalker.js";
import { Capsule } from "./capsule.js";
import { resolveCharacterConfig } from "./characterConfig.js";
import type { CharacterConfig, CharacterState } from "./characterTypes.js";
import { freeCapsule } from "./freeCapsule.js";
import { type CharacterQueries, carry, platformUnder } from "./platforms.js";
import { rise, type Stand, settle, walk } from "./slideCapsule.js";

/** What a character tries to do in a step. */
export interface CharacterMove {
  /** Along X and Z in m/s. Defaults to standing still. */
  readonly velocity?: readonly [x: number, z: number];
  /** The upward speed to leave the ground with, if it is on the ground. */
  readonly jumpVelocity?: number;
  /** Without it, a character stands up as soon as there is room. */
  readonly crouch?: boolean;
  /** The downward pull in m/s², whichever its sign. Defaults to 24. */
  readonly gravity?: number;
  /** Bodies that it passes through, such as its own. */
  readonly exclude?: readonly BodyHandle[];
  /** Hears of each thing that it walks into. */
  onBlocked?(hit: PhysicsHit): void;
}

/** Moves capsules of one build. It keeps no character's state, so one controller serves any number. */
export interface CharacterController {
  config(): CharacterConfig;
  /** Changes the build from the next step on. A bad value throws, and changes nothing. */
  retune(changes: Partial<CharacterConfig>): void;
  /** A character at rest, with its feet at a position. */
  stateAt(position: Vec3): CharacterState;
  /** The character after `dt` seconds. It only asks questions of the backend, so a step can be replayed. */
  step(queries: CharacterQueries, state: CharacterState, move: CharacterMove, dt: number): CharacterState;
}

const NO_DRIFT: CharacterState["drift"] = Object.freeze([0, 0] as const);
/** Feet this near the ground, in metres, stay as they are, so that rounding never stirs one who stands still. */
const AT_REST = 1e-3;
/** One who was on the ground keeps to it over at least this many metres. Sweeps down to an edge are the least exact. */
const KEEPS_GROUND = 0.05;
/** In m/s. Only on the ground is the upward speed zero. */
const BARELY_FALLING = -1e-9;
const MOVE_OPTIONS = ["velocity", "jumpVelocity", "crouch", "gravity", "exclude", "onBlocked"];

/**
 * A capsule that slides along walls, climbs stairs and gentle slopes, crouches, and rides what it stands on.
 * @capability Walk a capsule over slopes, stairs and moving platforms
 */
export function createCharacterController(options: Partial<CharacterConfig> = {}): CharacterController {
  let config = resolveCharacterConfig("A character controller", options);
  let given = { ...options };
  return {
    config: () => config,
    retune(changes) {
      checkOptions("retune", changes, Object.keys(config));
      config = resolveCharacterConfig("retune", { ...given, ...changes });
      given = { ...given, ...changes };
    },
    stateAt: characterAt,
    step: (queries, state, move, dt) => stepCharacter(config, queries, state, move, dt),
  };
}

export function characterAt(position: Vec3): CharacterState {
  checkPosition("a character", position);
  return { position, velocity: ZERO, grounded: false, crouching: false, platform: null, drift: NO_DRIFT };
}

/** `confine` gives the nearest place to a target that the character may go to. */
export function stepCharacter(
  config: CharacterConfig,
  queries: CharacterQueries,
  state: CharacterState,
  move: CharacterMove,
  dt: number,
  confine: (feet: Vec3) => Vec3 = (feet) => feet,
): CharacterState {
  checkOptions("A character's move", move, MOVE_OPTIONS);
  checkPosition("a character", state.position);
  const [wishX, wishZ] = [0, 1].map((axis) => checkNumber("A move's velocity", (move.velocity ?? NO_DRIFT)[axis]));
  const jump = checkNumber("A move's jumpVelocity", move.jumpVelocity ?? 0, 0);
  const gravity = Math.abs(checkNumber("A move's gravity", move.gravity ?? GRAVITY));
  let speed = checkNumber("A character's upward velocity", state.velocity?.[1]);
  if (checkNumber("A character's dt", dt, 0) === 0) return state;

  const filter = { mask: config.mask, exclude: move.exclude };
  const tall = new Capsule(queries, config, config.height, filter);
  const short = new Capsule(queries, config, config.crouchHeight, filter);
  const carried = carry(queries, state.crouching ? short : tall, state.position, state.platform);
  const crouching = Boolean(move.crouch) || (state.crouching && !tall.fits(freeCapsule(short, carried) ?? carried));
  const capsule = crouching ? short : tall;
  const from = freeCapsule(capsule, carried);
  if (!from) return { ...characterAt(carried), crouching };

  let stand: Stand =
    speed > 0 && !state.grounded
      ? { position: from, ground: null }
      : settle(capsule, from, state.grounded && speed <= 0 ? Math.max(config.snapDistance, KEEPS_GROUND) : 0);
  if (Math.abs(stand.position[1] - from[1]) < AT_REST) stand = { ...stand, position: from };
  const wasOnGround = stand.ground !== null || (state.grounded && rise(capsule, from, -0.01).stopped);
  if (wasOnGround) speed = Math.max(speed, jump, 0);
  if (speed > 0) stand = { position: stand.position, ground: null };
  const [driftX, driftZ] = wasOnGround ? NO_DRIFT : state.drift;
  const wanted = addScaled(from, [wishX + driftX, 0, wishZ + driftZ], dt);
  stand = walk(capsule, stand, subtract(confine(wanted), from), move.onBlocked);

  const ride = scale(add(subtract(carried, state.position), state.platform?.carried ?? ZERO), 1 / dt);
  if (!stand.ground) {
    if (wasOnGround) speed += Math.max(ride[1], 0);
    const after = Math.max(speed - gravity * dt, -TERMINAL_SPEED);
    const flight = rise(capsule, stand.position, ((speed + after) / 2) * dt);
    speed = (flight.stopped ? 0 : after) || BARELY_FALLING;
    stand = flight;
  }
  const { position, ground } = stand;
  const own = (axis: number, drift: number): number => (position[axis] - from[axis]) / dt - (ground ? 0 : drift) + 0;
  return {
    position,
    velocity: [own(0, driftX), ground ? 0 : speed, own(2, driftZ)],
    grounded: ground !== null,
    crouching,
    platform: platformUnder(queries, capsule, stand),
    drift: ground ? NO_DRIFT : wasOnGround ? [ride[0] + 0, ride[2] + 0] : state.drift,
  };
}
