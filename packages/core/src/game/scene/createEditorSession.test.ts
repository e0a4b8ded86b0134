import { expect, spyOn, test } from "bun:test";
import { seededRng } from "../../math/rng.js";
import { createEditorSession } from "./createEditorSession.js";
import { SCENE_TEXT, sceneOf } from "./scene.fixture.js";
import { ITEM_SECTIONS } from "./sceneItems.js";
import { SceneStore } from "./sceneStore.js";
import { writeEditorDocument } from "./writeEditorDocument.js";

const textOf = (session) => writeEditorDocument(session.document());
const move = (x, ids = ["start"]) => ({ type: "transform", ids, translate: [x, 0, 0] });
const xOf = (session) => session.get("start").item.position[0];

function randomCommand(rng, session) {
  const pick = (list) => list[Math.floor(rng() * list.length)];
  const all = ITEM_SECTIONS.flatMap((name) => session.section(name).map(({ id }) => id));
  const [id, ids] = [pick(all) ?? "none", [pick(all) ?? "none", pick(all) ?? "none"]];
  const path = pick(session.section("paths"))?.id ?? "none";
  const point = () => [rng() * 20 - 10, rng(), rng() * 20 - 10];
  const orNull = (value) => (rng() < 0.25 ? null : value);
  const name = pick(["a", "b", "__proto__"]);
  return pick([
    () => ({ type: "add", section: "objects", item: { catalogId: name, position: point(), parent: id } }),
    () => ({
      type: "add",
      section: "paths",
      item: { id: pick([name, undefined]), kind: "road", points: [point(), point()] },
    }),
    () => ({ type: "add", section: "lights", item: { id: name, position: point() } }),
    () => ({ type: "remove", ids: [pick([id, name])] }),
    () => ({ type: "duplicate", ids, offset: point() }),
    () => ({
      type: "transform",
      ids,
      translate: point(),
      rotateY: rng() * 9,
      scale: 0.5 + rng(),
      pivot: pick([point(), undefined]),
    }),
    () => ({
      type: "patch",
      ids,
      patch: pick([{ locked: rng() < 0.2 }, { label: orNull(name) }, { meta: { [name]: rng() } }]),
    }),
    () => ({ type: "reparent", ids, parent: orNull(pick(all)) }),
    () => ({ type: pick(["insertPoint", "movePoint"]), id: path, index: 1, point: point() }),
    () => ({ type: "removePoint", id: path, index: 0 }),
    () => ({
      type: "sculpt",
      extend: true,
      stroke: { brush: pick(["raise", "smooth"]), radius: 3, strength: 1, points: [[rng(), 0]] },
    }),
    () => ({ type: "setTerrain", patch: orNull({ height: rng() }) }),
    () => ({ type: "setEnvironment", patch: orNull({ sunIntensity: orNull(rng()) }) }),
    () => ({ type: "setMeta", patch: orNull({ [name]: orNull(rng()) }) }),
    () => ({ type: "setPanel", id: name, placement: orNull({ x: rng(), y: 0 }) }),
    () =>
      pick([
        { type: "setAsset", asset: { id: name, url: `/${rng()}` } },
        { type: "removeAsset", id: name },
      ]),
    () =>
      pick([
        { type: "setBake", bake: { ...session.section("bakes")[0], id: name } },
        { type: "removeBake", id: name },
      ]),
    () => ({ type: "generateStreets", id: "town", rules: { seed: rng(), size: { w: 160, d: 160 } } }),
    () => ({ type: "batch", commands: [randomCommand(rng, session), randomCommand(rng, session)] }),
  ])();
}

test("any seeded sequence of edits, undone, gives the same bytes at each step, and redone the same again", () => {
  const applied = new Set();
  for (let seed = 0; seed < Number(process.env.SCENE_EDIT_SEEDS ?? 12); seed++) {
    const rng = seededRng(seed);
    const session = createEditorSession(sceneOf());
    const seen = new Set([SCENE_TEXT]);
    let text = SCENE_TEXT;
    for (let edit = 0; edit < 50; edit++) {
      if (rng() < 0.15) session[["undo", "undo", "redo", "cancelMerge"][Math.floor(rng() * 4)]]();
      text = textOf(session);
      const command = JSON.parse(JSON.stringify(randomCommand(rng, session)));
      if (session.run(command, rng() < 0.4 ? { merge: "drag", replace: rng() < 0.3 } : {}).ok)
        applied.add(command.type);
      else expect(textOf(session)).toBe(text);
      seen.add(textOf(session));
    }
    while (session.redo());
    const texts = [textOf(session)];
    while (session.undo()) texts.push(textOf(session));
    expect(texts.filter((one) => !seen.has(one))).toEqual([]);
    expect([texts.pop(), session.isDirty()]).toEqual([SCENE_TEXT, false]);
    while (session.redo()) expect(textOf(session)).toBe(texts.pop());
    expect(texts).toEqual([]);
    expect(sceneOf(textOf(session))).toEqual(session.document());
  }
  expect(applied.size).toBe(20);
});

test("a drag among 10,000 objects does the same work as among 10, and only for the selection", () => {
  function drag(count) {
    const objects = Array.from({ length: count }, (_, at) => ({
      id: `o${at}`,
      catalogId: "crate",
      position: [at, 0, 0],
    }));
    const session = createEditorSession(sceneOf({ version: 1, objects }));
    const [before, roots] = [session.document(), session.children(null)];
    session.select(["o3", "o7"]);
    const changes = [];
    session.subscribe((change) => changes.push(change));
    // Every way into the store's maps, and every pass over one.
    const reads = spyOn(Map.prototype, "get");
    const passes = ["values", "keys", "entries", "forEach"].map((name) => spyOn(Map.prototype, name));
    const lists = spyOn(SceneStore.prototype, "section");
    for (let x = 1; x <= 20; x++) session.run(move(x, session.selection()), { merge: "drag", replace: true });
    session.undo();
    session.redo();
    const walked = passes.flatMap((spy) => spy.mock.contexts).reduce((sum, map) => sum + map.size, 0);
    const work = { reads: reads.mock.calls.length, walked, lists: lists.mock.calls.length };
    for (const spy of [reads, ...passes, lists]) spy.mockRestore();
    const change = { ids: ["o3", "o7"], sections: ["objects"], structure: false, selection: false };
    expect(changes).toEqual(Array(22).fill(change));
    expect(session.document().objects.filter((item, at) => item !== before.objects[at])).toMatchObject([
      { position: [23, 0, 0] },
      { position: [27, 0, 0] },
    ]);
    expect(session.children(null)).toBe(roots);
    return work;
  }
  const small = drag(10);
  expect(small.reads).toBeGreaterThan(0);
  expect(drag(10_000)).toEqual({ ...small, lists: 0 });
});

test("commands with one merge key are one step until it is ended", () => {
  const session = createEditorSession(sceneOf());
  session.run(move(1), { merge: "drag" });
  session.run(move(2), { merge: "drag" });
  session.endMerge();
  session.run(move(10), { merge: "drag", replace: true });
  session.run(move(20), { merge: "drag", replace: true });
  expect(session.run(move(1e9), { merge: "drag", replace: true }).ok).toBe(false);
  const xs = [xOf(session)];
  while (session.undo()) xs.push(xOf(session));
  expect(xs).toEqual([23, 3, 0]);
});

test("a drag that is cancelled or ends where it began leaves no step, and keeps what could be redone", () => {
  for (const end of [(session) => session.cancelMerge(), (session) => session.run(move(-5), { merge: "drag" })]) {
    const session = createEditorSession(sceneOf());
    session.run(move(1));
    session.undo();
    session.run(move(0));
    session.run(move(5), { merge: "drag" });
    expect(session.canRedo()).toBe(false);
    end(session);
    expect([textOf(session), session.canUndo(), session.isDirty()]).toEqual([SCENE_TEXT, false, false]);
    session.redo();
    expect([xOf(session), session.canRedo()]).toEqual([1, false]);
  }
});

test("the history is bounded", () => {
  const session = createEditorSession(sceneOf(), { historyLimit: 3 });
  for (let step = 0; step < 5; step++) session.run(move(1));
  while (session.undo());
  expect([xOf(session), session.isDirty()]).toEqual([2, true]);
});

test("an edit made during a slow save stays unsaved", () => {
  const session = createEditorSession(sceneOf());
  session.run(move(1));
  const sent = session.document();
  session.run(move(1));
  session.markSaved(sent);
  const dirty = [session.isDirty()];
  while (session.undo()) dirty.push(session.isDirty());
  expect(dirty).toEqual([true, false, true]);
});

test("the selection drops what is removed, and comes back with it", () => {
  const session = createEditorSession(sceneOf());
  session.select(["lamp", "gate", "nobody", "gate"]);
  const changes = [];
  const stop = session.subscribe((change) => changes.push(change));
  session.run({ type: "remove", ids: ["crate-1"] });
  expect(session.selection()).toEqual(["gate"]);
  stop();
  session.undo();
  expect(session.selection()).toEqual(["lamp", "gate"]);
  expect(changes).toEqual([
    { ids: ["crate-1", "lamp"], sections: ["objects", "lights"], structure: true, selection: true },
  ]);
});

test("a reset tells of every item, and leaves no history", () => {
  const session = createEditorSession();
  session.run({ type: "add", section: "lights", item: { position: [0, 0, 0] } });
  let told = [];
  session.subscribe(({ ids }) => (told = ids));
  session.reset(sceneOf());
  expect(told).toEqual(["light-1", "crate-1", "crate-2", "start", "yard", "lamp", "gate", "lane"]);
  expect([textOf(session), session.canUndo(), session.isDirty()]).toEqual([SCENE_TEXT, false, false]);
});
