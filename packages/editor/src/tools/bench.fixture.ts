// The tools without a screen: a real session and camera, over ground at a height of 2, where each object is a 1 m cube.
import { createEditorSession, createEmptyEditorDocument, writeEditorDocument } from "@jgengine/core/scene";
import { Box3, Matrix4, PerspectiveCamera, Plane, Vector2, Vector3 } from "three";
import { createEditorStore } from "../editorStore.js";
import { positionOf } from "./places.js";
import { createToolDriver } from "./toolDriver.js";

export const GROUND = 2;
const CUBE = new Box3(new Vector3(-0.5, 0, -0.5), new Vector3(0.5, 1, 0.5));

export const crate = (id, x, z, more) => ({ id, catalogId: "crate", position: [x, 0, z], grounded: true, ...more });

export function openBench(parts = {}, assets = []) {
  const session = createEditorSession({ ...createEmptyEditorDocument(), ...parts });
  const store = createEditorStore({ session, assets });
  const camera = new PerspectiveCamera(50, 1, 0.1, 200);
  camera.position.set(0, 22, 20);
  camera.lookAt(0, GROUND, 0);
  camera.updateMatrixWorld();
  const shown = { ghost: null, marquee: null };
  const stage = {
    store,
    camera,
    groundHeightAt: () => GROUND,
    groundAt: ({ ray }) => ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -GROUND), new Vector3()),
    boxOf: (id) => ({ bounds: CUBE, matrix: new Matrix4().setPosition(positionOf(stage, session.get(id))) }),
    surfaceAt(pointer) {
      for (const { id } of session.section("objects")) {
        const point = pointer.ray.intersectBox(CUBE.clone().applyMatrix4(stage.boxOf(id).matrix), new Vector3());
        if (point) return { id, point };
      }
      const point = stage.groundAt(pointer);
      return point && { point };
    },
    pick: (pointer) => stage.surfaceAt(pointer),
    showGhost: (ghost) => Object.assign(shown, { ghost }),
    showMarquee: (marquee) => Object.assign(shown, { marquee }),
    inspect() {},
  };
  const driver = createToolDriver(stage);

  /** The pointer over a point: `[x, z]` on the ground, or `[x, y, z]`. */
  function over(place, keys) {
    const { x, y } = new Vector3(...(place.length === 2 ? [place[0], GROUND, place[1]] : place)).project(camera);
    return { at: new Vector2(x, y), clientX: 400 * x, clientY: -400 * y, shiftKey: false, ctrlKey: false, ...keys };
  }

  function hold(places, keys) {
    driver.update(0);
    driver.move(over(places[0], keys));
    driver.press(over(places[0], keys));
    for (const place of places.slice(1)) driver.move(over(place, keys));
  }

  function drag(places, keys) {
    hold(places, keys);
    driver.release(over(places.at(-1), keys));
  }

  return {
    store,
    session,
    camera,
    driver,
    shown,
    over,
    hold,
    drag,
    click: (place, keys) => drag([place], keys),
    key: (code, keys) => driver.key({ code, key: code.replace("Key", ""), shiftKey: false, ...keys }),
    item: (id) => session.get(id)?.item,
    text: () => writeEditorDocument(session.document()),
  };
}
