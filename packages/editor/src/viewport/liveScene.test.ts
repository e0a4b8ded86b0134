import { expect, test } from "bun:test";
import { createEditorSession } from "@jgengine/core/scene";
import { createEditorStore } from "../editorStore.js";
import { LiveScene } from "./liveScene.js";

test("a light goes out with the item that it is under, and other edits leave the lights alone", () => {
  const position = [0, 0, 0];
  const session = createEditorSession({
    version: 1,
    objects: [{ id: "post", catalogId: "post", position }],
    lights: [
      { id: "free", position },
      { id: "lamp", position, parent: "post" },
    ],
  });
  const shown = [];
  const view = { showLights: (lights) => shown.push(lights.map(({ id }) => id).join()) };
  const scene = new LiveScene(createEditorStore({ session }), view, {});
  for (const patch of [{}, { label: "Post" }, { hidden: true }, { hidden: null }]) {
    session.run({ type: "patch", ids: ["post"], patch });
    scene.update(0, false);
  }
  expect(shown).toEqual(["free,lamp", "free", "free,lamp"]);
});
