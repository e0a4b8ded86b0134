import { createDecisionGraph } from "../ai/decisions/createDecisionGraph.js";
import type { DecisionGraph, DecisionGraphConfig } from "../ai/decisions/decisionTypes.js";
import { createOrders, type EntityOrders, type OrdersConfig } from "../ai/orders/createOrders.js";
import type { GameContext } from "./gameContextTypes.js";

/**
 * Defines a behaviour tree with utility choices. A cycle, an unknown name or a bad field throws here, with its path. Each
 * entity's thought is atomic, so one that throws stops no other.
 * @capability Give creatures a behaviour tree or utility AI
 */
export function defineDecisionGraph(key: string, config: DecisionGraphConfig<GameContext>): DecisionGraph<GameContext> {
  return createDecisionGraph(key, config);
}

/**
 * Defines order queues for entities.
 * @capability Order units to move, attack-move, patrol, hold and stop
 */
export function defineOrders(key: string, config: OrdersConfig<GameContext> = {}): EntityOrders<GameContext> {
  return createOrders(key, config);
}
