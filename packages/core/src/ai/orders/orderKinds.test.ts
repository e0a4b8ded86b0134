import { expect, test } from "bun:test";
import {
  createOrderQueue,
  defineAttackMoveOrder,
  defineHoldOrder,
  defineMoveOrder,
  definePatrolOrder,
  defineStopOrder,
} from "../../entries/world.js";

const at = (x) => [x, 0, 0];

// The unit arrives at once, and has an enemy the first time that it looks for one.
test.each([
  ["move", defineMoveOrder, { to: at(1) }, "to 1, completed"],
  ["attack-move", defineAttackMoveOrder, { to: at(1) }, "chase, chase, to 1, completed"],
  ["patrol", definePatrolOrder, { waypoints: [at(1), at(2)] }, "chase, chase, to 1, chase, to 2"],
  ["hold", defineHoldOrder, undefined, "halt, guard, halt, guard, halt, guard"],
  ["stop", defineStopOrder, undefined, "halt, completed"],
])("a queue of only %s runs it for three ticks, and knows no other", (kind, define, payload, expected) => {
  const log = [];
  let enemies = 1;
  const unit = {
    moveToward: ([x]) => log.push(`to ${x}`) && "arrived",
    halt: () => log.push("halt"),
    engage: (_dt, chase) => log.push(chase ? "chase" : "guard") && enemies-- > 0,
  };
  const orders = createOrderQueue({ kinds: [define()], onEnd: (_order, end) => log.push(end) });
  expect(orders.issue({ kind: kind === "stop" ? "hold" : "stop" }).reason).toBe("unknown-order");
  expect(orders.issue({ kind, payload })).toBeNull();
  for (let tick = 0; tick < 3; tick++) orders.tick(unit, 1);
  expect(log.join(", ")).toBe(expected);
});
