// The only part of physics that every game bundles. The rest comes with the backend that a game imports.

import type { PhysicsBackend } from "../../physics/backendTypes.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { GameContextContent } from "../../state/content.js";
import type { WorldState } from "../../state/worldState.js";
import type { WalkRules } from "../stepWalker.js";
import type { GameContextPhysics } from "./physicsTypes.js";

/** The key under which a backend carries the code that binds it to a world. */
export const BIND: unique symbol = Symbol.for("jgengine.bindPhysics");

/** What physics takes from its world. */
export interface PhysicsParts {
  readonly state: WorldState;
  readonly rules: WalkRules;
  readonly content: GameContextContent;
  /** A kinematic body that moves further than this in a step is teleported. */
  readonly snapDistance: number;
  events(): GameEvents;
}

/** One world's physics, as its simulation drives it. */
export interface WorldPhysics {
  readonly api: GameContextPhysics;
  /** Call it in the step's transaction, after movement. */
  step(dt: number): void;
  /** Call it last in the step's transaction. */
  endStep(): void;
  /** Frees the backends. They are only a cache, which is built again from the world's state if it is used again. */
  release(): void;
}

/** A backend that a game can take. */
export interface BindableBackend extends PhysicsBackend {
  [BIND](parts: PhysicsParts, first: PhysicsBackend): WorldPhysics;
}

/** Gives a world its physics, if its game has a backend. */
export function openPhysics(parts: PhysicsParts): WorldPhysics | undefined {
  const { backend } = parts.rules.physics;
  const first = backend && checkBackend(typeof backend === "function" ? backend() : backend);
  return first?.[BIND](parts, first);
}

/** Throws unless a value is a backend that a game can take. */
export function checkBackend(backend: PhysicsBackend): BindableBackend {
  if (BIND in Object(backend)) return backend as BindableBackend;
  throw new TypeError("physics.backend must be createPhysicsWorldBackend() or await createRapierBackend().");
}
