import { expect, test } from "bun:test";
import { defineGame } from "../defineGame.js";

const url = "/orc.glb";
const parts = [{ shape: "box", size: [1, 1, 1], color: "#fff" }];

test.each([
  ["orc", "neither a URL nor an id"],
  [null, "must be a URL"],
  [{ uri: url }, 'The nearest is "url"'],
  [{ url, parts }, 'no option "parts"'],
  [{ url, scale: 0 }, ".scale"],
  [{ url, scale: 2, targetHeight: 2 }, "scale or targetHeight"],
  [{ url, offset: [0, 1] }, ".offset"],
  [{ url, space: { units: "yards" } }, ".space.units"],
  [{ url, shadows: true }, ".shadows"],
  [{ parts, shadows: "cast", castShadow: false }, "shadows or castShadow"],
  [{ url, tint: "red" }, ".tint"],
  [{ url, material: { roughness: 2 } }, ".material.roughness"],
  [{ url, material: { maps: { normals: "/n.png" } } }, 'The nearest is "normal"'],
  [{ url, material: { heightScale: 1 } }, "needs"],
  [{ url, material: { rim: { power: 0 } } }, ".material.rim.power"],
])("the model %j is refused, with its kind", (orc, message) => {
  const define = () => defineGame({ name: "art", entityModels: { orc } });
  expect(define).toThrow(message);
  expect(define).toThrow("entityModels.orc");
});
