import { checkList, checkOptions, checkWhole } from "../../base/checkOptions.js";

/** A width and a height in pixels. */
export type PixelSize = readonly [width: number, height: number];

/** One picture of an atlas, in pixels from the image's top left. */
export interface SpriteFrame {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** Its size when upright. A rotated frame takes up `h` by `w` in the image. */
  readonly w: number;
  readonly h: number;
  /** It lies in the image turned a quarter clockwise. */
  readonly rotated: boolean;
  /** Its size before clear edges were trimmed off, and where in that its top left was. */
  readonly sourceSize: PixelSize;
  readonly offset: readonly [x: number, y: number];
  readonly durationMs: number;
}

/** A run of frames. */
export interface SpriteClip {
  /** Indexes of the atlas's frames, in the order of one pass. */
  readonly frames: readonly number[];
  /** One for each of `frames`. */
  readonly durationsMs: readonly number[];
  /** Otherwise it stays on its last frame. */
  readonly loop: boolean;
}

/** The frames and clips of one image. It is plain data. */
export interface SpriteAtlas {
  /** The image's URL, relative to the atlas's. */
  readonly image?: string;
  readonly frames: readonly SpriteFrame[];
  readonly clips: Readonly<Record<string, SpriteClip>>;
}

/** How an image is cut into equal cells. */
export interface SpriteGrid {
  readonly frameSize: PixelSize;
  /** Pixels around the whole grid. Defaults to 0. */
  readonly margin?: number;
  /** Pixels between cells. Defaults to 0. */
  readonly spacing?: number;
}

/** How long a frame shows if its file does not say. */
export const DEFAULT_FRAME_MS = 100;

/**
 * Cuts an image of `size` into frames, row by row, named `"0"`, `"1"` and so on.
 * @capability Cut a sprite sheet or a tileset into a grid
 */
export function gridSpriteAtlas(size: PixelSize, grid: SpriteGrid): SpriteAtlas {
  checkOptions("grid", grid, ["frameSize", "margin", "spacing"]);
  const [w, h] = checkList("grid.frameSize", grid.frameSize, 2).map((side) => checkWhole("grid.frameSize", side, 1));
  const margin = checkWhole("grid.margin", grid.margin ?? 0, 0);
  const spacing = checkWhole("grid.spacing", grid.spacing ?? 0, 0);
  const [width, height] = checkList("size", size, 2).map((side) => checkWhole("size", side, 1));
  const common = { w, h, rotated: false, sourceSize: [w, h], offset: [0, 0], durationMs: DEFAULT_FRAME_MS } as const;
  const frames: SpriteFrame[] = [];
  for (let y = margin; y + h <= height; y += h + spacing) {
    for (let x = margin; x + w <= width; x += w + spacing) frames.push({ name: `${frames.length}`, x, y, ...common });
  }
  if (frames.length === 0) throw new RangeError(`No frame of ${w} by ${h} fits an image of ${width} by ${height}.`);
  return { frames, clips: {} };
}

/** The index of a frame, given its name, with or without the file's extension, or its index. Throws if there is none. */
export function spriteFrameIndex({ frames }: Pick<SpriteAtlas, "frames">, frame: string | number): number {
  let index = typeof frame === "number" ? frame : frames.findIndex(({ name }) => name === frame);
  if (index < 0) index = frames.findIndex(({ name }) => withoutExtension(name) === frame);
  if (frames[index]) return index;
  const some = frames.slice(0, 3).map(({ name }) => JSON.stringify(name));
  throw new RangeError(
    `There is no frame ${JSON.stringify(frame)} among the ${frames.length}, such as ${some.join(", ")}.`,
  );
}

export function withoutExtension(name: string): string {
  return name.replace(/\.[a-z]\w*$/i, "");
}
