import { expect, test } from "bun:test";
import { defineGame } from "../index.js";
import { createAssetCatalog } from "./assetCatalog.js";

test("a catalog gives back what was last registered, under any id", () => {
  const assets = createAssetCatalog({ chest: { url: "/old.glb" } });
  assets.register("__proto__", { url: "/odd.glb" });
  assets.register("chest", { url: "/chest.glb", credit: "CC0" });
  expect(defineGame({ name: "art", assets }).assets.resolve("chest")).toEqual({ url: "/chest.glb", credit: "CC0" });
  expect(assets.keys()).toEqual(["chest", "__proto__"]);
  expect([assets.has("__proto__"), assets.has("toString"), assets.resolve("toString")]).toEqual([true, false, null]);
});

test("an asset without a URL, and a catalog that is a plain object, are refused", () => {
  expect(() => createAssetCatalog({ chest: "/chest.glb" })).toThrow('The url of asset "chest"');
  expect(() => createAssetCatalog().register("chest", { url: "" })).toThrow("must not be empty");
  expect(() => defineGame({ name: "art", assets: { chest: { url: "/chest.glb" } } })).toThrow("createAssetCatalog");
});
