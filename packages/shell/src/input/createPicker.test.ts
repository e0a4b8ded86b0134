import { expect, test } from "bun:test";
import { Box3, Matrix4, OrthographicCamera, Vector3 } from "three";
import { createPicker } from "./createPicker.js";

/** Unit cubes on their bases, each `[x, y, z, scale]`. */
function layerOf(placed) {
  const matrixOf = ([x, y, z, size = 1]) => new Matrix4().makeScale(size, size, size).setPosition(x, y, z).toArray();
  const batch = {
    bounds: new Box3(new Vector3(-0.5, 0, -0.5), new Vector3(0.5, 1, 0.5)),
    count: Object.keys(placed).length,
    instances: Object.keys(placed).map((id) => ({ id })),
    matrices: Object.values(placed).flatMap(matrixOf),
  };
  return { allBatches: () => [batch] };
}

function pickerAt(position, backdrop, entity, object) {
  const camera = new OrthographicCamera(-10, 10, 10, -10, 0, 100);
  camera.position.set(...position);
  if (position[1] > 0) camera.up.set(0, 0, -1);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const layers = { entity: layerOf(entity), object: layerOf(object) };
  return createPicker({
    frame: { camera, focus: new Vector3() },
    world: { groundHeightAt: () => 0 },
    backdrop,
    layers,
  });
}
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));

test("from above, parallel rays meet the nearest instance at its own size, and never one underground", () => {
  const pick = pickerAt([0, 50, 0], "ground", { a: [5, 0, 0], mole: [-5, -3, 0] }, { big: [5, 0, 0, 3], b: [0, 0, 5] });
  expect(pick(0.5, 0)).toEqual({ point: near([5, 3, 0]), object: "big" });
  expect(pick(0, 0.5)).toEqual({ point: near([0, 1, 5]), object: "b" });
  expect(pick(-0.5, 0)).toEqual({ point: near([-5, 0, 0]) });
});

test("from the side, the backdrop is the plane of the player's body, and a box about the camera is passed over", () => {
  const scene = [{ bat: [5, 4.5, 0] }, { hall: [0, -10, 50, 40] }];
  const pick = pickerAt([0, 0, 50], "plane", ...scene);
  expect(pick(0.5, -0.5)).toEqual({ point: near([5, 5, 0.5]), entity: "bat" });
  expect(pick(-0.2, -0.3)).toEqual({ point: near([-2, 3, 0]) });
  expect(pickerAt([0, 0, 50], "ground", ...scene)(-0.2, -0.3)).toBeNull();
});
