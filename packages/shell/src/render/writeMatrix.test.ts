import { expect, test } from "bun:test";
import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { writeMatrix } from "./writeMatrix.js";

test("a matrix is the one that three composes, at any yaw and tilt", () => {
  const out = new Float32Array(32);
  let worst = 0;
  for (let i = -400; i <= 400; i++) {
    const [yaw, pitch, roll] = [(i * Math.PI) / 16 + (i % 3) * i, (i % 2) * i, (i % 5) * 0.7];
    writeMatrix({ pose: [1, 2, 3, yaw, pitch, roll], size: 0.5, motion: { lift: 1, roll: 0.25, scale: 3 } }, out, 16);
    const turn = new Quaternion().setFromEuler(new Euler(pitch, yaw, roll + 0.25, "YXZ"));
    const { elements } = new Matrix4().compose(new Vector3(1, 3, 3), turn, new Vector3().setScalar(1.5));
    worst = Math.max(worst, ...elements.map((value, cell) => Math.abs(value - out[16 + cell])));
  }
  expect(worst).toBeLessThan(2e-7);
});
