import type { Vec3 } from "../../../math/vec3.js";
import type { GameEvents } from "../../../sim/gameEvents.js";
import type { System } from "../../../sim/systems.js";
import type { EntityStore } from "../../../state/entityStore.js";
import type { HasState } from "../../../state/worldState.js";
import type { NavMesh, NavPathReason } from "../navMeshTypes.js";

/** The part of a `GameContext` that agents use. */
export interface NavAgentsContext extends HasState {
  readonly scene: { readonly entity: EntityStore & { isDead(id: string): boolean } };
  readonly game: { readonly events: GameEvents };
  readonly time: { now(): number };
}

/** How the agents of one mesh walk. */
export interface NavAgentsOptions {
  readonly mesh: NavMesh;
  /** The system's id, under which its rows are saved. Defaults to `"nav"`; a second mesh needs another. */
  readonly id?: string;
  /** Metres per second, for an entity without a `movement.walkSpeed`. Defaults to 3.5. */
  readonly speed?: number;
  /** Agents keep twice this far from others. Defaults to 0.35 m, and 0 turns avoidance off. */
  readonly radius?: number;
  /** How fast an agent turns to face its way, in radians per second. Defaults to 10, and 0 leaves its yaw to the game. */
  readonly turnSpeed?: number;
  /** How many paths are searched in one step. Those who have waited longest go first. Defaults to 64. */
  readonly plansPerTick?: number;
  /** The bound of each search. An agent walks a partial path, and searches again from its end. Defaults to 16,384. */
  readonly maxNodes?: number;
}

/** One order to walk. */
export interface NavMoveOptions {
  /** Metres per second, in place of the entity's or the system's. */
  readonly speed?: number;
  /** It has arrived once this many metres of its path are left. Defaults to 0. */
  readonly stopDistance?: number;
  /** If no path reaches the goal, it walks as near as it can before it fails. By default it fails where it stands. */
  readonly approach?: boolean;
}

/** `planning` lasts until an order has its path. `arrived` and `failed` last until the next order or `stop`. */
export type NavAgentStatus = "idle" | "planning" | "moving" | "arrived" | "failed";

/** Why an agent gave up. `blocked`: a player, or another entity that is no agent, barred its way for about four seconds. */
export type NavFailure = NavPathReason | "blocked";

/** What an agent is doing. */
export interface NavAgentState {
  readonly status: NavAgentStatus;
  /** As it was ordered. Null while idle. */
  readonly goal: Vec3 | null;
  readonly reason: NavFailure | null;
  /** The points that are still ahead. */
  readonly path: readonly Vec3[];
  /** The id of the link that it is crossing. */
  readonly link: string | null;
}

/** The payload of `nav.arrived`, `nav.failed` (with `reason`) and `nav.link` (with `link`). No client is sent them. */
export interface NavAgentEvent {
  /** The entity's id. */
  readonly id: string;
  /** The system's id. */
  readonly system: string;
  readonly goal: Vec3;
  readonly reason?: NavFailure;
  readonly link?: string;
}

/** The agents of one mesh. It holds no state, and its `system` belongs in the game's `systems`. */
export interface NavAgents {
  readonly system: System<NavAgentsContext>;
  readonly mesh: NavMesh;
  /**
   * Sends an entity to a point, or gives false if there is no such entity. Repeating an order that is under way writes
   * nothing, and an agent keeps to its old path until a new one is found, so a chase may call this in every step.
   * @capability Send a creature to a place, round walls and other creatures
   */
  moveTo(ctx: NavAgentsContext, id: string, goal: Vec3, options?: NavMoveOptions): boolean;
  /** Makes it idle. One that is on a link finishes that first. False if there is no such entity. */
  stop(ctx: NavAgentsContext, id: string): boolean;
  /** On a mirror every agent is idle, since their rows are sent to nobody. */
  status(ctx: HasState, id: string): NavAgentStatus;
  state(ctx: HasState, id: string): NavAgentState;
}
