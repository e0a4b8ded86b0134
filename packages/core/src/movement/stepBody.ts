import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import { type ActionCodesMap, DEFAULT_WALK_CODES, isWalkAction } from "../input/bindings.js";
import type { InputFrame } from "../input/inputFrame.js";
import { checkPosition, isPosition } from "../state/checkPosition.js";
import { POSE_SHARES } from "../state/poses.js";
import type { SceneEntity } from "../state/sceneTypes.js";
import { applyHorizontalImpulses, applyMotionImpulses, type MotionIntentBatch } from "./motionIntents.js";
import { NO_PUSH, stepWalker, type WalkerState, type WalkRules } from "./stepWalker.js";

/** All that movement reads and writes of the entity that a player controls. */
export interface BodyState<TMemory = unknown> extends WalkerState {
  /** Plain data of the game's own, such as a dash's cooldown. It starts as null, and is saved and predicted. */
  readonly memory: TMemory | null;
}

/** What a game's movement function has to work with. */
export interface MovementTools<C> {
  /** For reading. On a client it is the mirror, which is a little behind and lacks what that client is not sent. */
  readonly ctx: C;
  /** The entity that is being moved. Take its pose from the body, which on a client is ahead of this. */
  readonly entity: SceneEntity;
  /** A step of the built-in walking, at the entity's `walkSpeed` unless another is given. */
  walk<T extends WalkerState>(body: T, input: InputFrame, dt: number, walkSpeed?: number): T;
}

/** A game's own movement. */
export interface MovementConfig<C, TMemory = unknown> {
  /**
   * Gives the body after a step of `dt` game seconds. It must be a pure function: a client runs it ahead of its host,
   * and again for each step that the host has not confirmed.
   */
  step(body: BodyState<TMemory>, input: InputFrame, dt: number, tools: MovementTools<C>): BodyState<TMemory>;
}

/** A body, with what the engine keeps for it between steps. */
export interface Motion extends BodyState {
  readonly pending: MotionIntentBatch | null;
  /** In a game that binds no walk action, whether its player has ever asked to walk. */
  readonly walks: boolean;
  /** Its `rotationX` and `rotationZ`, unless it is level. */
  readonly tilt?: readonly [number, number];
  /** What a vehicle keeps between steps. */
  readonly ride?: unknown;
}

/** What a world's vehicles add to its rules. */
export interface Driving {
  has(entityId: string): boolean;
  /** Takes a vehicle's step, in place of walking and `movement.step`. It writes nothing. */
  step(entity: SceneEntity, motion: Motion, input: InputFrame, dt: number): Omit<Motion, "pending" | "walks">;
  /** On a host, hears that the last such step has been written. */
  onWrite(entityId: string): void;
}

/** One step of one body, which hosts and predicting clients share. */
export interface BodyStep {
  /** False if a step would leave the body to the game. It spares a host from reading that body at all. */
  moves(kept: Pick<Motion, "pending" | "walks">, input: InputFrame): boolean;
  take(motion: Motion, entity: SceneEntity, input: InputFrame, dt: number): Motion;
  readonly driving: Driving | undefined;
}

const MIN_STEP_SECONDS = 1e-9;
const BODY_KEYS = ["position", "rotationY", "velocity", "push", "memory", "stance"];

/**
 * Makes a game's body step. A game that binds some walk actions gets only those. One that binds none may move avatars
 * in its own way, so there a body is left alone until its player first sends one.
 */
export function createBodyStep<C>(
  rules: WalkRules & { readonly driving?: Driving },
  game: { input: ActionCodesMap; movement?: MovementConfig<C> },
  context: () => C,
): BodyStep {
  const { driving } = rules;
  const unbound = Object.keys(DEFAULT_WALK_CODES).filter((action) => !Object.hasOwn(game.input, action));
  const bindsWalking = Object.keys(game.input).some(isWalkAction);
  const allowed = bindsWalking && unbound.length > 0 ? withoutActions(unbound) : (input: InputFrame) => input;

  function walkOn(entity: SceneEntity, from: WalkerState, input: InputFrame, dt: number, speed?: number): WalkerState {
    const { walkSpeed, pose = "stand" } = entity.movement;
    return (
      rules.walk?.(entity, from, allowed(input), dt, speed ?? walkSpeed) ??
      stepWalker(rules, from, allowed(input), dt, speed ?? walkSpeed, POSE_SHARES[pose].speed)
    );
  }

  function moveOwnWay(
    own: MovementConfig<C>,
    motion: Motion,
    entity: SceneEntity,
    input: InputFrame,
    dt: number,
  ): BodyState {
    const { position, rotationY, velocity, push, memory, stance } = motion;
    const body = { position, rotationY, velocity, push, memory, ...(stance && { stance }) };
    const walk: MovementTools<C>["walk"] = (from, ...rest) => ({ ...from, ...walkOn(entity, from, ...rest) });
    return checkBody(own.step(body, input, dt, { ctx: context(), entity, walk }), body);
  }

  const hasAsked: BodyStep["moves"] = ({ pending, walks }, input) =>
    walks || (!bindsWalking && (pending !== null || asksToWalk(input)));
  const moves: BodyStep["moves"] = (kept, input) =>
    bindsWalking || game.movement !== undefined || hasAsked(kept, input);

  function take(motion: Motion, entity: SceneEntity, input: InputFrame, dt: number): Motion {
    if (dt < MIN_STEP_SECONDS || !moves(motion, input)) return motion;
    const { memory, pending, tilt } = motion;
    const kept = { memory, pending: null, walks: hasAsked(motion, input), tilt };
    if (entity.movement.frozen) return motionOf({ ...motion, velocity: [0, 0, 0], push: NO_PUSH }, kept);
    if (driving?.has(entity.id)) {
      const driven = driving.step(entity, motion, allowed(input), dt);
      return motionOf(driven, { ...kept, ...driven });
    }
    const from = pending ? withImpulses(motion, pending) : motion;
    const own = game.movement && moveOwnWay(game.movement, from, entity, input, dt);
    if (own) kept.memory = own.memory;
    const moved = own ?? walkOn(entity, from, input, dt);
    const { position } = moved;
    if (!isPosition(position)) checkPosition(`entity ${JSON.stringify(entity.id)}`, position);
    return motionOf(moved, kept, [position[0], pending?.y ?? position[1], position[2]]);
  }

  return { moves, take, driving };
}

/** Gives every motion one shape, so that two compare equal by their values. Spreading would cost more than the step. */
export function motionOf(
  body: WalkerState,
  { memory, pending, walks, tilt, ride }: Omit<Motion, keyof WalkerState>,
  position: WalkerState["position"] = body.position,
): Motion {
  const { rotationY, velocity, push, stance } = body;
  return { position, rotationY, velocity, push, memory, pending, walks, tilt, ride, stance: stance ?? undefined };
}

function withImpulses(body: Motion, batch: MotionIntentBatch): Motion {
  const [x, y, z] = body.velocity;
  return {
    ...body,
    velocity: [x, applyMotionImpulses(y, batch), z],
    push: applyHorizontalImpulses(...body.push, batch),
  };
}

function asksToWalk({ held, axes }: InputFrame): boolean {
  return held.some(isWalkAction) || Boolean(axes?.moveX || axes?.moveZ);
}

/** Gives a filter that takes actions out of a frame, and with them the half of an axis that stands for each. */
function withoutActions(actions: readonly string[]): (input: InputFrame) => InputFrame {
  const half = (value: number, negative: string, positive: string): number =>
    actions.includes(value < 0 ? negative : positive) ? 0 : value;
  return (input) => ({
    ...input,
    held: input.held.filter((action) => !actions.includes(action)),
    axes: {
      moveX: half(input.axes?.moveX ?? 0, "moveLeft", "moveRight"),
      moveZ: half(input.axes?.moveZ ?? 0, "moveBack", "moveForward"),
    },
  });
}

function checkBody(body: BodyState, before: BodyState): BodyState {
  const label = "The body that movement.step gave";
  checkOptions(label, body, BODY_KEYS);
  const { position, rotationY, velocity, push = before.push, memory = before.memory, stance = before.stance } = body;
  const speed = (value: number): number => checkNumber(`${label}: each part of velocity and push`, value) + 0;
  return {
    position,
    rotationY: checkNumber(`${label}: rotationY`, rotationY),
    velocity: [speed(velocity?.[0]), speed(velocity?.[1]), speed(velocity?.[2])],
    push: [speed(push[0]), speed(push[1])],
    memory: memory === before.memory ? memory : freezeValue(memory, `${label}: memory`),
    ...(stance && { stance: freezeValue(stance, `${label}: stance`) }),
  };
}
