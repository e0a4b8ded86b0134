import { describe, expect, test } from "bun:test";
import { grounded } from "../../entries/scene.js";
import { createTestWorld } from "../../entries/testing.js";
import { defineTriggers } from "../../gameplay/places/defineTriggers.js";
import { createAssetCatalog, defineGame, flat, heightfield, seededRng } from "../../index.js";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";
import { biomes } from "../../world/environment/biomes.js";
import { environment } from "../../world/environment/environment.js";
import { pad } from "../../world/environment/pad.js";
import { sky } from "../../world/environment/sky.js";
import { terrain } from "../../world/environment/terrain.js";
import { plots } from "../../world/grids/plots.js";
import { documentOf, gameOf, piece, start, WALL, walk } from "./authored.fixture.js";
import { collectAuthoredTriggers } from "./collectAuthoredTriggers.js";
import { defineScene } from "./defineScene.js";
import { environmentContentFromDocument } from "./environmentContentFromDocument.js";

const RADIUS = 0.35;
const HILL = { strokes: [{ brush: "raise", radius: 4, strength: 3, points: [[10, 10]] }] };
const spawn = (id, x, z, more) => ({ id, kind: "spawn", position: [x, 0, z], ...more });

describe.each([
  ["without a backend", {}],
  ["with a backend", { physics: { backend: () => createPhysicsWorldBackend() } }],
])("a walker %s", (_, config) => {
  const stop = (more, parts, own) =>
    walk(start({ objects: [piece("a", 0, 8, more)], ...parts }, { ...config, ...own }))[2];

  test("stops at an asset's bounds, as they are scaled and turned", () => {
    expect(stop({})).toBeCloseTo(8 - 0.5 - RADIUS, 1);
    expect(stop({ scale: 3 })).toBeCloseTo(8 - 1.5 - RADIUS, 1);
    expect(stop({ scale: 2, rotationY: Math.PI / 2 })).toBeCloseTo(8 - 4 - RADIUS, 1);
    expect(stop({}, { assets: [{ ...WALL, solid: false }] })).toBeGreaterThan(12);
  });

  test("goes by the game's content first, then its catalog, and a generator's size", () => {
    const content = { objectById: () => ({ size: [4, 4, 3] }) };
    expect(stop({ scale: 2 }, {}, { content })).toBeCloseTo(8 - 3 - RADIUS, 1);
    const dims = { footprint: { w: 4, d: 2 }, center: { x: 0, z: -1 }, minY: 0, maxY: 3 };
    const assets = createAssetCatalog({ wall: { url: "own.glb", dims } });
    expect(stop({}, {}, { assets })).toBeCloseTo(8 - 2 - RADIUS, 1);
    expect(stop({ scale: 4 }, { assets: [{ id: "wall", url: "generated:crate" }] })).toBeCloseTo(8 - 2 - RADIUS, 0);
  });

  test("goes through a piece once it is removed, and stops at one that the game places", () => {
    const runner = start({ objects: [piece("a", 0, 4)] }, config);
    runner.step(1 / 20);
    runner.ctx.scene.object.remove("a");
    runner.ctx.scene.object.place("wall", 1.5, 0, 9);
    expect(walk(runner)[2]).toBeCloseTo(9 - 0.5 - RADIUS, 1);
  });
});

test("a client predicts its stop at an authored wall", async () => {
  const world = createTestWorld({ game: gameOf({ objects: [piece("a", 0, 5, { scale: 2 })] }), link: { rttMs: 300 } });
  const ann = await world.join("ann");
  ann.setInput({ held: ["moveForward"] });
  let furthest = 0;
  for (let frame = 0; frame < 60; frame++) {
    await world.advance(40);
    furthest = Math.max(furthest, ann.ctx.sim.renderPose("ann")[2]);
  }
  expect(furthest).toBeCloseTo(5 - 1 - RADIUS, 1);
  await world.close();
});

test("what is grounded follows sculpted ground, on any world that has a height", () => {
  const parts = {
    terrain: HILL,
    objects: [piece("a", 10, 10, { grounded: true }), piece("b", 10, 10)],
    markers: [spawn("s", 10, 10, { grounded: true })],
  };
  const bounds = { w: 50, d: 50 };
  for (const [world, below] of [
    [flat({ bounds }), 0],
    [biomes({ bounds, biomes: [{ id: "plain", terrain: { height: 0, baseHeight: 1 } }] }), 1],
    [heightfield({ bounds, heightAt: () => 2 }), 2],
    [environment({ terrain: terrain({ bounds, height: 0, sculpt: [{ center: [10, 10], radius: 9, height: 5 }] }) }), 5],
  ]) {
    const game = defineGame({ ...gameOf(parts, { world }) });
    const { ctx } = start(parts, game);
    expect(grounded(ctx, 10, 10)).toEqual([10, expect.closeTo(below + 3), 10]);
    const heights = [...ctx.scene.object.list(), game.scene.marker(ctx, "s")].map(({ position }) => position[1]);
    expect([ctx.world.groundHeightAt(10, 10), ...heights]).toEqual([below + 3, below + 3, 0, below + 3]);
    expect(game.world.bounds).toEqual(bounds);
  }
});

test("roads and a sky join the world once, and another document takes their place", () => {
  const points = [
    [0, 0, 0],
    [20, 0, 0],
    [20, 0, 20],
  ];
  const paths = [{ id: "r", kind: "road", points, width: 4, closed: true, meta: { color: "#123" } }];
  const game = defineGame(gameOf({ paths, environment: { sky: { hour: 5 } }, markers: [spawn("s", 1, 1)] }));
  expect(game.world.parts).toMatchObject([
    {
      kind: "road",
      width: 4,
      color: "#123",
      path: [
        [0, 0],
        [20, 0],
        [20, 20],
        [0, 0],
      ],
    },
    { kind: "sky", hour: 5 },
  ]);
  const other = defineGame({ ...game, scene: game.scene.withDocument({ version: 1, markers: [spawn("s", 7, 7)] }) });
  expect([other.world.kind, other.assets]).toEqual(["flat", undefined]);
  expect(game.scene.marker(start({}, other).ctx, "s").position).toEqual([7, 0, 7]);
});

test("a document's terrain options and sky take the place of the game's", () => {
  const world = environment({ terrain: terrain({ seed: "a", height: 5 }), sky: sky({ hour: 1 }) });
  const game = gameOf({ terrain: { seed: "b" }, environment: { sky: { hour: 2 } } }, { world });
  expect(game.world.groundHeightAt(30, 7)).toBe(terrain({ seed: "b", height: 5 }).shapeGround()(30, 7));
  expect(game.world.parts).toMatchObject([{ kind: "terrain" }, { hour: 2 }]);
});

test("what cannot be honoured is refused, with its name", () => {
  const world = biomes({ biomes: [{ id: "plain" }] });
  expect(() => gameOf({ terrain: { seed: "b" } }, { world })).toThrow("seed, which the game's biomes decide");
  expect(() => gameOf({ terrain: HILL }, { world: plots({}) })).toThrow("a plots world cannot take");
  const paths = [
    {
      id: "r",
      kind: "road",
      points: [
        [0, 0, 0],
        [1, 0, 0],
      ],
      meta: { color: "red" },
    },
  ];
  expect(() => gameOf({ paths })).toThrow(/road "r".*color/);
  expect(() => gameOf({ assets: [{ id: "x", url: "generated:crates" }] })).toThrow(/asset "x".*crates/);
  expect(() => defineScene('{\n"version": 1,,}')).toThrow(/line 2/i);
  expect(() => defineGame({ name: "g", scene: documentOf({}) })).toThrow("defineScene()");
  expect(() => gameOf({}).scene.markers("spawn")).toThrow("ctx");
});

test("a game's own kinds resolve to objects and parts, which stand on the finished ground", () => {
  const markers = [{ id: "camp", kind: "camp", position: [5, 0, 5], meta: { tents: 2 } }];
  const camp = ({ position: [x, , z], meta }, { rng }) => ({
    parts: [pad({ center: [x, z], size: { w: 8, d: 8 }, height: 2 })],
    objects: [
      ...Array.from({ length: meta.tents }, () => ({ catalogId: "tent", position: [x + rng(), 0, z], grounded: true })),
      { key: "fire", catalogId: "fire", position: [x, 0, z], state: { lit: true } },
    ],
  });
  const [first, second] = [0, 1].map(() => start({ markers }, { kinds: { camp } }).ctx.scene.object.list());
  expect(first.map((it) => [it.instanceId, it.position[1]])).toEqual([
    ["camp#0", 2],
    ["camp#1", 2],
    ["camp#fire", 0],
  ]);
  expect(second).toEqual(first);
  const twice = { key: "a", catalogId: "x", position: [0, 0, 0] };
  for (const [result, message] of [
    [{ objects: [twice, twice] }, "camp#a"],
    [{ objects: [{ ...twice, position: [0] }] }, "position"],
    [{ object: [] }, "objects"],
    [{ parts: [{}] }, "must come from"],
  ])
    expect(() => gameOf({ markers }, { kinds: { camp: () => result } })).toThrow(message);
});

test("rules find places by kind and id, and navmeshes by name", () => {
  const mesh = { version: 1, vertices: [0, 0, 0, 9, 0, 0, 9, 0, 9, 0, 0, 9], polygons: [[0, 1, 2, 3]] };
  const game = gameOf({
    markers: [spawn("b", 1, 1), spawn("a", 2, 2), { ...spawn("c", 3, 3), kind: "shop" }],
    volumes: [{ id: "v", kind: "pen", shape: "box", position: [5, 1, 5], size: [8, 2, 2], rotationY: Math.PI / 4 }],
    paths: [
      {
        id: "p",
        kind: "patrol",
        points: [
          [0, 0, 0],
          [1, 0, 0],
        ],
      },
    ],
    bakes: [{ id: "default", mesh }],
  });
  const [{ scene }, { ctx }] = [game, start({}, game)];
  expect(scene.markers(ctx, "spawn").map(({ id }) => id)).toEqual(["a", "b"]);
  expect([scene.markers(ctx).length, scene.marker(ctx, "v"), scene.paths(ctx, "road")]).toEqual([3, null, []]);
  expect([scene.path(ctx, "p").kind, scene.volumes(ctx, "pen")[0].id]).toEqual(["patrol", "v"]);
  // Turned an eighth, its long side runs from -X +Z to +X -Z.
  const region = scene.region(ctx, "v");
  expect([region.contains([7, 1, 3]), region.contains([7, 1, 7])]).toEqual([true, false]);
  expect(region.max[0]).toBeCloseTo(5 + 5 * Math.SQRT1_2);
  const rng = seededRng(1);
  for (let draw = 0; draw < 20; draw++) expect(region.contains(region.sample(rng))).toBe(true);
  expect(scene.navMesh().findPath([1, 0, 1], [8, 0, 8])).toBeTruthy();
  expect(() => scene.navMesh("giants")).toThrow("default");
});

test("authored triggers hear a walker", () => {
  const volume = (id, shape, z, more) => ({
    id,
    kind: "trigger",
    shape,
    position: [0, 0.5, z],
    size: [2, 2, 2],
    ...more,
  });
  const volumes = [
    volume("a", "box", 3),
    volume("b", "sphere", 6),
    volume("c", "cylinder", 9),
    volume("d", "box", 3, { meta: { roles: ["npc"] } }),
    volume("e", "box", 3, { kind: "pen" }),
  ];
  const { system } = defineTriggers("zones", collectAuthoredTriggers(documentOf({ volumes })));
  const runner = start({ volumes }, { systems: [system] });
  const entered = [];
  runner.ctx.game.events.on("trigger.enter", ({ trigger }) => entered.push(trigger));
  walk(runner);
  expect(entered).toEqual(["a", "b", "c"]);
});

test("a terrain in code takes its extent, clearings and strokes from a document, once", () => {
  const parts = { terrain: HILL, markers: [spawn("s", -40, 0), { ...spawn("t", 0, 0), kind: "tree" }] };
  const { bounds, clearings, sculpt } = environmentContentFromDocument(documentOf(parts), { padding: 10 });
  expect([bounds, clearings]).toEqual([{ w: 100, d: 48 }, [{ center: [-40, 0], radius: 6 }]]);
  const bare = environment({ terrain: terrain({ seed: "a" }) });
  const world = environment({ terrain: terrain({ seed: "a", bounds, flatten: clearings, sculpt }) });
  for (const ground of [world, gameOf(parts, { world }).world]) {
    expect(ground.groundHeightAt(10, 10)).toBeCloseTo(bare.groundHeightAt(10, 10) + 3);
    expect(ground.groundHeightAt(-44, 2)).toBeCloseTo(bare.groundHeightAt(-40, 0));
  }
});

test("the digest follows what rules can depend on, and not what is only seen", () => {
  const digest = (parts) => defineScene(documentOf({ objects: [piece("a", 0, 0)], ...parts })).digest;
  const seen = { lights: [{ id: "l", position: [0, 0, 0] }], objects: [piece("a", 0, 0, { label: "Gate" })] };
  expect(digest(seen)).toBe(digest({}));
  const changes = [{}, { terrain: HILL }, { objects: [piece("a", 0, 1)] }, { assets: [{ ...WALL, solid: false }] }];
  expect(new Set(changes.map(digest)).size).toBe(4);
});
