import { expect, test } from "bun:test";
import { createHeadlessRunner } from "@jgengine/core";
import { PerspectiveCamera, Vector3 } from "three";
import { defineGame, defineScene } from "./gameKit.js";
import { createLights } from "./look/createLights.js";
import { InstanceLayer } from "./render/instanceLayer.js";
import { objectSource } from "./render/instanceSources.js";
import { withSceneDocument } from "./withSceneDocument.js";

const playableOf = (parts, config) =>
  defineGame({ name: "keep", scene: defineScene({ version: 1, ...parts }), ...config });
const frame = { camera: new PerspectiveCamera(), focus: new Vector3(), seconds: 0, graphics: { cullDistance: 100 } };

test("an authored object is drawn from its file or its generator, at its scale", () => {
  const playable = playableOf({
    assets: [
      { id: "crate", url: "generated:crate" },
      { id: "wall", url: "models/wall.glb" },
    ],
    objects: [{ id: "a", catalogId: "crate", position: [0, 0, -5], scale: 3 }],
  });
  const { ctx } = createHeadlessRunner({ definition: playable.game });
  const source = objectSource(playable, ctx);
  expect(source.lookOf("wall", {}).model).toEqual({ url: "models/wall.glb" });
  const layer = new InstanceLayer(source, { ctx, ...playable.presentation });
  layer.update(frame);
  const { size, batch } = layer.find("a");
  expect([size, batch.model.parts]).toEqual([3, playable.game.assets.resolve("crate").parts]);
  layer.dispose();
});

test("a document's lights share the game's budget, in which the nearest eight shine", () => {
  const lights = Array.from({ length: 12 }, (_, at) => ({ id: `l${at}`, label: "Lamp", position: [0, 2 + at, 0] }));
  const playable = playableOf({ lights }, { lights: { world: [{ position: [0, 1, 0] }] } });
  const [layer] = createLights(playable, createHeadlessRunner({ definition: playable.game }));
  layer.update(frame);
  expect(layer.object.children.map(({ position }) => position.y)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test("a document's environment goes over the game's, even where the two disagree", () => {
  const own = { sunIntensity: 1, skyColor: "#f00", fogNear: 80, fogFar: 90 };
  const environment = { fogFar: 60, sky: { zenithColor: "#123" } };
  const { presentation } = playableOf({ environment }, { environment: own });
  expect(presentation.environment).toMatchObject({ fogNear: 20, fogFar: 60, skyColor: "#123", sunIntensity: 1 });
});

test("another document takes the place of all that the last one gave", () => {
  const first = { version: 1, environment: { fogFar: 60, sky: {} }, lights: [{ id: "l", position: [0, 0, 0] }] };
  const plain = defineGame({ name: "keep", environment: { sunIntensity: 1 } });
  const lit = withSceneDocument(plain, first);
  expect([lit.presentation.lights.world.length, lit.presentation.environment.fogFar]).toEqual([1, 60]);
  const { game, presentation } = withSceneDocument(lit, { version: 1 });
  expect([game.world.kind, presentation.lights.world]).toEqual(["flat", []]);
  expect(presentation).toEqual(plain.presentation);
  const GameUI = () => null;
  expect(withSceneDocument({ ...plain, presentation: { ...presentation, GameUI } }, first).presentation.GameUI).toBe(
    GameUI,
  );
});

test("components that a tool has wrapped stay wrapped", () => {
  const plain = defineGame({ name: "keep" });
  const wrapped = { GameUI: () => null, WorldOverlay: () => null };
  const playable = { ...plain, presentation: { ...plain.presentation, ...wrapped } };
  const { GameUI, WorldOverlay } = withSceneDocument(playable, { version: 1 }).presentation;
  expect({ GameUI, WorldOverlay }).toEqual(wrapped);
});
