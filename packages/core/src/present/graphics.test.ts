import { expect, test } from "bun:test";
import { resolveGraphics, suggestGraphicsTier } from "./graphics.js";

test("no tier spends less than the one below it", () => {
  const { low, medium, high } = resolveGraphics();
  expect([low, medium, high].map((profile) => profile.particleBudget)).toEqual([128, 256, 512]);
  for (const key of ["renderScale", "shadowMapSize", "shadowDistance", "cascades", "cullDistance"]) {
    expect(low[key]).toBeLessThanOrEqual(medium[key]);
    expect(medium[key]).toBeLessThanOrEqual(high[key]);
  }
});

test("an override changes only what it names", () => {
  const plain = resolveGraphics();
  const postStages = { ao: false, bloom: true, antialias: false };
  expect(resolveGraphics({ low: { shadowMapSize: 0, cascades: undefined, postStages: { bloom: true } } })).toEqual({
    ...plain,
    low: { ...plain.low, shadowMapSize: 0, postStages },
  });
});

test.each([
  [{ ultra: {} }, 'graphics has no option "ultra"'],
  [{ low: { renderscale: 1 } }, 'The nearest is "renderScale"'],
  [{ low: { renderScale: 0 } }, "graphics.low.renderScale"],
  [{ high: { cascades: 4 } }, "graphics.high.cascades must be one of 1, 2"],
  [{ high: { shadowMapSize: 1.5 } }, "graphics.high.shadowMapSize"],
  [{ medium: { postStages: { bloom: 1 } } }, "graphics.medium.postStages.bloom"],
  [{ medium: null }, "graphics.medium takes an object"],
])("%j is refused by its path", (config, message) => {
  expect(() => resolveGraphics(config)).toThrow(message);
});

test.each([
  [{ renderer: "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)" }, "low"],
  [{ renderer: "llvmpipe (LLVM 15.0.6, 256 bits)" }, "low"],
  [{ renderer: "Mali-G52", isTouch: true, memoryGb: 2 }, "low"],
  [{ renderer: "Apple GPU", isTouch: true }, "medium"],
  [{ renderer: "ANGLE (Intel, Intel(R) UHD Graphics 620)", memoryGb: 8 }, "medium"],
  [{ renderer: "ANGLE (NVIDIA, NVIDIA GeForce RTX 3060)", memoryGb: 8 }, "high"],
  [{}, "high"],
])("%j suggests %s", (device, tier) => {
  expect(suggestGraphicsTier(device)).toBe(tier);
});
