export { type BehaviorDescriptor, flee, patrol, pursue, wander } from "../ai/behaviors/behaviors.js";
export type * from "../ai/decisions/decisionTypes.js";
export * from "../ai/decisions/defineInterestScheduler.js";
export type { EntityOrders, OrdersConfig } from "../ai/orders/createOrders.js";
export type { EntityUnit, OrderCombat } from "../ai/orders/entityUnit.js";
export { boxFormation, circleFormation, type Formation, wedgeFormation } from "../ai/orders/formations.js";
export type { Order, OrderEnd, OrderKind, OrderRequest } from "../ai/orders/orderQueue.js";
export * from "../ai/perception/definePerception.js";
export * from "../game/defineAi.js";
