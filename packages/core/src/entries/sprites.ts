export { parseSpriteAtlas } from "../present/sprites/parseSpriteAtlas.js";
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
export * from "../world/grids/parseTilemap.js";
