import { expect, test } from "bun:test";
import { createEditorSession } from "@jgengine/core/scene";
import { parseNumber, withKey } from "../fields/fieldSpec.js";
import { environmentFields, SKIES, skyPatch } from "../world/worldFields.js";
import { editItems } from "./editItems.js";

function editing(scene) {
  const session = createEditorSession({ version: 1, ...scene });
  const edit = (ids, key, value) =>
    expect(session.run(editItems(session, ids, key, () => value)).detail).toBeUndefined();
  return { edit, item: (id) => session.get(id).item };
}

test("a child follows its parent's typed place, unless it is given that place too", () => {
  const crate = (id, x, parent) => ({ id, catalogId: "crate", position: [x, 0, 0], ...(parent && { parent }) });
  const { edit, item } = editing({ objects: [crate("a", 1), crate("b", 3, "a")] });
  edit(["a"], "position", [5, 0, 0]);
  expect(item("b").position).toEqual([7, 0, 0]);
  edit(["a"], "scale", 2);
  expect(item("b")).toMatchObject({ position: [9, 0, 0], scale: 2 });
  edit(["b", "a"], "position", [0, 1, 0]);
  expect([item("a").position, item("b").position].map(String)).toEqual(["0,1,0", "0,1,0"]);
});

test("a round volume stays round, and a spot that becomes a point loses its cone", () => {
  const { edit, item } = editing({
    volumes: [{ id: "v", kind: "trigger", shape: "box", position: [0, 0, 0], size: [1, 2, 3] }],
    lights: [{ id: "l", type: "spot", angle: 1, position: [0, 0, 0] }],
  });
  edit(["v"], "shape", "cylinder");
  edit(["v"], "size", [1, 2, 4]);
  expect(item("v").size).toEqual([4, 2, 4]);
  edit(["v"], "shape", "sphere");
  expect(item("v").size).toEqual([4, 4, 4]);
  edit(["l"], "type", "point");
  expect(item("l").angle).toBeUndefined();
});

test("any sky can follow any other, and takes every field that is then offered", () => {
  const session = createEditorSession();
  for (const sky of SKIES.flatMap((first) => SKIES.flatMap((second) => [first, second]))) {
    expect(session.run({ type: "setEnvironment", patch: skyPatch(sky) }).detail).toBeUndefined();
    for (const { key, usual } of environmentFields(session.section("environment") ?? {})) {
      const patch = withKey(session.section("environment"), key, usual);
      if (usual !== undefined) expect(session.run({ type: "setEnvironment", patch }).detail).toBeUndefined();
    }
  }
});

test("a typed number is read whole, or refused", () => {
  expect([" 1.5 ", "1,5", "−2", ".5", "1e3", "0,125"].map(parseNumber)).toEqual([1.5, 1.5, -2, 0.5, 1000, 0.125]);
  for (const text of ["", "3m", "0x10", "1,000", "1e999", "NaN", "1 2"])
    expect(() => parseNumber(text)).toThrow("number");
});
