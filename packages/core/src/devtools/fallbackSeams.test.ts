import { expect, test } from "bun:test";
import { armFallbackSeams, fallbackSeamsSnapshot, reportFallbackSeam } from "./fallbackSeams.js";
import { reportTextureError, resetTextureErrors, textureErrorsSnapshot } from "./textureErrors.js";

test("the probe lists each stand-in once, only while it is armed, and up to a bound", () => {
  const orc = { seam: "entity", kind: "orc", cause: "loadError", url: "/orc.glb" };
  reportFallbackSeam({ ...orc, kind: "early" });
  armFallbackSeams();
  for (let frame = 0; frame < 3; frame++) reportFallbackSeam(orc);
  armFallbackSeams(true);
  expect(fallbackSeamsSnapshot()).toEqual([orc]);
  for (let i = 0; i < 1500; i++) reportFallbackSeam({ ...orc, kind: `orc${i}` });
  expect(fallbackSeamsSnapshot()).toHaveLength(1000);
  armFallbackSeams(false);
  expect(fallbackSeamsSnapshot()).toEqual([]);
});

test("texture errors are counted by URL, up to a bound, until they are reset", () => {
  for (let i = 0; i < 1500; i++) reportTextureError(`/${i}.png`, "404");
  reportTextureError("/0.png", "cut off");
  expect(textureErrorsSnapshot()).toHaveLength(1000);
  expect(textureErrorsSnapshot()[0]).toEqual({ url: "/0.png", message: "cut off", count: 2 });
  resetTextureErrors();
  expect(textureErrorsSnapshot()).toEqual([]);
});
