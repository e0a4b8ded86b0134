import { expect, test } from "bun:test";
import { OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { createEars, earsOf } from "./createEars.js";

test.each([
  ["camera", PerspectiveCamera, [1, 2, 50]],
  ["camera", OrthographicCamera, [1, 2, 10]],
  ["player", PerspectiveCamera, [3, 1.5, 4]],
])("the listener %p is placed as documented: %#", (listener, Camera, position) => {
  const [ctx, camera] = [{}, new Camera()];
  camera.position.set(1, 2, 50);
  camera.updateMatrixWorld();
  const ears = createEars(ctx, listener);
  ears.update({ camera, focus: new Vector3(3, 0, 4) });
  expect(earsOf.get(ctx)).toMatchObject({ position, up: [0, 1, 0] });
  expect(earsOf.get(ctx).forward[2]).toBe(-1);
  ears.dispose();
  expect(earsOf.has(ctx)).toBe(false);
});
