import { expect, test } from "bun:test";
import { defineGame } from "../defineGame.js";
import { checkCapture } from "./captureConfig.js";

const camera = { position: [0, 5, 0], lookAt: [0, 0, 5] };

test.each([
  [{ view: {} }, /"view".*"views"/],
  [{ views: {} }, /capture.views is empty/],
  [{ views: { "../up": {} } }, /"..\/up", which names a file/],
  [{ views: { shop: {}, Shop: {} } }, /capture.views.Shop differs .* only in case/],
  [{ views: { a: { hud: "no" } } }, /capture.views.a.hud/],
  [{ views: { a: { camera: { ...camera, lookAt: [0, 5, 0] } } } }, /looks at its own position/],
  [{ views: { a: { camera: { ...camera, fov: 0 } } } }, /capture.views.a.camera.fov/],
  [{ play: "start" }, /capture.play/],
  [{ play: ["start", { wait: -1 }] }, /capture.play\[1\].wait/],
  [{ play: [{ wait: 1, command: "start" }] }, /capture.play\[0\].*command/],
  [{ play: [{ input: 1 }] }, /capture.play\[0\].command/],
  [{ metrics: { score: 1 } }, /capture.metrics/],
])("the capture %j is refused by name", (capture, message) => {
  expect(() => defineGame({ name: "shots", capture })).toThrow(message);
});

test("a framing that the game's scene could not honour is refused", () => {
  expect(() => checkCapture({ views: { a: { camera } } }, "none")).toThrow(/asks for a scene/);
  expect(() => checkCapture({ views: { a: { camera: { ...camera, fov: 40 } } } }, "orthographic")).toThrow(/fov means/);
});
