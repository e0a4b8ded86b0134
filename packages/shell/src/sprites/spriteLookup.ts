import { addSpriteClips } from "@jgengine/core/sprites";
import { checkColor } from "../checks.js";
import { type DrawerOptions, partsDrawer } from "../models/createDrawer.js";
import type { Drawer } from "../models/drawer.js";
import { type Look, PLACEHOLDER, renderFailure } from "../render/modelLookup.js";
import { loadSheet, sheetFailure } from "./loadSheet.js";
import type { Sprite } from "./resolveSprites.js";
import { SpriteDrawer } from "./spriteDrawer.js";

/** Gives a kind its sprite, and asks `lookOf` for a kind that has none. */
export function spriteLookup<T>(
  sprites: ReadonlyMap<string, Sprite<T>>,
  lookOf: (kind: string, item: T) => Look,
): (kind: string, item: T) => Look {
  return (kind, item) => {
    const sprite = sprites.get(kind);
    if (!sprite) return lookOf(kind, item);
    const drawer: Look["drawer"] = (options) => loadSpriteDrawer(sprite, options);
    try {
      const tint = typeof sprite.tint === "function" ? checkColor("The tint", sprite.tint(item)) : sprite.tint;
      return { key: "", model: { ...PLACEHOLDER, shadows: "none", tint }, drawer };
    } catch (error) {
      return { key: "failed", model: PLACEHOLDER, fallback: renderFailure(`The sprite of ${kind}`, error) };
    }
  };
}

async function loadSpriteDrawer<T>(sprite: Sprite<T>, options: DrawerOptions): Promise<Drawer> {
  try {
    const sheet = await loadSheet(sprite, options.assets);
    return new SpriteDrawer(sprite, { ...sheet, atlas: addSpriteClips(sheet.atlas, sprite.clips ?? {}) }, options);
  } catch (error) {
    options.noteFallback(sheetFailure(sprite, error, options.assets));
    return partsDrawer(PLACEHOLDER, options.kind);
  }
}
