import { describe, expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { seededRng } from "../../math/rng.js";
import { heard } from "../heard.fixture.js";
import { createBuildSocketCatalog } from "./buildSockets.js";
import { contextVerb } from "./contextVerb.js";
import { definePrompts } from "./definePrompts.js";
import { defineTriggers } from "./defineTriggers.js";
import { boxRegion, cylinderRegion, sphereRegion } from "./regions.js";
import { selectSpawnPoint } from "./selectSpawnPoint.js";

const ORIGIN = [0, 0, 0];
const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));

test.each([
  ["box", boxRegion([2, 2, 2], [-2, -2, -2]), boxRegion([-1, -1, -1], [1, 1, 1]), 1 / 8],
  ["sphere", sphereRegion([5, 0, 0], 2), sphereRegion([5, 0, 0], 1), 1 / 8],
  ["cylinder", cylinderRegion(ORIGIN, 2, 4), cylinderRegion(ORIGIN, 1, 3), 3 / 16],
])("samples of a %s are in it, and fall in a part of it by that part's volume", (_, region, part, share) => {
  const rng = seededRng(1);
  const points = Array.from({ length: 4000 }, () => region.sample(rng));
  expect(points.every((point) => region.contains(point) && boxRegion(region.min, region.max).contains(point))).toBe(
    true,
  );
  expect(points.filter(part.contains).length / 4000).toBeWithin(share - 0.02, share + 0.02);
});

test.each([
  [() => sphereRegion(ORIGIN, -1), "radius of a sphere region"],
  [() => boxRegion([0, 0], ORIGIN), "a corner of a box region"],
  [() => defineTriggers("t", { gate: { region: { min: ORIGIN } } }), "gate.region must come from boxRegion"],
  [() => defineTriggers("t", { gate: { region: sphereRegion(ORIGIN, 1), roles: ["hero"] } }), "gate.roles"],
  [() => definePrompts({ objects: { door: { verbs: [] } } }), "objects.door.verbs must list at least 1"],
  [
    () => createBuildSocketCatalog({ wall: [{ type: "a", position: ORIGIN, accepts: ["b"] }] }),
    'wall[0].accepts has "b"',
  ],
  [() => selectSpawnPoint({ candidates: [[0, 0]], random: () => 0 }), "candidates[0]"],
])("a bad definition throws with its path: %#", (define, message) => {
  expect(define).toThrow(message);
});

describe("triggers", () => {
  function watched(options) {
    const triggers = defineTriggers("map", { gate: { region: boxRegion([9, 0, -1], [11, 2, 1]), ...options } });
    const { ctx, steps } = play({ systems: [triggers.system] });
    const events = heard(ctx, "trigger.enter", "trigger.exit");
    const put = (id, x, role = "player") =>
      ctx.scene.entity.spawn(id, { id, role, position: [x, 0, 1], onExisting: "replace" });
    const news = () => steps(2) ?? events.splice(0).map(([name, { entityId }]) => `${name.slice(8)} ${entityId}`);
    return { ctx, triggers, put, news };
  }

  test("tell once of each player who enters, leaves or despawns, and not of others", () => {
    const { ctx, triggers, put, news } = watched();
    put("a", 11);
    put("b", 9);
    put("wolf", 10, "enemy");
    expect([news(), triggers.inside(ctx, "gate")]).toEqual([
      ["enter a", "enter b"],
      ["a", "b"],
    ]);
    put("a", 11.1);
    ctx.scene.entity.despawn("b");
    expect(news()).toEqual(["exit a", "exit b"]);
  });

  test("with kinds, notice those whatever their role", () => {
    const { put, news } = watched({ kinds: ["wolf"] });
    put("a", 10);
    put("wolf", 10, "enemy");
    expect(news()).toEqual(["enter wolf"]);
  });

  test("with once, notice the first alone until they are rearmed", () => {
    const { ctx, triggers, put, news } = watched({ once: true });
    put("a", 10);
    put("b", 10);
    expect(news()).toEqual(["enter a"]);
    put("a", 0);
    expect(news()).toEqual(["exit a"]);
    triggers.rearm(ctx, "gate");
    expect(news()).toEqual(["enter b"]);
  });
});

test("prompts go by priority and then distance, and a command is checked by the same reach", () => {
  const prompts = definePrompts({
    entities: { trader: { verbs: [contextVerb("Talk", "talk", { topic: "prices" })], radius: 4, priority: 1 } },
    objects: { chest: { verbs: [contextVerb("Open", "open"), contextVerb("Smash", "smash")] } },
  });
  const { ctx } = play();
  const { entity, object } = ctx.scene;
  entity.spawn("hero", { id: "ann" });
  entity.spawn("trader", { id: "tom", position: [4, 0, 0] });
  entity.spawn("trader", { id: "ghost", hidden: true });
  for (const [instanceId, x] of Object.entries({ a: 2, b: 1, far: 2.6 }))
    object.place("chest", x, 0, 0, { instanceId });
  expect(prompts.inReach(ctx, "ann").map(({ target }) => target)).toEqual(["tom", "b", "a"]);
  expect(prompts.nearest(ctx, "ann").verbs).toEqual([
    { label: "Talk", command: "talk", args: { topic: "prices", target: "tom" } },
  ]);
  const checks = [
    ["a", "smash"],
    ["a", "talk"],
    ["far", "open"],
  ].map((pair) => prompts.check(ctx, "ann", ...pair));
  expect(checks).toEqual([null, { reason: "out-of-reach" }, { reason: "out-of-reach" }]);
  expect(prompts.nearest(ctx, "nobody")).toBeNull();
});

test.each([
  [{}, 10 / 12],
  [{ distanceBias: "near" }, 2 / 12],
  [{ distanceBias: "none" }, 1 / 2],
  [{ biasStrength: 2 }, 100 / 104],
  [{ distanceBias: "near", minDistance: 2 }, 1],
  [{ distanceBias: "near", minDistance: 99 }, 1],
])("with %j, the far spawn point is picked %d of the time", (options, share) => {
  const choice = {
    candidates: [
      [1, 0, 0],
      [9, 0, 0],
    ],
    avoid: [ORIGIN, [99, 0, 0]],
    random: seededRng(2),
    ...options,
  };
  const far = Array.from({ length: 1000 }, () => selectSpawnPoint(choice)).filter(([x]) => x === 9);
  expect(far.length / 1000).toBeWithin(share - 0.04, share + 0.04);
  expect(selectSpawnPoint({ ...choice, candidates: [] })).toBeNull();
});

test("a piece snaps to a free socket that accepts it, turned to face it", () => {
  const edge = (x, z, facing) => ({ type: "edge", position: [x, 0, z], facing });
  const sockets = createBuildSocketCatalog({
    floor: [edge(0, 2, 0), edge(0, -2, Math.PI), { type: "top", position: [0, 0.2, 0], accepts: ["foot"] }],
    lamp: [{ type: "foot", position: ORIGIN, accepts: ["top"] }],
  });
  const { ctx } = play();
  const place = (kind, instanceId, { position, rotationY }) =>
    ctx.scene.object.place(kind, ...position, { instanceId, rotation: rotationY });
  place("floor", "first", { position: [10, 0, 0], rotationY: Math.PI / 2 });
  const snap = sockets.snap(ctx, "floor", [13, 0, 1]);
  expect([snap.position, Math.abs(snap.rotationY), snap.target]).toEqual([
    closeTo([14, 0, 0]),
    expect.closeTo(Math.PI / 2),
    "first",
  ]);
  place("floor", "second", snap);
  place("lamp", "lamp", sockets.snap(ctx, "lamp", [11, 0, 0]));
  expect(sockets.connections(ctx, "first")).toEqual(["lamp", "second"]);
  expect([sockets.snap(ctx, "floor", [13, 0, 1]), sockets.snap(ctx, "rock", [6, 0, 0])]).toEqual([null, null]);
  expect(sockets.snap(ctx, "floor", [13, 0, 1], 6).position).toEqual(closeTo([18, 0, 0]));
});
