import { expect, test } from "bun:test";
import { createEditorSession } from "@jgengine/core/scene";
import { lightsOf } from "./lightsOf.js";

test("the game's fixed lights count, and those of placed objects unless they are switched", () => {
  const objects = ["lamp", "torch", "constructor"].map((id) => ({ id, catalogId: id, position: [1, 0, 0] }));
  const session = createEditorSession({ version: 1, objects, lights: [{ id: "own", position: [0, 2, 0] }] });
  const lights = { world: [{}], objects: { lamp: [{}, {}], torch: { when: () => false } } };
  expect(lightsOf(session, lights).map(({ id }) => id)).toEqual(["own", "", "lamp", "lamp"]);
});
