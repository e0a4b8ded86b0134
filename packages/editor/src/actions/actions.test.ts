import { expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { createEditorSession, createSculptedGround, defineScene, writeEditorDocument } from "@jgengine/core/scene";
import { generateStreets } from "@jgengine/core/world/city";
import { STREET_DIALS } from "../panels/streetDials.js";
import { bakeCommand, findCrowdedLights, findStaleBakes, streetsCommand } from "./index.js";

function laid(rules, session = createEditorSession()) {
  expect(session.run(streetsCommand(session.document(), { rules }))).toMatchObject({ ok: true });
  return session;
}

test("the panel has a dial for every rule of a street network, and each changes what is laid", () => {
  const usual = { size: { w: 320, d: 320 }, elevation: 20, compactness: 0.2 };
  const others = {
    seed: "other",
    center: [9, 9],
    size: { w: 240, d: 320 },
    blockSize: 100,
    winding: 0,
    compactness: 1,
    residentialBranches: 1,
    outline: 1,
    arterialEvery: 1,
    streetWidth: 5,
    arterialWidth: 10,
    sidewalkWidth: 1,
    elevation: 0.5,
    maxGrade: 0.01,
  };
  const rules = Object.keys(generateStreets().rules).sort();
  expect([Object.keys(STREET_DIALS).sort(), Object.keys(others).sort()]).toEqual([rules, rules]);
  const worldOf = (rules) => {
    const { paths, terrain } = laid(rules).document();
    return JSON.stringify([paths, terrain]);
  };
  const before = worldOf(usual);
  expect(rules.filter((key) => worldOf({ ...usual, [key]: others[key] }) === before)).toEqual([]);
});

test("laying again replaces the roads, sidewalks and hills, and keeps the author's strokes", () => {
  const stroke = { brush: "raise", radius: 3, strength: 1, points: [[0, 0]] };
  const rules = { size: { w: 200, d: 200 }, seed: 2 };
  const [twice, once] = [laid({ size: { w: 240, d: 240 } }), createEditorSession()];
  for (const session of [twice, once]) session.run({ type: "sculpt", stroke });
  expect(writeEditorDocument(laid(rules, twice).document())).toBe(writeEditorDocument(laid(rules, once).document()));
  expect(twice.section("terrain").strokes.at(-1)).toEqual(stroke);
});

test("a terrain grows to hold its streets, and never shrinks", () => {
  const session = createEditorSession({ version: 1, terrain: { bounds: { w: 20, d: 900 } } });
  const { terrain, paths } = laid({ size: { w: 160, d: 160 }, center: [50, 0] }, session).document();
  expect(terrain.bounds.w / 2).toBeGreaterThan(Math.max(...paths.flatMap(({ points }) => points.map(([x]) => x))));
  expect(terrain.bounds.d).toBe(900);
});

test("hills keep to the elevation and the grade", () => {
  const { terrain } = laid({ size: { w: 240, d: 240 }, elevation: 30, maxGrade: 0.05 }).document();
  const { heightAt } = createSculptedGround(() => 0, terrain);
  const slopes = [-60, 0, 60].flatMap((z) =>
    Array.from({ length: 240 }, (_, x) => Math.abs(heightAt(x - 120, z) - heightAt(x - 119, z))),
  );
  expect(Math.max(...slopes)).toBeWithin(0.04, 0.05);
});

test("on a square grid, sidewalks run beside their streets and meet at the corners", () => {
  const grid = { size: { w: 160, d: 160 }, winding: 0, outline: 0, compactness: 1, sidewalkWidth: 2 };
  const { paths } = laid({ ...grid, streetWidth: 8, arterialWidth: 8 }).document();
  const ends = paths.filter(({ meta }) => meta.street === "sidewalk").flatMap(({ points }) => points);
  const inner = ends.filter(([x, , z]) => Math.abs(x) < 20 && Math.abs(z) < 20).map(String);
  expect(inner.sort()).toEqual(["-5,0,-5", "-5,0,5", "5,0,-5", "5,0,5"].flatMap((corner) => [corner, corner]));
});

test("a bake goes round what is solid, and is stale once that moves, but not once a light does", async () => {
  const session = createEditorSession({
    version: 1,
    terrain: { bounds: { w: 16, d: 16 } },
    assets: [{ id: "wall", url: "/wall.glb", bounds: { min: [-4, 0, -0.5], max: [4, 3, 0.5] } }],
    objects: [{ id: "a", catalogId: "wall", position: [0, 0, 0] }],
  });
  session.run(await bakeCommand(session.document(), { id: "wide", settings: { agentRadius: 0.6 } }));
  const path = defineScene(session.document()).navMesh("wide").findPath([0, 0, -3], [0, 0, 3]);
  expect(Math.max(...path.points.map(([x]) => Math.abs(x)))).toBeGreaterThan(4.4);

  session.run({ type: "add", section: "lights", item: { position: [0, 2, 0] } });
  session.run({ type: "patch", ids: ["a"], patch: { label: "Wall" } });
  expect(findStaleBakes(session.document())).toEqual([]);
  const game = defineGame({ name: "g", loop: { onInit: (ctx) => void ctx.scene.object.place("rock", 5, 0, 5) } });
  expect(findStaleBakes(session.document(), game)).toEqual(["wide"]);
  session.run({ type: "sculpt", stroke: { brush: "raise", radius: 1, strength: 1, points: [[5, 5]] } });
  expect(findStaleBakes(session.document())).toEqual(["wide"]);
  session.undo();
  session.run({ type: "transform", ids: ["a"], translate: [1, 0, 0] });
  expect(findStaleBakes(session.document())).toEqual(["wide"]);
  session.run(await bakeCommand(session.document(), { id: "wide" }));
  expect([findStaleBakes(session.document()), session.section("bakes")[0].settings]).toEqual([
    [],
    { agentRadius: 0.6 },
  ]);
});

test("lights are over the budget only where too many stand together", () => {
  const row = (gap) => Array.from({ length: 9 }, (_, at) => ({ id: `l${at}`, position: [at * gap - 20, 0, 0] }));
  expect(findCrowdedLights(row(7))).toHaveLength(9);
  expect([findCrowdedLights(row(8)), findCrowdedLights(row(1), 9)]).toEqual([[], []]);
});
