import { expect, test } from "bun:test";
import { PerspectiveCamera, Vector3 } from "three";
import { resolveCamera } from "./cameraConfig.js";
import { OrbitRig } from "./orbitRig.js";

test("the camera stays above the walls of a pit at every angle and zoom", () => {
  const groundHeightAt = (x, z) => Math.hypot(x, z);
  const rig = new OrbitRig(resolveCamera(), { kind: "pit", groundHeightAt });
  const camera = new PerspectiveCamera();
  for (let step = 0; step < 60; step++) {
    rig.drag(70, -10);
    rig.zoom(50);
    rig.place(camera, new Vector3(), 0.016);
    expect(camera.position.y).toBeGreaterThan(groundHeightAt(camera.position.x, camera.position.z));
  }
  expect(Math.hypot(camera.position.x, camera.position.z)).toBeCloseTo(30 * Math.cos(0.2));
});
