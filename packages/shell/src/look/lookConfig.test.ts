import { expect, test } from "bun:test";
import { defineGame } from "../defineGame.js";

const resolve = (config) => defineGame({ name: "look", ...config }).presentation;

test("neutral needs no processing, until a stage is asked for", () => {
  expect(resolve({}).postProcessing).toBeUndefined();
  expect(resolve({ postProcessing: { bloom: false } }).postProcessing).toBeUndefined();
  expect(resolve({ postProcessing: { bloom: true } }).postProcessing).toMatchObject({
    bloom: { threshold: 1 },
    ao: false,
  });
});

test("a stage's options go over its preset's", () => {
  const preset = resolve({ look: "cinematic" }).postProcessing;
  const tuned = resolve({ look: "cinematic", postProcessing: { bloom: { threshold: 3 }, ao: false } }).postProcessing;
  expect(tuned).toEqual({ ...preset, ao: false, bloom: { ...preset.bloom, threshold: 3 } });
});

test("the view ends where exponential fog hides everything", () => {
  const { fog, fogFar } = resolve({ environment: { fogDensity: 0.05 } }).environment;
  expect(fog).toBe("exponential");
  expect(Math.exp(-((0.05 * fogFar) ** 2))).toBeCloseTo(0.005, 3);
});

test.each([
  [{ look: "noir" }, "look must be one of"],
  [{ postProcessing: { bloom: { radius: 2 } } }, "postProcessing.bloom.radius"],
  [{ postProcessing: { grade: { tint: "red" } } }, "postProcessing.grade.tint"],
  [{ environment: { fogDensity: 0.1, fogNear: 2 } }, "fogNear belongs to linear fog"],
  [{ environment: { source: { kind: "hdri" } } }, "environment.source.url must be a URL"],
  [{ environment: { source: { kind: "cube", urls: ["a"] } } }, "six faces"],
  [{ lights: { world: [{ angle: 1 }] } }, 'not being of type "spot"'],
  [{ lights: { objects: { lamp: [{}, { range: 0 }] } } }, "lights.objects.lamp[1].range"],
])("%j is refused by its path", (config, message) => {
  expect(() => resolve(config)).toThrow(message);
});
