import { describe, expect, onTestFinished, test } from "bun:test";
import { STATE } from "../../state/worldState.js";
import { createTestWorld } from "../../testing/world/createTestWorld.js";
import { backend, gameIn, near, playIn, trianglesOf, WALKERS } from "./grids.fixture.js";
import { voxel } from "./voxel.js";

const level = voxel({ height: 16, groundLevel: 8, hills: 0 });
const editsOf = (ctx) => ctx[STATE].tables.get("voxel:edits").entries();

test("the ground is layered, follows its seed, and ends at its bounds", () => {
  const { ctx } = playIn(level, [0, 8, 0]);
  expect([8, 7, 4, 3, -1].map((y) => level.get(ctx, [-5, y, 9]))).toEqual([null, "grass", "dirt", "stone", null]);
  const heights = (config) => Array.from({ length: 3 }, (_, at) => voxel(config).groundHeightAt(23 * at, -17 * at));
  expect(heights({ seed: "a" })).toEqual(heights({ seed: "a" }));
  expect(heights({ seed: "a" })).not.toEqual(heights({ seed: "b" }));
  expect(heights({ seed: "a" })).not.toEqual(heights({ seed: "a", frequency: 0.1 }));
  const generate = (x, y, _z, block, ground) => (x === 1 && y === ground ? "ore" : block);
  const isle = voxel({
    bounds: { w: 4, d: 4 },
    hills: 0,
    blocks: { ore: { color: "#fc0" } },
    layers: ["sand"],
    generate,
  });
  const there = playIn(isle, [0, 16, 0]).ctx;
  expect([-3, -2, 1, 2].map((x) => isle.get(there, [x, 0, 0]))).toEqual([null, "sand", "sand", null]);
  expect([isle.get(there, [1, 16, 0]), isle.groundHeightAt(2, 0)]).toEqual(["ore", 17]);
  expect(isle.fill(there, [0, 20, 0], [2, 20, 0], "ore")).toEqual({ reason: "out-of-world" });
  expect(isle.set(there, [0, 64, 0], "ore")).toEqual({ reason: "out-of-world" });
  expect(editsOf(there)).toEqual([]);
});

test("only what differs from the seed is stored, and in its own world alone", () => {
  const [{ ctx }, other] = [playIn(level, [0, 8, 0]), playIn(level, [0, 8, 0]).ctx];
  level.fill(ctx, [-1, 12, -1], [-1, 7, -1], null);
  expect(editsOf(ctx)).toEqual([["-1,0,-1", { 511: null }]]);
  expect([ctx, other].map(({ world }) => world.groundHeightAt(-0.5, -0.5))).toEqual([7, 8]);
  level.set(ctx, [-1, 7, -1], "grass");
  expect([editsOf(ctx), ctx.world.groundHeightAt(-0.5, -0.5)]).toEqual([[], 8]);
});

test("an edit whose kind of block the game has dropped is kept and not shown", () => {
  const older = voxel({ height: 16, groundLevel: 8, hills: 0, blocks: { gold: { color: "#fc0" } } });
  const [before, { ctx }] = [playIn(older, [0, 8, 0]).ctx, playIn(level, [0, 8, 0])];
  older.set(before, [3, 7, 3], "gold");
  ctx.hydrate(before.snapshot());
  expect([level.get(ctx, [3, 7, 3]), editsOf(ctx)]).toEqual(["grass", editsOf(before)]);
});

test("in rough ground, solids fill just the blocks, and faces lie just between blocks and air", () => {
  const generate = (x, y, z, block) => ((x * 7 + y * 3 + z * z) % 5 === 0 ? null : block);
  const world = voxel({ bounds: { w: 6, d: 6 }, height: 6, groundLevel: 4, frequency: 0.3, generate });
  const { ctx } = playIn(world, [0, 8, 0]);
  const isSolid = (at) => world.get(ctx, at.map(Math.floor)) !== null;
  const solids = world.solidsNear(-Infinity, -Infinity, Infinity, Infinity);
  let faces = 0;
  for (let cell = 0; cell < 216; cell++) {
    const at = [(cell % 6) - 2.5, Math.floor(cell / 36) + 0.5, (Math.floor(cell / 6) % 6) - 2.5];
    const holds = ({ position, size }) =>
      at.every((value, axis) => Math.abs(value - position[axis] - (axis === 1 ? size[1] / 2 : 0)) < size[axis] / 2);
    expect(solids.filter(holds).length).toBe(Number(isSolid(at)));
    const beside = [0, 1, 2].flatMap((axis) => [-1, 1].map((by) => at.with(axis, at[axis] + by)));
    faces += beside.filter((other) => (isSolid(at) ? other[1] > 0 && !isSolid(other) : other[1] < 0)).length;
  }
  let count = 0;
  for (const column of [-1, 0]) {
    for (const row of [-1, 0]) {
      for (const { middle, normal, wound } of trianglesOf(world.meshChunk(ctx, column, row))) {
        const at = (by) => middle.map((value, axis) => value + 16 * [column, 0, row][axis] + by * normal[axis]);
        expect([wound, isSolid(at(-0.5)) || middle[1] === 0, isSolid(at(0.5))]).toEqual([normal, true, false]);
        count++;
      }
    }
  }
  expect(count).toBe(2 * faces);
});

test("an edit marks its own chunk, and a neighbour only from the border", () => {
  const { ctx } = playIn(level, [0, 8, 0]);
  const revisions = () => [-1, 0, 1].map((column) => level.revisionOf(ctx, column, 0));
  level.set(ctx, [1, 7, 5], null);
  level.set(ctx, [1, 7, 5], null);
  expect(revisions()).toEqual([0, 1, 0]);
  level.set(ctx, [0, 7, 5], null);
  expect(revisions()).toEqual([1, 2, 0]);
});

test("a ray gives the block, its face and the place before it", () => {
  const { ctx } = playIn(level, [0, 8, 0]);
  level.set(ctx, [-4, 9, 0], "wood");
  const cast = (origin, direction, maxDistance = 9) => level.raycast(ctx, { origin, direction, maxDistance });
  const wood = { block: "wood", at: [-4, 9, 0], normal: [1, 0, 0], adjacent: [-3, 9, 0], distance: 3.5 };
  expect(cast([0.5, 9.5, 0.5], [-2, 0, 0])).toEqual({ ...wood, point: [-3, 9.5, 0.5] });
  expect(cast([0.5, 9.5, 0.5], [-2, 0, 0], 3)).toBeNull();
  expect(cast([0.2, 10, 0.5], [1, -1, 1])).toMatchObject({ block: "grass", at: [2, 7, 2], normal: [0, 1, 0] });
  expect(cast([0, 2, 0], [0, 1, 0])).toMatchObject({ block: "stone", normal: [0, 0, 0], distance: 0 });
});

describe.each(WALKERS)("%s", (_, physics) => {
  test("a walker falls into a dug hole, follows a tunnel, meets its roof and is stopped by its end", () => {
    const { ctx, play } = playIn(level, [-2.5, 8, 0.5], { physics });
    expect(play(0.2)).toEqual(near([-2.5, 8, 0.5]));
    level.fill(ctx, [-3, 4, 0], [-3, 7, 0], null);
    expect(play(1)).toEqual(near([-2.5, 4, 0.5]));
    level.fill(ctx, [-2, 4, 0], [2, 5, 0], null);
    expect(play(2, "moveForward")).toEqual(near([2.65, 4, 0.5]));
    for (let step = 0; step < 8; step++) expect(play(0.05, "jump")[1]).toBeWithin(3.95, 4.25);
    expect([undefined, 5, 6.5].map((y) => ctx.world.groundHeightAt(2.5, 0.5, y))).toEqual([8, 4, 8]);
    level.fill(ctx, [2, 0, 0], [2, 3, 0], null);
    expect(play(1.5)[1]).toBeCloseTo(0, 1);
  });

  test("a walker that starts buried comes up, is stopped by a new block, and can jump onto it", () => {
    const { ctx, play } = playIn(level, [8.5, 0, 8.5], { physics });
    const [x, y, z] = play(0.3);
    expect(y).toBeCloseTo(8, 1);
    const [column, row] = [Math.floor(x) + 2, Math.floor(z)];
    level.fill(ctx, [column, 8, row - 2], [column + 12, 8, row + 2], "wood");
    expect(play(1, "moveForward")).toEqual(near([column - 0.35, 8, z]));
    play(0.3, "moveForward", "jump");
    expect(play(1, "moveForward")[1]).toBeCloseTo(9, 1);
  });

  test("a client predicts its walk against the edits", async () => {
    const commands = { build: { apply: (ctx) => level.fill(ctx, [-2, 8, 4], [2, 10, 4], "stone") } };
    const world = createTestWorld({ game: gameIn(level, [0, 8, 0], { physics, commands }), link: { rttMs: 150 } });
    onTestFinished(() => world.close());
    const ann = await world.join("ann");
    await world.wait(ann.run("build", {}));
    ann.setInput({ held: ["moveForward"] });
    await world.advance(2000);
    expect(ann.ctx.scene.entity.get("ann").position).toEqual(near([0, 8, 3.65]));
    expect(ann.stats.corrections).toBe(0);
  });
});

test("a rigid body that sleeps in a cave falls when its block is dug out, also after a restore", () => {
  const body = { kind: "dynamic", lockRotation: true, shape: { kind: "box", halfExtents: [0.3, 0.3, 0.3] } };
  const content = { entityById: (kind) => (kind === "crate" ? { body } : undefined) };
  const { ctx, play } = playIn(level, [0, 8, 0], { physics: { backend }, content });
  level.fill(ctx, [5, 5, 5], [5, 6, 5], null);
  const crate = ctx.scene.entity.spawn("crate", { position: [5.5, 5.8, 5.5] });
  play(3);
  const rested = ctx.scene.entity.get(crate).position[1];
  expect(rested).toBeWithin(4.9, 5.4);
  level.fill(ctx, [5, 2, 5], [5, 4, 5], null);
  const saved = ctx.snapshot();
  for (const isRestored of [false, true]) {
    if (isRestored) ctx.hydrate(saved);
    play(2);
    expect(ctx.scene.entity.get(crate).position[1]).toBeCloseTo(rested - 3, 1);
  }
});

test.each([
  [() => voxel({ height: 300 }), "voxel: height"],
  [() => voxel({ groundLevel: 65 }), "voxel: groundLevel"],
  [() => voxel({ hills: 17 }), "voxel: hills must be a finite number from 0 to 16"],
  [() => voxel({ bounds: { w: 5, d: 4 } }), "even whole numbers"],
  [() => voxel({ layers: ["lava"] }), "voxel: layers[0] must be null or one of grass"],
  [() => voxel({ blocks: { ice: {} } }), "voxel: blocks.ice.color"],
  [() => voxel({ generate: () => undefined }).groundHeightAt(0, 0), "What voxel's generate gives"],
  [() => level.solidsNear(-Infinity, 0, Infinity, 0), "smaller area"],
  [(ctx) => voxel().get(ctx, [0, 0, 0]), "has it as its world"],
  [(ctx) => level.set(ctx, [0.5, 0, 0], null), "A block's x must be a whole number"],
  [(ctx) => level.set(ctx, [0, 0, 0], "lava"), 'not "lava"'],
  [(ctx) => level.fill(ctx, [0, 0, 0], [999, 0, 999], null), "The number of blocks to fill"],
])("refusal %#", (use, message) => expect(() => use(playIn(level, [0, 8, 0]).ctx)).toThrow(message));
