import { expect, test } from "bun:test";
import { defineStreaming } from "../game/defineStreaming.js";
import { DEFAULT_WALK_CODES } from "../input/bindings.js";
import { createPhysicsWorldBackend } from "../movement/bodies/createPhysicsWorldBackend.js";
import { defineStructure } from "../movement/defineStructure.js";
import { asyncMemoryWorldStore } from "../persist/memoryWorldStore.js";
import { STATE } from "../state/worldState.js";
import { createTestWorld } from "../testing/world/createTestWorld.js";
import { frontier, open } from "./frontier.fixture.js";

const bare = { generate: undefined };
const physics = { backend: createPhysicsWorldBackend({ onWarning() {} }), gravity: 10 };

test("a structure that is only unloaded is not taken for a destroyed one", async () => {
  const fort = defineStructure("fort", { debris: () => null });
  const { ctx, object, goTo } = await open(frontier(bare), asyncMemoryWorldStore());
  await goTo(0, 5);
  fort.add(ctx, object.place("post", 1, 0, 1, { instanceId: "post" }), { anchored: true });
  fort.add(ctx, object.place("beam", 1, 2, 1, { instanceId: "beam" }), { links: ["post"] });
  await goTo(900, 20);
  expect([fort.settle(ctx), fort.ids(ctx)]).toEqual([[], ["beam", "post"]]);
  await goTo(0);
  object.remove("post");
  expect(fort.settle(ctx)).toMatchObject([{ instanceId: "beam" }]);
});

test("joined entities go and return together across a border, with their joints and emitters", async () => {
  const [rules, store] = [frontier(bare, { physics }), asyncMemoryWorldStore()];
  const world = await open(rules, store);
  const body = { shape: { kind: "sphere", radius: 0.5 } };
  for (const [id, x] of Object.entries({ cart: 63, ox: 65, calf: 67 }))
    world.entity.spawn(id, { id, position: [x, 0.5, 9], body });
  world.ctx.physics.addJoint({ id: "yoke", kind: "rope", a: "cart", b: "ox", length: 3 });
  world.ctx.physics.addJoint({ id: "lead", kind: "rope", a: "calf", b: "ox", length: 3 });
  world.ctx.particles.attach("lamp", {}, { follow: "cart" });
  const ties = ({ ctx }) => [ctx[STATE].tables.get("physics:joints").entries(), ctx.particles.emitters()];
  const before = ties(world);
  await world.goTo(200, 20);
  expect(ties(world)).toEqual(before);
  await world.goTo(900, 20);
  expect([world.entity.ids(), ties(world)]).toEqual([["ann"], [[], []]]);
  await world.session.close();

  const back = await open(rules, store);
  await back.goTo(64, 10);
  expect(ties(back)).toEqual(before);
  back.ctx.physics.setMotion("cart", { velocity: [-30, 0, 0] });
  await back.ticks(10);
  expect(back.entity.distance("cart", "ox")).toBeLessThan(3.5);
  expect([world.failures, back.failures]).toEqual([[], []]);
});

test("a player neither falls through a floor nor walks into land that the store has yet to give", async () => {
  const store = asyncMemoryWorldStore();
  const rules = frontier(bare, { input: DEFAULT_WALK_CODES, content: { objectById: () => ({ size: [4, 1, 4] }) } });
  let gate = null;
  const read = async (key) => (await gate) ?? store.far.read(key);
  const { session, object, entity, goTo, ticks } = await open(rules, { ...store, far: { ...store.far, read } });
  await goTo(0, 5);
  object.place("deck", 9, 20, 9);
  await goTo(900, 20);
  await session.save();
  const { promise, resolve } = Promise.withResolvers();
  gate = promise;
  entity.setPose("ann", { position: [900, 0, 127] });
  session.input("ann", { held: ["moveForward"] });
  await ticks(20);
  expect(entity.get("ann").position[2]).toBeWithin(127, 128);
  entity.setPose("ann", { position: [9, 21, 9] });
  await ticks(30);
  session.input("ann", { held: [] });
  resolve();
  await ticks(30);
  expect(entity.get("ann").position).toEqual([9, expect.closeTo(21), 9]);
});

test.each([0, -9_000_000])("from x = %d a client predicts every step over a causeway, with a slow store", async (x) => {
  const causeway = (chunk) => (chunk.x === x ? [{ catalogId: "deck", position: [x + 32, 0, chunk.z + 32] }] : []);
  const { game } = frontier(
    { generate: causeway },
    {
      input: DEFAULT_WALK_CODES,
      replication: { aoiRadius: 64 },
      content: { objectById: () => ({ size: [64, 3, 64] }) },
      loop: {
        onNewPlayer: (ctx, { userId }) =>
          void ctx.scene.entity.spawn("hero", { id: userId, position: [x + 9, 3, 9], movement: { walkSpeed: 20 } }),
      },
    },
  );
  const world = createTestWorld({ game });
  world.setStore({ latencyMs: 150 });
  const ann = await world.join("ann");
  ann.link.set({ rttMs: 100 });
  await world.advance(3000);
  const { corrections } = ann.stats;
  ann.setInput({ held: ["moveForward"] });
  await world.advance(15_000);
  const [, y, z] = world.ctx.scene.entity.get("ann").position;
  expect([y, z > 280, ann.stats.corrections - corrections]).toEqual([3, true, 0]);
  expect(ann.ctx.scene.object.get(`${x / 64},0#0`)).toBeNull();
  await world.close();
});

test("each stored thing takes each later migration once, also when another strays into its chunk", async () => {
  const store = asyncMemoryWorldStore();
  const first = await open(frontier(bare), store);
  for (const x of [0, 900]) {
    first.object.place("chest", x, 0, 1, { instanceId: `chest${x}`, state: { gold: 1 } });
    first.entity.spawn("elk", { id: `elk${x}`, position: [x, 0, 1] });
  }
  await first.goTo(5000, 30);
  await first.session.close();

  const times = (factor) => (ctx, things) => {
    const { object, entity } = ctx.scene;
    for (const id of things.objectIds) object.patchState(id, { gold: factor * object.get(id).state.gold });
    for (const id of things.entityIds) entity.despawn(id);
  };
  const game = { version: 4, migrations: { 2() {}, 3() {}, 4() {} } };
  const world = await open(frontier({ ...bare, migrations: { 2: times(10), 4: times(3) } }, game), store);
  world.object.place("chest", 900, 0, 2, { instanceId: "new", state: { gold: 7 } });
  await world.ticks(40);
  expect(world.object.list()).toEqual([]);
  const gold = [];
  for (const x of [0, 900, 0, 900]) {
    await world.goTo(x, 20);
    gold.push(world.object.list().map(({ state }) => state.gold));
    expect(world.entity.ids()).toEqual(["ann"]);
  }
  expect([gold, world.failures]).toEqual([[[30], [30, 7], [30], [30, 7]], []]);
  expect(() => defineStreaming({ migrations: { 1() {} } })).toThrow("migrations has the key 1");
});

test("a snapshot is refused once it is not the whole world", async () => {
  const { ctx, object, goTo } = await open(frontier(bare), asyncMemoryWorldStore());
  await goTo(0, 5);
  object.place("cairn", 1, 0, 1);
  const [world, sim] = [ctx.snapshot(), ctx.sim.snapshot()];
  ctx.hydrate(world);
  await goTo(900, 20);
  expect(() => ctx.hydrate(world)).toThrow("lose or double");
  expect(() => ctx.sim.restore(sim)).toThrow("lose or double");
  ctx.hydrate({ store: [["motto", "onward"]] });
  expect([ctx.game.store.get("motto"), object.list()]).toEqual(["onward", []]);
});

test("what a release adds to a generator reaches a chunk that was loaded at the time", async () => {
  const store = asyncMemoryWorldStore();
  const of = (...kinds) => ({ generate: ({ x, z }) => kinds.map((catalogId) => ({ catalogId, position: [x, 0, z] })) });
  const first = await open(frontier(of("tree")), store);
  await first.goTo(0, 5);
  await first.session.close();
  const { object, goTo } = await open(frontier(of("tree", "rock")), store);
  for (const x of [900, 0]) await goTo(x, 20);
  expect(object.get("0,0#1")).toMatchObject({ catalogId: "rock" });
});

test("a populate that writes anything at all runs once", async () => {
  const populate = (ctx, { key }) => void (key === "0,0" && ctx.game.economy.grant("ann", "gold", 5));
  const { ctx, goTo } = await open(frontier({ populate }), asyncMemoryWorldStore());
  for (const x of [0, 900, 0]) await goTo(x, 20);
  expect(ctx.game.economy.balance("ann", "gold")).toBe(5);
});

test("a crowd that is spread out gets its chunks in a second", async () => {
  const { session, entity, object, ticks } = await open(frontier(), undefined);
  for (let at = 1; at < 30; at++) {
    session.join(`p${at}`);
    entity.setPose(`p${at}`, { position: [1000 * at, 0, 0] });
  }
  await ticks(10);
  expect(object.list()).toHaveLength(9 * 30);
});

test("at the edge of all coordinates, chunks beyond it are empty and what is built there returns", async () => {
  const { object, goTo, failures } = await open(frontier(), asyncMemoryWorldStore());
  for (const x of [1e7, -1e7]) {
    await goTo(x, 10);
    object.place("cairn", x, 0, 0, { instanceId: `at ${x}` });
    await goTo(0, 20);
    await goTo(x);
    expect(object.get(`at ${x}`)).not.toBeNull();
  }
  expect(failures).toEqual([]);
});
