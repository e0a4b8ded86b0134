import { expect, test } from "bun:test";
import { generateStreets } from "../../world/city/generateStreets.js";
import { createEditorSession } from "./createEditorSession.js";
import { SCENE_TEXT, sceneOf } from "./scene.fixture.js";
import { writeEditorDocument } from "./writeEditorDocument.js";

function edited(...commands) {
  const session = createEditorSession(sceneOf());
  const results = commands.map((command) => session.run(command));
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  const text = writeEditorDocument(session.document());
  return { session, text, created: results.flatMap(({ created }) => created), item: (id) => session.get(id)?.item };
}

test("a move changes one line of the text", () => {
  const { text } = edited({ type: "transform", ids: ["start"], translate: [0.1 + 0.2, 0, 0] });
  expect(text).toBe(SCENE_TEXT.replace("[0, 0, -5]", "[0.3, 0, -5]"));
});

test("added items get ids that no removed item had, and never those that a game makes", () => {
  const add = (catalogId) => ({ type: "add", section: "objects", item: { catalogId, position: [0, 0, 0] } });
  const { created } = edited(add("crate"), { type: "remove", ids: ["crate-3"] }, add("crate"), add("object"));
  expect(created).toEqual(["crate-3", "crate-4", "piece-1"]);
});

test("a parent carries its descendants round itself, each once", () => {
  const turn = {
    type: "transform",
    ids: ["lamp", "yard", "yard"],
    rotateY: Math.PI / 2,
    scale: 2,
    translate: [1, 0, 0],
  };
  const { item } = edited(turn);
  // A quarter turn takes +Z to +X, and +X to -Z.
  expect(item("crate-1")).toMatchObject({ position: [7, 0, -4], rotationY: 1.570796, scale: 2 });
  expect(item("lamp")).toMatchObject({ position: [7, 8, -4], direction: [1, -1, 0] });
});

test("a pivot scales volumes and paths, and leaves grounded items on the ground", () => {
  const { item } = edited({ type: "transform", ids: ["gate", "lane", "crate-1"], scale: 2, pivot: [0, 1, 10] });
  expect(item("gate")).toMatchObject({ position: [0, 2, 10], size: [8, 6, 2] });
  expect(item("lane")).toMatchObject({
    width: 8,
    points: [
      [0, -1, 10],
      [0, -1, 50],
      [30, -1, 80],
    ],
  });
  expect(item("crate-1").position).toEqual([4, 0, -4]);
});

test("a copy has copies of the children, the same parent, and no lock", () => {
  const { item, created, session } = edited({ type: "duplicate", ids: ["crate-1", "crate-2"], offset: [1, 0, 0] });
  expect(created).toEqual(["crate-3", "crate-4"]);
  expect(session.children("yard")).toEqual(["crate-1", "crate-3"]);
  expect(item("lamp-1")).toMatchObject({ parent: "crate-3", position: [3, 4, 3] });
  expect(item("crate-4").locked).toBeUndefined();
});

test("removal takes the descendants, but not one that was given another parent", () => {
  const { session } = edited({ type: "reparent", ids: ["lamp"], parent: null }, { type: "remove", ids: ["yard"] });
  expect(session.children(null)).toEqual(["crate-2", "gate", "lamp", "lane", "start"]);
  expect(session.get("crate-1")).toBeNull();
});

test("a patch replaces fields, removes those that are null, and can unlock", () => {
  const patch = (fields) => ({ type: "patch", ids: ["crate-2"], patch: fields });
  const { item } = edited(patch({ locked: false }), patch({ label: null, meta: null, rotationY: undefined, scale: 3 }));
  expect(item("crate-2")).toEqual({
    id: "crate-2",
    catalogId: "crate",
    position: [-4, 0, 1.25],
    rotationY: 0.785398,
    scale: 3,
  });
});

test("a path's points are inserted, moved and removed", () => {
  const { item } = edited(
    { type: "insertPoint", id: "lane", point: [9, 0, 9] },
    { type: "insertPoint", id: "lane", index: 0, point: [1, 0, 1] },
    { type: "movePoint", id: "lane", index: 2, point: [5, 0, 5] },
    { type: "removePoint", id: "lane", index: 3 },
  );
  expect(item("lane").points.map(([x]) => x)).toEqual([1, 0, 5, 9]);
});

test("a stroke extends the last only if their settings agree, and earlier ones keep their identity", () => {
  const dab = (radius, x) => ({
    type: "sculpt",
    extend: true,
    stroke: { points: [[x, 0]], brush: "lower", radius, strength: 1 },
  });
  const { session } = edited(dab(2, 0), dab(2, 1));
  const before = session.section("terrain").strokes;
  session.run(dab(3, 2));
  const { strokes } = session.section("terrain");
  expect(strokes.slice(2).map(({ points }) => points.length)).toEqual([2, 1]);
  expect(strokes[2]).toBe(before[2]);
});

test("settings, panels, assets and bakes are set and cleared", () => {
  const { mesh } = sceneOf().bakes[0];
  const { session, text } = edited(
    { type: "setEnvironment", patch: { source: null, sky: { hour: 18 } } },
    { type: "setTerrain", patch: null },
    { type: "setMeta", patch: { title: null } },
    { type: "setPanel", id: "__proto__", placement: { x: 0, y: 1 } },
    { type: "setPanel", id: "map", placement: null },
    { type: "setAsset", asset: { id: "barrel", url: "/b.glb" } },
    { type: "setBake", bake: { id: "giants", mesh } },
    { type: "removeBake", id: "default" },
  );
  const document = sceneOf(text);
  expect(session.document()).toEqual(document);
  expect(document.environment).toEqual({ sky: { hour: 18 }, fog: "linear", fogFar: 200 });
  expect([document.terrain, document.meta]).toEqual([undefined, undefined]);
  expect(Object.keys(document.ui.panels)).toEqual(["__proto__"]);
  expect([...document.assets, ...document.bakes].map(({ id }) => id)).toEqual(["barrel", "crate", "giants"]);
});

test("streets generated again replace the former ones, and leave what the author put among them", () => {
  const rules = { seed: 2, size: { w: 200, d: 200 } };
  const town = { type: "generateStreets", id: "town", rules };
  const adopt = { type: "reparent", ids: ["lane"], parent: "town" };
  const { session, text } = edited({ ...town, rules: { seed: 1 } }, adopt, town);
  expect(session.children("town")).toHaveLength(generateStreets(rules).streets.length + 1);
  expect(text).toBe(edited(town, adopt).text);
});

const move = { type: "transform", ids: ["yard"], translate: [1, 0, 0] };
test.each([
  [null, "bad-value", "The command must be an object"],
  [{ type: "dupilcate" }, "unknown-command", 'The nearest is "duplicate"'],
  [{ type: "constructor" }, "unknown-command", "no command"],
  [{ type: "transform", ids: ["yard"], translation: [1, 0, 0] }, "unknown-field", 'The nearest is "translate"'],
  [{ ...move, translate: [Number.NaN, 0, 0] }, "bad-value", "translate[0]"],
  [{ ...move, translate: [9_999_999, 0, 0] }, "bad-value", '["crate-1"].position[0]'],
  [{ ...move, ids: ["yard", "crate-2"] }, "locked", '"crate-2"'],
  [{ type: "remove", ids: ["yard", "crate-2"] }, "locked", '"crate-2"'],
  [{ type: "remove", ids: ["yard", "nobody"] }, "unknown-id", '"nobody"'],
  [{ type: "reparent", ids: ["start", "yard"], parent: "lamp" }, "parent-cycle", '"yard" its own ancestor'],
  [{ type: "reparent", ids: ["start"], parent: "nobody" }, "unknown-id", '"nobody"'],
  [{ type: "patch", ids: ["start", "lamp"], patch: { kind: "flag" } }, "unknown-field", 'lamp has no field "kind"'],
  [{ type: "patch", ids: ["start"], patch: { id: "end" } }, "bad-value", '"label"'],
  [{ type: "add", section: "lights", item: { id: "gate", position: [0, 0, 0] } }, "duplicate-id", '"gate"'],
  [{ type: "movePoint", id: "lane", index: 3, point: [0, 0, 0] }, "bad-value", "index must be at most 2"],
  [{ type: "removePoint", id: "gate", index: 0 }, "bad-value", "not a path"],
  [{ type: "removeAsset", id: "crate" }, "asset-in-use", '"crate-1"'],
  [{ type: "generateStreets", id: "yard" }, "duplicate-id", "not a group of streets"],
  [{ type: "generateStreets", id: "town", rules: { blockSize: 1 } }, "bad-value", "blockSize"],
  [{ type: "batch", commands: [move, { type: "removeBake", id: "x" }] }, "unknown-id", "commands[1]"],
])("%j is refused, and changes nothing", (command, reason, cause) => {
  const session = createEditorSession(sceneOf());
  const changes = [];
  session.subscribe((change) => changes.push(change));
  expect(session.run(command)).toEqual({ ok: false, reason, detail: expect.stringContaining(cause) });
  expect(writeEditorDocument(session.document())).toBe(SCENE_TEXT);
  expect([changes, session.canUndo(), session.isDirty()]).toEqual([[], false, false]);
});
