import { expect, test } from "bun:test";
import { createAssetCatalog } from "@jgengine/core";
import { defineScene } from "@jgengine/core/scene";
import { defineGame } from "@jgengine/shell";
import { listAssets } from "./listAssets.js";

test("an id is listed once, as what the game will take it for, and only a file brings its URL into the document", () => {
  const inDocument = [{ id: "wall", url: "/old/wall.glb", credit: "Ann" }];
  const playable = defineGame({
    name: "keep",
    scene: defineScene({ version: 1, assets: inDocument }),
    assets: createAssetCatalog({ gate: { url: "/gate.glb" }, horn: { url: "/horn.ogg", kind: "audio" } }),
    objectModels: { tree: { parts: [{ shape: "cone", size: [1, 2, 1], color: "#0a0" }] } },
  });
  const inProject = ["wall", "gate", "crate"].map((id) => ({ id, url: `/assets/${id}.glb` }));
  const listed = listAssets(playable, inDocument, inProject)
    .filter(({ asset }) => ["wall", "gate", "crate", "horn", "tree", "rock"].includes(asset.id))
    .map(({ asset, source }) => [asset.id, source, asset.url]);
  expect(listed).toEqual([
    ["crate", "Project", "/assets/crate.glb"],
    ["wall", "Project", "/old/wall.glb"],
    ["gate", "Game", undefined],
    ["tree", "Game", undefined],
    ["rock", "Built in", "generated:rock"],
  ]);
});
