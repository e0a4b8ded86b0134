import type { SceneEntity, SceneObject } from "@jgengine/core";
import type { ResolvedCamera } from "@jgengine/core/camera";
import {
  checkChoice,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
  checkWhole,
} from "@jgengine/core/internal";
import { parseTilemap, type Tilemap } from "@jgengine/core/sprites";
import { checkColor, checkFunction, checkVec3, entriesOf } from "../checks.js";
import type { FlatArt, SheetConfig, SpriteConfig, TilemapLayerConfig } from "./spriteConfig.js";

/** What the camera adds to a checked sheet. */
export interface PixelScale {
  readonly pixelsPerUnit: number;
  /** The camera's pixels of art in a metre, to which places are rounded. It is 0 if it is not pixel-perfect. */
  readonly snap: number;
}

export type Sprite<T> = SpriteConfig<T> & PixelScale;
export type TileLayer = TilemapLayerConfig & PixelScale & Tilemap;

const SHEET = ["url", "atlas", "grid", "pixelsPerUnit", "filter", "translucent"];
const SPRITE = ["width", "height", "y", "depth", "frame", "clips", "clip", "runSpeed", "faces", "flip", "tint"];

/** Checks a game's sprites and tilemaps. No kind may have a model as well as a sprite. */
export function resolveFlatArt(
  art: FlatArt,
  models: { readonly entityModels?: object; readonly objectModels?: object },
  { rig, options }: ResolvedCamera,
): {
  readonly entitySprites: ReadonlyMap<string, Sprite<SceneEntity>>;
  readonly objectSprites: ReadonlyMap<string, Sprite<SceneObject>>;
  readonly tilemaps: readonly TileLayer[];
} {
  const snap = rig === "side" || rig === "topDown" ? options[rig].pixelsPerUnit : 0;
  return {
    entitySprites: resolveSprites("entitySprites", art.entitySprites, models.entityModels, snap),
    objectSprites: resolveSprites("objectSprites", art.objectSprites, models.objectModels, snap),
    tilemaps: resolveTilemaps(art.tilemaps, snap),
  };
}

function resolveSprites<T>(
  field: string,
  sprites: Readonly<Record<string, string | SpriteConfig<T>>> | undefined,
  models: object | undefined,
  snap: number,
): ReadonlyMap<string, Sprite<T>> {
  const resolved = entriesOf(field, sprites).map(([kind, given]): [string, Sprite<T>] => {
    const name = `${field}.${kind}`;
    const sprite = typeof given === "string" ? { url: given } : given;
    if (Object.hasOwn(models ?? {}, kind))
      throw new TypeError(`${name} is of a kind that has a model. Keep one of them.`);
    checkOptions(name, sprite, [...SHEET, ...SPRITE]);
    checkSprite(name, sprite);
    return [kind, { ...sprite, ...checkSheet(name, sprite, snap) }];
  });
  return new Map(resolved);
}

function resolveTilemaps(layers: readonly TilemapLayerConfig[] = [], snap: number): readonly TileLayer[] {
  return checkList("tilemaps", layers).map((layer, index) => {
    checkOptions(`tilemaps[${index}]`, layer, [
      ...SHEET,
      "name",
      "map",
      "legend",
      "plane",
      "position",
      "parallax",
      "tint",
    ]);
    const name = `The tilemap ${JSON.stringify(checkString(`tilemaps[${index}].name`, layer.name))}`;
    const { parallax = 1 } = layer;
    checkChoice(`${name}.plane`, layer.plane ?? "xy", ["xy", "xz"]);
    checkVec3(`${name}.position`, layer.position ?? [0, 0, 0]);
    checkColor(`${name}.tint`, layer.tint ?? "#fff");
    for (const axis of [0, 1]) checkNumber(`${name}.parallax`, Array.isArray(parallax) ? parallax[axis] : parallax);
    return { ...layer, ...checkSheet(name, layer, snap), ...parseTilemap(layer.map, layer.legend, name) };
  });
}

function checkSheet(name: string, sheet: SheetConfig, snap: number): PixelScale {
  const { url, atlas, grid } = sheet;
  if (atlas !== undefined && grid !== undefined) throw new TypeError(`${name} takes an atlas or a grid, not both.`);
  if (atlas !== undefined && typeof atlas !== "string" && !(Array.isArray(atlas?.frames) && atlas.clips)) {
    throw new TypeError(`${name}.atlas must be a URL, or what parseSpriteAtlas gives.`);
  }
  if (url !== undefined || typeof atlas !== "string")
    checkString(`${name}.url`, url ?? (atlas as { image?: string })?.image);
  if (grid !== undefined) {
    checkOptions(`${name}.grid`, grid, ["frameSize", "margin", "spacing"]);
    for (const axis of [0, 1]) checkWhole(`${name}.grid.frameSize[${axis}]`, grid.frameSize?.[axis], 1);
    for (const gap of ["margin", "spacing"] as const) checkWhole(`${name}.grid.${gap}`, grid[gap] ?? 0, 0);
  }
  checkChoice(`${name}.filter`, sheet.filter ?? "nearest", ["nearest", "linear"]);
  checkFlag(`${name}.translucent`, sheet.translucent);
  return { pixelsPerUnit: checkNumber(`${name}.pixelsPerUnit`, sheet.pixelsPerUnit ?? (snap || 16), 0.01), snap };
}

function checkSprite<T>(name: string, sprite: SpriteConfig<T>): void {
  for (const key of ["width", "height", "runSpeed"] as const) checkNumber(`${name}.${key}`, sprite[key] ?? 1, 0.001);
  for (const key of ["y", "depth"] as const) checkNumber(`${name}.${key}`, sprite[key] ?? 0);
  const rivals = [
    ["width", "pixelsPerUnit"],
    ["height", "pixelsPerUnit"],
    ["frame", "clip"],
    ["faces", "flip"],
  ] as const;
  for (const [one, other] of rivals) {
    if (sprite[one] !== undefined && sprite[other] !== undefined)
      throw new TypeError(`${name} takes ${one} or ${other}, not both.`);
  }
  entriesOf(`${name}.clips`, sprite.clips);
  if (typeof sprite.clip !== "function") checkString(`${name}.clip`, sprite.clip ?? "");
  if (typeof sprite.tint !== "function") checkColor(`${name}.tint`, sprite.tint ?? "#fff");
  checkChoice(`${name}.faces`, sprite.faces ?? "right", ["left", "right", "none"]);
  checkFunction(`${name}.flip`, sprite.flip);
}
