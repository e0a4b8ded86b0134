import { checkCallbacks, checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { freezeValue } from "../../codec/plainValue.js";
import { type OrderUnit, standardOrders } from "./orderKinds.js";
import {
  checkOrderKinds,
  type Order,
  type OrderEnd,
  type OrderKind,
  type OrderRequest,
  runOrder,
  withOrder,
  withProgress,
} from "./orderQueue.js";

/** What a queue can run, and who hears of it. */
export interface OrderQueueOptions<TUnit> {
  /** Defaults to `move`, `attack-move`, `patrol`, `hold` and `stop`. */
  readonly kinds?: readonly OrderKind<TUnit>[];
  onEnd?(order: Order, end: OrderEnd): void;
}

/** One unit's orders, with state of its own. */
export interface OrderQueue<TUnit = OrderUnit> {
  /** Gives null, or `unknown-order`, `invalid-order`, `busy` or `queue-full`, which is at 64. */
  issue(request: OrderRequest): Refusal | null;
  /** Runs the active order. */
  tick(unit: TUnit, dt: number): void;
  active(): Order | null;
  /** Every order, the active one first, as plain data. */
  snapshot(): readonly Order[];
  restore(orders: readonly Order[]): void;
}

/**
 * Makes a queue for a unit that is no entity, or to keep in a store by `snapshot` and `restore`. For a world's entities,
 * `defineOrders` does all of that.
 */
export function createOrderQueue<TUnit extends OrderUnit = OrderUnit>(
  options: OrderQueueOptions<TUnit> = {},
): OrderQueue<TUnit> {
  checkOptions("createOrderQueue", options, ["kinds", "onEnd"]);
  checkCallbacks("createOrderQueue: ", options, ["onEnd"]);
  const kinds = checkOrderKinds<TUnit>("createOrderQueue", options.kinds ?? standardOrders());
  let orders: readonly Order[] = [];
  /** Told once the queue has changed, so that a listener may issue the next order. */
  const ended: [Order, OrderEnd][] = [];
  const note = (order: Order, end: OrderEnd): void => void ended.push([order, end]);

  function become(next: readonly Order[]): null {
    orders = next;
    for (const [order, end] of ended.splice(0)) options.onEnd?.(order, end);
    return null;
  }

  return {
    issue(request) {
      const outcome = withOrder(kinds, orders, request, note);
      if (outcome.ok) return become(outcome.orders);
      const { ok: _ok, ...refusal } = outcome;
      return refusal;
    },
    tick(unit, dt) {
      const [order] = orders;
      if (!order) return;
      const progress = runOrder(kinds, order, unit, checkNumber("The dt of an order queue", dt, 0));
      become(withProgress(orders, order, progress, note));
    },
    active: () => orders[0] ?? null,
    snapshot: () => orders,
    restore: (saved) => void become(freezeValue(checkList("Saved orders", saved), "Saved orders")),
  };
}
