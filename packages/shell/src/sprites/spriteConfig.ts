import type { GameContext, SceneEntity, SceneObject, Vec3 } from "@jgengine/core";
import type { SpriteAtlas, SpriteClipConfig, SpriteGrid, TilemapLegend, TilemapRows } from "@jgengine/core/sprites";

/** Where pictures come from: an `atlas`, an image cut into a `grid`, or a whole image. */
export interface SheetConfig {
  /** The image. With an atlas, it defaults to the one that the atlas names. */
  readonly url?: string;
  /** The URL of a TexturePacker or Aseprite JSON file, or what `parseSpriteAtlas` gave. */
  readonly atlas?: string | SpriteAtlas;
  readonly grid?: SpriteGrid;
  /** Pixels of art in a metre. Defaults to the camera's, or 16. */
  readonly pixelsPerUnit?: number;
  /** Defaults to `"nearest"`, which is crisp, but to `"linear"` for an SVG. */
  readonly filter?: "nearest" | "linear";
  /** Blends partly clear pixels, in no set order within the kind. Otherwise a pixel is drawn whole or not at all. */
  readonly translucent?: boolean;
}

/** How a thing is moving, as the camera sees it. */
export interface SpriteMotion {
  readonly action: "idle" | "walk" | "run" | "jump" | "fall";
  /** The way on the screen that it last walked. */
  readonly facing: "left" | "right" | "up" | "down";
  /** Metres a second over the ground. */
  readonly speed: number;
}

/** A flat, unlit picture that faces the camera. All of a kind are drawn in one call. */
export interface SpriteConfig<T> extends SheetConfig {
  /** In metres, in place of `pixelsPerUnit`. One alone keeps the picture's shape. */
  readonly width?: number;
  readonly height?: number;
  /** Metres from the thing's position up the screen to the picture's middle. By default it stands on its position. */
  readonly y?: number;
  /** Draws it this many metres nearer the camera, to put one kind over another. Defaults to 0. */
  readonly depth?: number;
  /** A still frame, by name or index, in place of any clip. */
  readonly frame?: string | number;
  /** Clips to add to those of the atlas. */
  readonly clips?: Readonly<Record<string, SpriteClipConfig>>;
  /** A clip, or a function that picks one in each frame. Without it, or given null, movement picks. */
  readonly clip?: string | ((item: T, motion: SpriteMotion, ctx: GameContext) => string | null);
  /** The speed above which it runs, in metres a second. Defaults to 6. */
  readonly runSpeed?: number;
  /** The way that the art faces. It is mirrored to go the other way, unless this is `"none"`. Defaults to `"right"`. */
  readonly faces?: "left" | "right" | "none";
  /** Says in each frame whether to mirror it, in place of `faces`. */
  readonly flip?: (item: T, motion: SpriteMotion, ctx: GameContext) => boolean;
  /** Multiplies its colours. A function is asked again when the thing changes in more than its pose. */
  readonly tint?: string | ((item: T) => string);
}

/** The sprite of a kind of entity. */
export type EntitySpriteConfig = SpriteConfig<SceneEntity>;
/** The sprite of a kind of object. */
export type ObjectSpriteConfig = SpriteConfig<SceneObject>;

/** A grid of tiles, drawn in one call. It is scenery, and nothing collides with it. */
export interface TilemapLayerConfig extends SheetConfig {
  /** For errors, and for finding its mesh in the scene. */
  readonly name: string;
  readonly map: TilemapRows;
  readonly legend?: TilemapLegend;
  /** `"xy"` stands upright for a side view, and is the default. `"xz"` lies flat, with its top row toward -Z. */
  readonly plane?: "xy" | "xz";
  /** Its bottom left corner, while the camera is over the origin. Defaults to the origin. */
  readonly position?: Vec3;
  /** How fast it scrolls, or that across and up: 1, the default, is with the world, and 0 stays with the camera. */
  readonly parallax?: number | readonly [number, number];
  /** Multiplies its colours. */
  readonly tint?: string;
}

/** The 2D part of a game's look. */
export interface FlatArt {
  /**
   * Sprites by kind, in place of models. A string is short for `{ url }`.
   * @capability Draw a kind as a sprite
   */
  readonly entitySprites?: Readonly<Record<string, string | EntitySpriteConfig>>;
  /** Sprites by catalog id. */
  readonly objectSprites?: Readonly<Record<string, string | ObjectSpriteConfig>>;
  /**
   * Layers of tiles, from back to front.
   * @capability Draw tilemaps, with parallax
   */
  readonly tilemaps?: readonly TilemapLayerConfig[];
}
