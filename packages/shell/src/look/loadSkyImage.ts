import { reportTextureError } from "@jgengine/core/devtools/textureErrors";
import { messageOf } from "@jgengine/core/internal";
import {
  CubeTexture,
  EquirectangularReflectionMapping,
  LinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import type { Decoders } from "../models/decoders.js";
import { decodeTexture } from "../models/decodeTexture.js";
import { fetchBytes, textAt } from "../models/fetchBytes.js";
import { trackLoad } from "../models/pendingLoads.js";
import { shortUrl, warnOnce } from "../models/warnOnce.js";
import type { ImageSource } from "./environmentSource.js";

/** Loads the picture of a sky, which the caller disposes of. A file that fails is reported, and gives undefined. */
export async function loadSkyImage(
  source: ImageSource,
  decoders: Decoders,
  signal: AbortSignal,
): Promise<Texture | undefined> {
  function fail(url: string, error: unknown): undefined {
    if (signal.aborted) return;
    reportTextureError(shortUrl(url), messageOf(error));
    warnOnce(`The sky ${shortUrl(url)} could not be loaded, so the gradient is shown`, messageOf(error));
  }

  function load(url: string, decode: typeof decodeTexture): Promise<Texture | undefined> {
    return trackLoad(fetchBytes(url, signal).then((bytes) => decode(bytes, decoders))).catch((error) =>
      fail(url, error),
    );
  }

  if (source.kind === "hdri") return load(source.url, decodePanorama);
  const urls = [...new Set(source.urls)];
  const loaded = await Promise.all(urls.map((url) => load(url, decodeTexture)));
  if (loaded.includes(undefined)) return undefined;
  const faces = source.urls.map((url) => loaded[urls.indexOf(url)]?.image as HTMLImageElement);
  const side = faces[0].width;
  const odd = faces.findIndex((face) => !(face instanceof Image) || face.width !== side || face.height !== side);
  if (odd >= 0) return fail(source.urls[odd], "The faces of a cube must be ordinary images, square and of one size.");
  const cube = new CubeTexture(faces);
  cube.colorSpace = SRGBColorSpace;
  cube.needsUpdate = true;
  return cube;
}

async function decodePanorama(bytes: ArrayBuffer, decoders: Decoders): Promise<Texture> {
  const texture = await decodeByContent(bytes, decoders);
  texture.mapping = EquirectangularReflectionMapping;
  texture.wrapS = RepeatWrapping;
  // Mipmaps would draw a line where the two ends meet.
  texture.generateMipmaps = false;
  texture.minFilter = LinearFilter;
  return texture;
}

async function decodeByContent(bytes: ArrayBuffer, decoders: Decoders): Promise<Texture> {
  if (textAt(bytes, 0, 2) === "#?") {
    const { HDRLoader } = await import("three/addons/loaders/HDRLoader.js");
    return new HDRLoader().createDataTexture(bytes);
  }
  if (textAt(bytes, 0, 4) === "v/1\x01") {
    const { EXRLoader } = await import("three/addons/loaders/EXRLoader.js");
    return new EXRLoader().createDataTexture(bytes);
  }
  const texture = await decodeTexture(bytes, decoders);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
