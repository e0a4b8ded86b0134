import { DataTexture, RepeatWrapping, Texture } from "three";
import type { Decoders } from "./decoders.js";
import { textAt } from "./fetchBytes.js";

/** Why a texture is a placeholder. */
export interface TextureFailure {
  readonly url: string;
  readonly message: string;
}

/** Decodes an image or a KTX2 file, which is told by its content. */
export async function decodeTexture(bytes: ArrayBuffer, decoders: Decoders): Promise<Texture> {
  if (textAt(bytes, 1, 7) === "KTX 20") {
    const loader = await decoders.forKtx2();
    return new Promise((resolve, reject) => loader.parse(bytes, resolve, reject));
  }
  const isSvg = textAt(bytes, 0, 512).includes("<svg");
  const blob = new Blob([bytes], { type: isSvg ? "image/svg+xml" : "" });
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    // An element takes half a file without complaint, and a bitmap does not. But only an element heeds `flipY`.
    if (!isSvg) (await createImageBitmap(blob)).close();
    await image.decode();
  } catch {
    throw new Error("The file is cut off, or is no image.");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const texture = new Texture(image);
  texture.needsUpdate = true;
  return texture;
}

/** A magenta and black chequer. */
export function placeholderTexture(failure: TextureFailure): Texture {
  const isBlack = (texel: number): boolean => ((texel >> 3) + (texel >> 9)) % 2 === 1;
  const texels = Array.from({ length: 64 * 64 }, (_, i) => (isBlack(i) ? [0, 0, 0, 255] : [255, 0, 255, 255]));
  const texture = new DataTexture(new Uint8Array(texels.flat()), 64, 64);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.userData.failure = failure;
  texture.needsUpdate = true;
  return texture;
}

/** Why a texture, or the one that it is a clone of, is a placeholder. Undefined if it is not. */
export function failureOf(texture: Texture): TextureFailure | undefined {
  return texture.userData.failure;
}
