import { describe, expect, test } from "bun:test";
import { defineOrders } from "../../game/defineAi.js";
import { play } from "../../game/play.fixture.js";
import { heard } from "../../gameplay/heard.fixture.js";
import { defineNavAgents } from "../nav/agents/defineNavAgents.js";
import { createNavMesh } from "../nav/createNavMesh.js";
import { planOf } from "../nav/plans.fixture.js";
import { createOrderQueue } from "./createOrderQueue.js";
import { boxFormation, circleFormation, placeFormation, wedgeFormation } from "./formations.js";

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const move = (x, z, policy) => ({ kind: "move", payload: { to: [x, 0, z] }, policy });

describe("a queue", () => {
  function queue() {
    const log = [];
    const orders = createOrderQueue({ onEnd: ({ kind }, end) => log.push(`${kind} ${end}`) });
    const unit = { moveToward: ([x]) => log.push(x) && (x < 0 ? "blocked" : "arrived"), halt: () => log.push("halt") };
    const run = (ticks) => Array.from({ length: ticks }, () => orders.tick(unit, 1)) && log.splice(0).join(", ");
    return { orders, run };
  }

  test("appends, replaces, and resumes a pre-empted order where it was, through a save", () => {
    const { orders, run } = queue();
    orders.issue(move(9, 0));
    orders.issue({
      kind: "patrol",
      payload: {
        waypoints: [
          [1, 0, 0],
          [2, 0, 0],
        ],
        loop: false,
      },
    });
    orders.issue(move(-1, 0, "append"));
    expect(run(1)).toBe("move canceled, 1");
    orders.issue({ kind: "stop", policy: "front" });
    const twin = queue();
    twin.orders.restore(JSON.parse(JSON.stringify(orders.snapshot())));
    expect([twin.run(9), twin.orders.active()]).toEqual([
      "halt, stop completed, 2, patrol completed, -1, move failed",
      null,
    ]);
  });

  test("refuses what is wrong or too much, and keeps its orders", () => {
    const { orders } = queue();
    for (let i = 0; i < 64; i++) expect(orders.issue(move(i, 0, "append"))).toBeNull();
    const requests = [
      { kind: "fly" },
      { kind: "move" },
      move(Number.NaN, 0),
      move(1, 1, "soon"),
      move(1, 1, "reject"),
      move(1, 1, "front"),
    ];
    expect(requests.map((request) => orders.issue(request).reason).join()).toBe(
      "unknown-order,invalid-order,invalid-order,invalid-order,busy,queue-full",
    );
    expect(orders.snapshot()).toHaveLength(64);
  });
});

test("formations have their shapes", () => {
  expect(boxFormation({ spacing: 2 })(5)).toEqual([
    [-2, 1],
    [0, 1],
    [2, 1],
    [-1, -1],
    [1, -1],
  ]);
  expect(wedgeFormation({ spacing: 1 })(3)).toEqual([
    [0, 0],
    [-1, -1],
    [1, -1],
  ]);
  expect(circleFormation({ spacing: Math.SQRT2 })(4)).toEqual(
    [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ].map((slot) => near(slot)),
  );
});

test("a group that is already in formation keeps its places", () => {
  const units = [
    [1, 0, 1],
    [-1, 0, -1],
    [1, 0, -1],
    [-1, 0, 1],
  ];
  expect(placeFormation(boxFormation({ spacing: 2 }), units, [50, 0, 0])).toEqual(
    units.map(([x, y, z]) => near([x + 50, y, z])),
  );
});

test("a game's own formation is left as it is, and must give each unit two numbers", () => {
  const pair = [
    [1, 0],
    [-1, 2],
  ];
  const units = [
    [0, 0, 0],
    [0, 0, 1],
  ];
  const place = (slots) => placeFormation(() => slots, units, [0, 0, 9]);
  const places = [near([-1, 0, 9]), near([1, 0, 11])];
  expect([place(pair), place(pair)]).toEqual([places, places]);
  expect(() => place([[0, 0]])).toThrow("gave 1 places for 2 units");
  expect(() => place([[0, 0], [0]])).toThrow("place 1 of a formation");
});

describe("entities", () => {
  const combat = {
    sight: 4,
    range: 1,
    isEnemy: (ctx, _, other) => ctx.scene.entity.get(other).name === "orc",
    attack: (ctx, from, to, dt) => void ctx.scene.entity.effect({ from, to, effect: "damage", amount: 10 * dt }),
  };
  function army(config = {}) {
    const orders = defineOrders("army", { combat, speed: 5, ...config });
    const content = { entityById: () => ({ stats: { health: { max: 5 } } }), objectById: () => ({ size: [9, 3, 1] }) };
    const { ctx, steps, failures } = play({
      content,
      systems: [orders.system, ...(config.agents ? [config.agents.system] : [])],
    });
    const { entity } = ctx.scene;
    entity.spawn("knight", { id: "a", position: [0.5, 0, 0.5] });
    const ends = heard(ctx, "order.ended");
    const run = (request, count = 120) => {
      if (request) expect(orders.issue(ctx, "a", request)).toBeNull();
      steps(count);
      expect(failures).toEqual([]);
      return ends.splice(0).map(([, { order, end }]) => `${order.kind} ${end}`);
    };
    return { ctx, entity, orders, run };
  }

  test.each([
    ["move", { to: [0, 0, 12] }, false, 12],
    ["attack-move", { to: [0, 0, 12] }, true, 12],
    [
      "patrol",
      {
        waypoints: [
          [0, 0, 12],
          [0, 0, 2],
        ],
        loop: false,
      },
      true,
      2,
    ],
    ["hold", undefined, false, 0.5],
  ])("%s fights on its way, or not", (kind, payload, fights, z) => {
    const { entity, run } = army();
    entity.spawn("orc", { id: "orc", position: [2, 0, 3] });
    run({ kind, payload });
    expect([entity.isDead("orc"), entity.get("a").position[2], entity.get("a").velocity]).toEqual([
      fights,
      expect.closeTo(z),
      [0, 0, 0],
    ]);
  });

  test("hold fights what comes in range, until a stop", () => {
    const { entity, run } = army();
    entity.spawn("orc", { id: "orc", position: [1, 0, 1] });
    expect([run({ kind: "hold" }), entity.isDead("orc"), run({ kind: "stop" })]).toEqual([
      [],
      true,
      ["hold canceled", "stop completed"],
    ]);
  });

  test("a move into a wall fails, and the next order runs", () => {
    const { ctx, orders, run } = army();
    ctx.scene.object.place("wall", 0, 0, 3);
    orders.issue(ctx, "a", move(0.5, 9));
    expect(run(move(0, -3, "append"))).toEqual(["move failed", "move completed"]);
  });

  test("with agents, they go round what is in the way, fight, and fail where there is no way", () => {
    const agents = defineNavAgents({ mesh: createNavMesh(planOf([".....", "####.", ".....", "#####", "....."])) });
    const { entity, run } = army({ agents, combat: { ...combat, sight: 1.5 } });
    entity.spawn("orc", { id: "orc", position: [2.5, 0, 2.9] });
    expect(run({ ...move(0.5, 2.5), kind: "attack-move" }, 200)).toEqual(["attack-move completed"]);
    expect([entity.get("a").position, entity.isDead("orc")]).toEqual([near([0.5, 0, 2.5], 0), true]);
    expect(run(move(0.5, 4.5))).toEqual(["move failed"]);
  });

  test("a group is ordered whole or not at all, and arrives in formation", () => {
    const { ctx, entity, orders, run } = army();
    entity.spawn("knight", { id: "b", position: [-0.5, 0, 0.5] });
    orders.issue(ctx, "b", { kind: "hold" });
    expect(orders.issue(ctx, ["a", "b"], move(0, 9, "reject"))).toEqual({ reason: "busy" });
    expect([orders.issue(ctx, ["a", "c"], move(0, 9)), orders.list(ctx, "a")]).toEqual([
      { reason: "unknown-entity" },
      [],
    ]);
    orders.issue(ctx, ["a", "b"], move(0, 9), boxFormation({ spacing: 4 }));
    run();
    expect(entity.list().map(({ position }) => position)).toEqual([near([2, 0, 9]), near([-2, 0, 9])]);
  });

  test("a game's own kind keeps notes, and may despawn its unit", () => {
    const fuse = {
      kind: "fuse",
      update: ({ state }, { ctx, id }) => ({
        status: state === 2 && ctx.scene.entity.despawn(id) ? "completed" : "running",
        state: state + 1,
      }),
    };
    const { ctx, entity, orders, run } = army({ kinds: [fuse] });
    run({ kind: "fuse" }, 2);
    expect(orders.list(ctx, "a")).toMatchObject([{ state: 2 }]);
    run(undefined, 1);
    expect([entity.ids(), orders.list(ctx, "a")]).toEqual([[], []]);
    expect(() => defineOrders("x", { kinds: [{ ...fuse, kind: "move" }] })).toThrow('repeats "move"');
  });
});
