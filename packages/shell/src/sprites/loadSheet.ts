import type { FallbackSeam } from "@jgengine/core/devtools/fallbackSeams";
import { messageOf } from "@jgengine/core/internal";
import { gridSpriteAtlas, type PixelSize, parseSpriteAtlas, type SpriteAtlas } from "@jgengine/core/sprites";
import { LinearFilter, LinearMipmapLinearFilter, NearestFilter, SRGBColorSpace, type Texture } from "three";
import type { AssetLoader } from "../models/assetLoader.js";
import { failureOf, type TextureFailure } from "../models/decodeTexture.js";
import { shortUrl, warnOnce } from "../models/warnOnce.js";
import type { SheetConfig } from "./spriteConfig.js";

/** An image and its frames. Its user disposes of the texture. */
export interface Sheet {
  readonly atlas: SpriteAtlas;
  readonly texture: Texture;
  readonly size: PixelSize;
}

/** The image failed, which the loader has reported. */
class ImageFailure extends Error {
  constructor(readonly failure: TextureFailure) {
    super(failure.message);
  }
}

/** Reports why a sheet cannot be drawn, once for each file and cause, and gives that for the diagnostics. */
export function sheetFailure(
  config: SheetConfig,
  error: unknown,
  assets: AssetLoader,
): Omit<FallbackSeam, "seam" | "kind"> {
  if (error instanceof ImageFailure) return { cause: "textureError", ...error.failure };
  const url = shortUrl(typeof config.atlas === "string" ? config.atlas : (config.url ?? config.atlas?.image ?? ""));
  const message = messageOf(error);
  if (!assets.isReleased) warnOnce(`The sprites of ${url} cannot be drawn: ${message.replace(/\.$/, "")}`, "");
  return { cause: "loadError", url, message };
}

export async function loadSheet(config: SheetConfig, assets: AssetLoader): Promise<Sheet> {
  const given = typeof config.atlas === "string" ? parseSpriteAtlas(await assets.loadText(config.atlas)) : config.atlas;
  const url = config.url ?? imageUrl(given?.image, config.atlas);
  const shared = await assets.loadTexture(url);
  const failure = failureOf(shared);
  if (failure) throw new ImageFailure(failure);
  const { width, height } = shared.image as { width: number; height: number };
  const size = [width, height] as const;
  const atlas = given ?? gridSpriteAtlas(size, config.grid ?? { frameSize: size });
  for (const { name, x, y, w, h, rotated } of atlas.frames) {
    if (x + (rotated ? h : w) <= width && y + (rotated ? w : h) <= height) continue;
    throw new RangeError(
      `The frame ${JSON.stringify(name)} lies outside ${shortUrl(url)}, which is ${width} by ${height}.`,
    );
  }
  const isSmooth = (config.filter ?? (/^data:image\/svg|\.svg($|[?#])/i.test(url) ? "linear" : "nearest")) === "linear";
  const magFilter = isSmooth ? LinearFilter : NearestFilter;
  // Smaller copies of an atlas would mix its frames.
  const hasMipmaps = isSmooth && !given && !config.grid;
  const minFilter = hasMipmaps ? LinearMipmapLinearFilter : magFilter;
  const texture = Object.assign(shared.clone(), { magFilter, minFilter, colorSpace: SRGBColorSpace, flipY: false });
  texture.generateMipmaps &&= hasMipmaps;
  return { atlas, texture, size };
}

function imageUrl(image: string | undefined, atlas: SheetConfig["atlas"]): string {
  if (image === undefined) throw new TypeError("The atlas names no image. Give its url.");
  if (typeof atlas !== "string" || /^(data|blob):/.test(atlas)) return image;
  // A file's name may hold what a URL takes for the start of a query or a fragment.
  const path = /^[a-z]+:/.test(image) ? image : image.replace(/[#?]/g, encodeURIComponent);
  return new URL(path, new URL(atlas, document.baseURI)).href;
}
