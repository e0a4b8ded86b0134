import { checkCallback, checkCallbacks, checkList, checkOptions, checkString } from "../../base/checkOptions.js";
import { messageOf } from "../../base/errors.js";
import { type Outcome, refuse } from "../../base/result.js";
import { freezeValue, valuesEqual } from "../../codec/plainValue.js";

/** One issued order, as plain data. */
export interface Order<TPayload = unknown, TState = unknown> {
  /** Rises with each order of a queue, until that is empty. */
  readonly id: number;
  readonly kind: string;
  readonly payload: TPayload;
  /** Its kind's own note of its progress. It starts as null, and outlasts a pre-emption. */
  readonly state: TState | null;
}

/** What to do, and how it takes its place among other orders. */
export interface OrderRequest {
  readonly kind: string;
  readonly payload?: unknown;
  /**
   * `replace`, the default, cancels all others. `append` waits its turn. `front` pre-empts the others, which resume
   * after it. `reject` is refused as `busy` unless there are none.
   */
  readonly policy?: "replace" | "append" | "front" | "reject";
}

/** How an order ended. */
export type OrderEnd = "completed" | "failed" | "canceled";

/** How an order fared in one tick. `state` replaces its note. */
export interface OrderProgress<TState = unknown> {
  readonly status: "running" | "completed" | "failed";
  readonly state?: TState;
}

/** One kind of order, for units of some type. */
export interface OrderKind<TUnit, TPayload = unknown, TState = unknown> {
  readonly kind: string;
  /** Throws if a payload is wrong, which refuses the order as `invalid-order`. */
  check?(payload: TPayload): void;
  update(order: Order<TPayload, TState>, unit: TUnit, dt: number): OrderProgress<TState>;
}

/** The orders of one unit, the active one first. */
export type Orders = readonly Order[];

/** Takes each order that ends. */
export type OrderListener = (order: Order, end: OrderEnd) => void;

/** The most orders that one unit holds. */
const MAX_ORDERS = 64;
const POLICIES = ["replace", "append", "front", "reject"];

/** Indexes kinds by name. A bad or repeated one throws. */
export function checkOrderKinds<TUnit>(
  label: string,
  kinds: readonly OrderKind<TUnit>[],
): Map<string, OrderKind<TUnit>> {
  const byName = new Map<string, OrderKind<TUnit>>();
  for (const [index, kind] of checkList(`${label}: kinds`, kinds, 1).entries()) {
    const path = `${label}: kinds[${index}]`;
    checkOptions(path, kind, ["kind", "check", "update"]);
    checkCallback(`${path}.update`, kind.update);
    checkCallbacks(`${path}.`, kind, ["check"]);
    if (byName.has(checkString(`${path}.kind`, kind.kind))) throw new Error(`${path} repeats "${kind.kind}".`);
    byName.set(kind.kind, kind);
  }
  return byName;
}

/** The orders after a request, or `unknown-order`, `invalid-order`, `busy` or `queue-full`. */
export function withOrder<TUnit>(
  kinds: ReadonlyMap<string, OrderKind<TUnit>>,
  orders: Orders,
  request: OrderRequest,
  onEnd: OrderListener,
): Outcome<{ readonly orders: Orders }> {
  const { kind, policy = "replace" } = request ?? {};
  if (!kinds.has(kind)) return refuse("unknown-order");
  if (!POLICIES.includes(policy)) return refuse("invalid-order", `policy must be one of ${POLICIES.join(", ")}.`);
  const id = 1 + Math.max(0, ...orders.map((order) => order.id));
  let order: Order;
  try {
    checkOptions("An order", request, ["kind", "payload", "policy"]);
    order = freezeValue({ id, kind, payload: request.payload ?? null, state: null }, "order");
    kinds.get(kind)?.check?.(order.payload);
  } catch (error) {
    return refuse("invalid-order", messageOf(error));
  }
  if (policy === "reject" && orders.length > 0) return refuse("busy");
  if (policy !== "replace" && orders.length >= MAX_ORDERS) return refuse("queue-full");
  const kept = policy === "replace" ? [] : orders;
  if (policy === "replace") for (const other of orders) onEnd(other, "canceled");
  return { ok: true, orders: Object.freeze(policy === "front" ? [order, ...kept] : [...kept, order]) };
}

/** Runs the active order for one tick. It fails if the game no longer has its kind. */
export function runOrder<TUnit>(
  kinds: ReadonlyMap<string, OrderKind<TUnit>>,
  order: Order,
  unit: TUnit,
  dt: number,
): OrderProgress {
  return kinds.get(order.kind)?.update(order, unit, dt) ?? { status: "failed" };
}

/** The orders after one of them has run. It may have issued others meanwhile. They are the same list if nothing changed. */
export function withProgress(
  orders: Orders,
  order: Order,
  { status, state }: OrderProgress,
  onEnd: OrderListener,
): Orders {
  if (!orders.includes(order)) return orders;
  if (status !== "running") {
    onEnd(order, status);
    return Object.freeze(orders.filter((other) => other !== order));
  }
  if (state === undefined || valuesEqual(state, order.state)) return orders;
  const noted = freezeValue({ ...order, state }, `The state of order "${order.kind}"`);
  return Object.freeze(orders.map((other) => (other === order ? noted : other)));
}
