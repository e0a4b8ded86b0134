import { expect, test } from "bun:test";
import { defineOrders } from "../../game/defineAi.js";
import { play } from "../../game/play.fixture.js";
import { heard } from "../../gameplay/heard.fixture.js";
import { defineNavAgents } from "../nav/agents/defineNavAgents.js";
import { createNavMesh } from "../nav/createNavMesh.js";
import { meshOf, slab } from "../nav/plans.fixture.js";
import { definePerception } from "../perception/definePerception.js";
import { patrol } from "./behaviors.js";

const agents = defineNavAgents({ mesh: createNavMesh(meshOf([slab(-20, -20, 20, 20)])), speed: 1 });
const north = patrol({ waypoints: [[0, 0, 19]], speed: 1 });
const east = { kind: "move", payload: { to: [2, 0, 0] } };
const content = { entityById: () => ({ stats: { health: { max: 1 } } }) };

function field(config = {}) {
  const orders = defineOrders("army", { speed: 1, ...config });
  const game = play({ content, systems: [orders.system, agents.system] });
  game.entity.spawn("orc", { id: "u" });
  /** Where the unit is after a second. */
  const walked = () => {
    game.steps(20);
    const [x, , z] = game.entity.get("u").position;
    return [x, z].map((value) => Math.round(value * 4) / 4 + 0);
  };
  return { ...game, orders, walked, kill: () => game.entity.effect({ to: "u", effect: "damage", amount: 1 }) };
}

test("a trip ends a walk, and a walk ends a trip", () => {
  const { ctx, entity, walked } = field();
  entity.behave("u", north);
  agents.moveTo(ctx, "u", [9, 0, 0]);
  expect([walked(), entity.walking("u")]).toEqual([[1, 0], null]);
  entity.behave("u", patrol({ waypoints: [[1, 0, 9]], speed: 1 }));
  expect([walked(), agents.status(ctx, "u")]).toEqual([[1, 1], "idle"]);
});

test.each([{}, { agents }])("an order ends a walk or a trip, and a later walk waits for it (%#)", (config) => {
  const { ctx, entity, orders, walked, steps, failures } = field(config);
  entity.behave("u", north);
  orders.issue(ctx, "u", { kind: "hold" });
  expect([walked(), entity.walking("u")]).toEqual([[0, 0], null]);
  agents.moveTo(ctx, "u", [0, 0, -9]);
  orders.issue(ctx, "u", east);
  steps(1);
  entity.behave("u", north);
  expect(walked()).toEqual([1, 0]);
  expect([walked()[0], walked()[1], failures]).toEqual([2, 1, []]);
});

test("a dead agent stands until it is revived, and senses nothing", () => {
  const { ctx, entity, walked, kill } = field();
  const senses = definePerception("orcs", { kinds: ["orc"], fieldOfView: 2 * Math.PI });
  const sensed = () => [senses.canSee(ctx, "u", "ann"), senses.noise(ctx, { position: [0, 0, 0], range: 9 })];
  entity.spawn("hero", { id: "ann", position: [0, 0, 5] });
  agents.moveTo(ctx, "u", [9, 0, 0]);
  kill();
  expect([walked(), sensed()]).toEqual([
    [0, 0],
    [false, []],
  ]);
  entity.stats.set("u", "health", { current: 1 });
  expect([walked(), sensed()]).toEqual([
    [1, 0],
    [true, ["u"]],
  ]);
});

test("units do not give a hidden enemy away by going for it", () => {
  const { ctx, entity, orders, walked } = field({ combat: { sight: 9, range: 1, isEnemy: () => true, attack() {} } });
  entity.spawn("thief", { position: [0, 0, 5], hidden: true });
  orders.issue(ctx, "u", { ...east, kind: "attack-move" });
  expect(walked()).toEqual([1, 0]);
});

test("an order that throws fails once, and the next goes on", () => {
  const { ctx, orders, walked, failures } = field({ kinds: [{ kind: "dance", update: () => null.step }] });
  const ended = heard(ctx, "order.ended");
  orders.issue(ctx, "u", { kind: "dance" });
  orders.issue(ctx, "u", { ...east, policy: "append" });
  expect([walked(), failures.length, ended.map(([, { end }]) => end)]).toEqual([[1, 0], 1, ["failed"]]);
});

test("whatever a client sends as an order is refused, and orders need their system", () => {
  const { ctx, orders } = field({ agents });
  const requests = [
    null,
    "move",
    { ...east, units: ["u"] },
    { kind: "move", payload: { to: { length: 3, 0: 1, 1: 0, 2: 1 } } },
    { kind: "hold", payload: "x".repeat(999) },
  ];
  expect(requests.map((request) => orders.issue(ctx, "u", request).reason).join()).toBe(
    "unknown-order,unknown-order,invalid-order,invalid-order,invalid-order",
  );
  expect(() => orders.issue(play().ctx, "u", east)).toThrow('Add the system of Orders "army"');
});
