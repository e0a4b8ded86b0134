import { expect, test } from "bun:test";
import { AWKWARD_STRINGS, play } from "../game/play.fixture.js";
import { seededRng } from "../math/rng.js";

const content = { entityById: (kind) => (kind === "wolf" ? { role: "enemy", stats: { hp: { max: 30 } } } : null) };

test("an entity starts from its kind's entry and its options", () => {
  const { entity } = play({ content });
  const id = entity.spawn("wolf", { position: [0.1, 2, 3], rotationY: 1, meta: { pack: [1] } });
  expect(entity.get(id)).toEqual({
    id: "entity-1",
    name: "wolf",
    position: [0.1, 2, 3],
    rotationX: 0,
    rotationY: 1,
    rotationZ: 0,
    velocity: [0, 0, 0],
    role: "enemy",
    movement: {},
    hidden: false,
    meta: { pack: [1] },
  });
  expect(entity.stats.get(id, "hp")).toEqual({ current: 30, max: 30, min: 0 });
});

test("what a getter gave is frozen, stays as it was, and is the same object until a change", () => {
  const { entity } = play();
  const meta = { tags: ["a"] };
  const before = entity.get(entity.spawn("x", { id: "a", meta }));
  meta.tags.push("b");
  expect(entity.get("a")).toBe(before);
  expect(() => before.meta.tags.push("c")).toThrow();
  expect(() => before.position.fill(1)).toThrow();
  entity.setPose("a", { position: [1, 0, 0] });
  expect([before.position, before.meta]).toEqual([[0, 0, 0], { tags: ["a"] }]);
  expect(entity.get("a").position).toEqual([1, 0, 0]);
});

test("a taken id throws, keeps or replaces, as asked, and generated ids go around it", () => {
  const { entity } = play();
  entity.spawn("old", { id: "entity-1" });
  entity.blackboard.set("entity-1", "plan", 1);
  expect(() => entity.spawn("new", { id: "entity-1" })).toThrow('"entity-1" already exists');
  entity.spawn("new", { id: "entity-1", onExisting: "keep" });
  expect([entity.get("entity-1").name, entity.blackboard.get("entity-1", "plan")]).toEqual(["old", 1]);
  entity.spawn("new", { id: "entity-1", onExisting: "replace" });
  expect([entity.get("entity-1").name, entity.blackboard.has("entity-1", "plan")]).toEqual(["new", false]);
  expect(entity.spawn("x")).toBe("entity-2");
});

test("a reused slot keeps nothing of its last entity", () => {
  const { entity } = play({ content });
  entity.spawn("wolf", { id: "a", rotationX: 1 });
  entity.setPose("a", { position: [1, 1, 1], dt: 1 });
  entity.despawn("a");
  entity.spawn("stone", { id: "b" });
  expect(entity.get("b")).toMatchObject({ velocity: [0, 0, 0], rotationX: 0 });
  expect([entity.stats.get("b", "hp"), entity.get("a"), entity.setPose("a", {})]).toEqual([null, null, false]);
});

test("velocity comes from a move with a dt, and is kept by one without", () => {
  const { entity } = play();
  entity.spawn("x", { id: "a" });
  entity.setPose("a", { position: [1, 0, -2], dt: 0.5 });
  entity.setPose("a", { position: [9, 9, 9] });
  entity.setPose("a", { position: [8, 9, 9], dt: 0 });
  expect(entity.get("a").velocity).toEqual([2, 0, -4]);
});

test.each([
  [(entity) => entity.setPose("a", { position: [NaN, 0, 0] }), 'entity "a" must be [x, y, z]'],
  [(entity) => entity.setPose("a", { position: [1e39, 0, 0], rotationX: 1 }), "within ±10000000 m"],
  [(entity) => entity.setPose("a", { position: { x: 1, y: 2, z: 3 } }), "not an object"],
  [(entity) => entity.setPose("a", { position: [1, 1, 1], rotationY: Infinity }), "rotationY"],
  [(entity) => entity.setPose("a", { position: [1, 1, 1], dt: -1 }), "dt"],
  [(entity) => entity.spawn("x", { postion: [0, 0, 0] }), 'The nearest is "position"'],
  [(entity) => entity.spawn("x", { role: "boss" }), 'not "boss"'],
  [(entity) => entity.spawn("x", { id: "a", onExisting: "replace", meta: { at: new Date() } }), "meta.at is a Date"],
  [(entity) => entity.update("a", { name: "y", movement: { walkSpeed: -1 } }), "walkSpeed"],
  [(entity) => entity.stats.set("a", "hp", { max: 1, min: 2 }), 'Stat "hp" of "a": max'],
  [(entity) => entity.stats.set("a", "hp", { current: NaN }), "current"],
  [(entity) => entity.stats.delta("a", "hp", Infinity), 'stat "hp"'],
  [(entity) => entity.inRadius([0, 0, 0], NaN), "radius"],
])("a bad write throws, names its cause and changes nothing: %#", (write, message) => {
  const { ctx, entity } = play({ content });
  entity.spawn("wolf", { id: "a" });
  const before = ctx.snapshot();
  expect(() => write(entity)).toThrow(message);
  expect(ctx.snapshot()).toEqual(before);
});

test("a stat stays within its bounds, and adding one keeps the others", () => {
  const { stats, spawn } = play({ content }).entity;
  spawn("wolf", { id: "a" });
  expect(stats.delta("a", "hp", -12)).toBeNull();
  stats.set("a", "anger", { max: 5, min: -5, current: 9 });
  expect([stats.get("a", "hp").current, stats.get("a", "anger").current]).toEqual([18, 5]);
  stats.set("a", "hp", { max: 10 });
  stats.delta("a", "anger", -99);
  expect([stats.get("a", "hp").current, stats.get("a", "anger").current]).toEqual([10, -5]);
  expect([stats.delta("a", "luck", 1), stats.delta("b", "hp", 1)]).toEqual([
    { reason: "unknown-stat" },
    { reason: "unknown-entity" },
  ]);
});

test("no string is special as an id, kind, stat or key, in a world or through a snapshot as JSON", () => {
  const source = play();
  for (const text of AWKWARD_STRINGS) {
    source.entity.spawn(text, { id: text });
    source.entity.stats.set(text, text, { max: 3 });
    source.entity.blackboard.set(text, text, text);
    source.object.place(text, 0, 0, 0, { instanceId: text });
    source.ctx.game.store.set(text, text);
    source.ctx.game.economy.grant(text, text, 2);
  }
  const { ctx, entity, object } = play();
  ctx.hydrate(JSON.parse(JSON.stringify(source.ctx.snapshot())));
  for (const text of AWKWARD_STRINGS) {
    const texts = [
      entity.get(text).name,
      entity.blackboard.get(text, text),
      object.get(text).catalogId,
      ctx.game.store.get(text),
    ];
    expect(texts).toEqual([text, text, text, text]);
    expect([entity.stats.get(text, text).max, ctx.game.economy.balance(text, text)]).toEqual([3, 2]);
  }
  expect(ctx.game.economy.balance("", "toString")).toBe(0);
  expect(ctx.sim.hash()).toBe(source.ctx.sim.hash());
});

test("inRadius and inBox agree with a search of everything, nearest first, as things come, move and go", () => {
  const rng = seededRng("grid");
  const { entity, object } = play();
  // Whole coordinates give ties, and points exactly on the radius and on the edges of cells.
  const spot = () => [0, 0, 0].map(() => Math.round((rng() - 0.5) * (rng() < 0.02 ? 2e7 : 40)));
  let found = 0;
  for (let round = 0; round < 1500; round++) {
    const id = `e${Math.floor(rng() * 300)}`;
    if (rng() < 0.15) [entity.despawn(id), object.remove(id)];
    else {
      entity.setPose(id, { position: spot() }) || entity.spawn("x", { id, position: spot() });
      object.move(id, ...spot()) || object.place("x", ...spot(), { instanceId: id });
    }
    const centre = spot();
    const radius = [0, 5, 9, 25, Infinity][round % 5];
    const squared = ({ position }) => position.reduce((sum, value, axis) => sum + (value - centre[axis]) ** 2, 0);
    const near = entity.list().filter((each) => squared(each) <= radius * radius);
    expect(entity.inRadius(centre, radius)).toEqual(
      near.sort((a, b) => squared(a) - squared(b)).map((each) => each.id),
    );
    const inside = ({ position }) => position.every((value, axis) => Math.abs(value - centre[axis]) <= radius);
    const [min, max] = [-radius, radius].map((by) => centre.map((value) => value + by));
    expect(object.inBox(min, max)).toEqual(object.list().filter(inside));
    if (radius === 9) found += near.length;
  }
  expect(found).toBeGreaterThan(1000);
});

test("around an entity, inRadius leaves it out and may call a filter that itself queries", () => {
  const { entity } = play();
  for (const [i, id] of ["a", "b", "c", "d"].entries()) entity.spawn("x", { id, position: [i, 0, 0] });
  expect(entity.inRadius("a", 3, (id) => entity.inRadius(id, 1).length === 2)).toEqual(["b", "c"]);
  expect([entity.inRadius("nobody", 3), entity.distance("a", "d"), entity.distance("a", "nobody")]).toEqual([
    [],
    3,
    null,
  ]);
});

test("an object is placed, changed and removed", () => {
  const { object } = play();
  const id = object.place("hut", 1, 2, 3, { rotation: 0.5, state: { owner: "ann" } });
  const listed = object.list();
  expect(object.list()).toBe(listed);
  object.rotate(id, 1);
  object.patchState(id, { lit: true });
  const hut = { instanceId: "object-1", catalogId: "hut", position: [1, 2, 3], rotationY: 1 };
  expect(object.list()).toEqual([{ ...hut, state: { owner: "ann", lit: true } }]);
  expect(() => object.place("hut", 0, 0, 0, { instanceId: id })).toThrow("already placed");
  expect(() => object.patchState(id, { when: undefined })).toThrow("state.when is undefined");
  expect([object.remove(id), object.remove(id), object.move(id, 0, 0, 0), object.get(id)]).toEqual([
    true,
    false,
    false,
    null,
  ]);
});

test("a patch or a box of the wrong shape throws, and changes nothing", () => {
  const { ctx, entity, object } = play({ content });
  const [wolf, hut] = [entity.spawn("wolf"), object.place("hut", 0, 0, 0)];
  const before = ctx.sim.hash();
  expect(() => entity.stats.set(wolf, "hp", 3)).toThrow("stats.set takes an object");
  expect(() => entity.stats.set(wolf, "hp", { current: 1, mx: 9 })).toThrow('The nearest is "max"');
  expect(() => object.patchState(hut, "open")).toThrow('not "open"');
  expect(() => object.patchState(hut, new Map([["open", true]]))).toThrow("not a Map");
  expect(() => object.inBox({ x: 0, y: 0, z: 0 }, [1, 1, 1])).toThrow("two corners");
  expect(() => object.inBox([0, 0, 0], [1, Number.NaN, 1])).toThrow("two corners");
  expect(object.inBox([0, -Infinity, 0], [1, Infinity, 1])).toHaveLength(1);
  expect(ctx.sim.hash()).toBe(before);
});
