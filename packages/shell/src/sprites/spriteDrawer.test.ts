import { expect, test } from "bun:test";
import { createHeadlessRunner, defineGame } from "@jgengine/core";
import { gridSpriteAtlas } from "@jgengine/core/sprites";
import { PerspectiveCamera, Texture } from "three";
import { SpriteDrawer } from "./spriteDrawer.js";

test("an object's scale makes its sprite larger, about its position", () => {
  const { ctx } = createHeadlessRunner({ definition: defineGame({ name: "signs" }) });
  const size = [4, 2];
  const sheet = { size, atlas: gridSpriteAtlas(size, { frameSize: size }), texture: new Texture() };
  const drawer = new SpriteDrawer({ pixelsPerUnit: 2, snap: 0, y: 2 }, sheet, { kind: "sign", seam: "object", ctx });
  const instances = [1, 3].map((size) => ({ id: `sign ${size}`, pose: [0, 0, 0, 0, 0, 0], size }));
  drawer.draw({ count: 2, instances }, { camera: new PerspectiveCamera(), seconds: 0 });
  const { edges } = drawer.object.geometry.attributes;
  const edgesOf = (quad) => [0, 1, 2, 3].map((side) => edges.getComponent(quad, side));
  expect(edgesOf(0)).toEqual([-1, 1.5, 1, 2.5]);
  expect(edgesOf(1)).toEqual([-3, 4.5, 3, 7.5]);
});
