export { parseSpriteAtlas } from "../present/sprites/parseSpriteAtlas.js";
export * from "../present/sprites/parseTilemap.js";
export {
  gridSpriteAtlas,
  type PixelSize,
  type SpriteAtlas,
  type SpriteClip,
  type SpriteFrame,
  type SpriteGrid,
  spriteFrameIndex,
} from "../present/sprites/spriteAtlas.js";
export * from "../present/sprites/spriteClip.js";
