import { expect, test } from "bun:test";
import { environment, plots, scatter } from "@jgengine/core/world/features";
import { defineGame } from "./defineGame.js";

const part = { shape: "box", size: [1, 1, 1], color: "#fff" };

test.each([
  [{ entityModel: {} }, 'The nearest is "entityModels"'],
  [{ comands: {} }, 'The nearest is "commands"'],
  [{ camera: { rig: "drone" } }, "camera.rig"],
  [{ camera: { rig: "orbit", distance: 99 } }, "camera.distance"],
  [{ camera: { rig: "first", distance: 5 } }, '"distance"'],
  [{ camera: { rig: "first", eyeHeight: -1 } }, "camera.eyeHeight"],
  [{ camera: { rig: "first", sensitivity: 0 } }, "camera.sensitivity"],
  [{ camera: { rig: "first", fov: 180 } }, "camera.fov"],
  [{ objectModels: { hut: { parts: [{ ...part, color: "reed" }] } } }, "objectModels.hut.parts[0].color"],
  [{ entityModels: { orc: { parts: [{ ...part, size: [1, 0, 1] }] } } }, "entityModels.orc.parts[0].size[1]"],
  [{ environment: { fogNear: 500 } }, "environment.fogNear"],
  [{ ground: { cellSize: 0 } }, "ground.cellSize"],
  [{ world: plots({ columns: 1, rows: 1 }), ground: { color: "#fff" } }, "ground does not apply to a plots world"],
  [{ GameUI: "Hud" }, "GameUI must be a component"],
])("%j is refused by name", (fields, message) => {
  expect(() => defineGame({ name: "game", ...fields })).toThrow(message);
});

test("a scatter's model must be one that the game has", () => {
  const wood = { name: "game", world: environment({ vegetation: scatter({ model: "oak" }) }) };
  expect(() => defineGame(wood)).toThrow('scatter: model names "oak"');
  expect(() => defineGame({ ...wood, objectModels: { oak: () => "oak.glb" } })).toThrow("objectModels.oak");
});
