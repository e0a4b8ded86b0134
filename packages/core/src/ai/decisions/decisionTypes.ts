import type { System } from "../../sim/systems.js";
import type { HasState } from "../../state/worldState.js";
import type { BehaviorDescriptor } from "../behaviors/behaviors.js";
import type { Perception } from "../perception/definePerception.js";
import type { InterestScheduler } from "./defineInterestScheduler.js";

/** How a node fared. */
export type DecisionStatus = "success" | "failure" | "running";

/** A part of a decision graph, as plain data. A string stands for one of the graph's `nodes`. */
export type DecisionNode =
  | string
  /** Takes the first child that does not fail. It starts from the first at each thought, so that one can interrupt. */
  | { readonly type: "selector"; readonly children: readonly DecisionNode[] }
  /** Takes its children in turn until one fails. It resumes the one that runs, if the conditions before that still hold. */
  | { readonly type: "sequence"; readonly children: readonly DecisionNode[] }
  | { readonly type: "condition"; readonly name: string; readonly args?: unknown; readonly not?: boolean }
  | { readonly type: "action"; readonly name: string; readonly args?: unknown }
  /** Runs for some game seconds. */
  | { readonly type: "wait"; readonly seconds: number }
  /** A selector over the options that score above zero, best first. The one that runs has `stickiness` added. */
  | { readonly type: "utility"; readonly options: readonly UtilityOption[]; readonly stickiness?: number };

/** One choice of a utility node. */
export interface UtilityOption {
  /** The name of one of the graph's `scores`. */
  readonly score: string;
  readonly args?: unknown;
  /** Multiplies the score. Defaults to 1. */
  readonly weight?: number;
  readonly node: DecisionNode;
}

/** What a condition, action or score is told. */
export interface Thought {
  /** The entity that thinks. */
  readonly id: string;
  /** The game seconds between its thoughts. */
  readonly dt: number;
  /** The node's own `args`. */
  readonly args: unknown;
}

/** Does something. Giving nothing is success. One that is `running` is called again at the next thought. */
// biome-ignore lint/suspicious/noConfusingVoidType: an action may end with any call that gives nothing
export type DecisionAction<C> = (ctx: C, thought: Thought) => DecisionStatus | void;

/** A graph, and the functions that its names stand for. */
export interface DecisionGraphConfig<C> {
  readonly root: DecisionNode;
  /** Parts by name, for use in several places. */
  readonly nodes?: Readonly<Record<string, DecisionNode>>;
  readonly conditions?: Readonly<Record<string, (ctx: C, thought: Thought) => boolean>>;
  readonly actions?: Readonly<Record<string, DecisionAction<C>>>;
  readonly scores?: Readonly<Record<string, (ctx: C, thought: Thought) => number>>;
  /** Called before another action runs in place of one that was running, or when none does. */
  onInterrupt?(ctx: C, id: string, action: string): void;
  /** Without it, each entity thinks in every step. */
  readonly scheduler?: InterestScheduler;
  /** Has each entity look around before it thinks. */
  readonly senses?: Perception;
}

/** A mind for any number of entities. Put its `system` in the game's `systems`. Dead entities do not think. */
export interface DecisionGraph<C> {
  readonly system: System<C>;
  /** For `behaviors` in `spawn`, or for `behave`. */
  readonly behavior: BehaviorDescriptor;
  /** The name of the action that an entity is running, `"wait"`, or null. Clients are not sent it. */
  running(ctx: HasState, id: string): string | null;
  /** Has an entity think no more. */
  release(ctx: HasState, id: string): void;
}
