import type { ModelAssetRef } from "@jgengine/core";
import { mp3FrameLength } from "./audioEnds.js";
import { tagAt } from "./bytes.js";

/** What a game uses a file as. An `environment` is a picture of light, for a sky. */
export type AssetKind = NonNullable<ModelAssetRef["kind"]>;

/** A file format that can be imported. */
export type AssetFormat =
  | "glb"
  | "gltf"
  | "png"
  | "jpeg"
  | "webp"
  | "ktx2"
  | "hdr"
  | "exr"
  | "wav"
  | "ogg"
  | "mp3"
  | "ttf"
  | "otf"
  | "woff"
  | "woff2";

/** What a file's bytes say that it is. */
export interface AssetType {
  readonly kind: AssetKind;
  readonly format: AssetFormat;
}

const KINDS: Readonly<Record<AssetFormat, AssetKind>> = {
  glb: "model",
  gltf: "model",
  png: "texture",
  jpeg: "texture",
  webp: "texture",
  ktx2: "texture",
  hdr: "environment",
  exr: "environment",
  wav: "audio",
  ogg: "audio",
  mp3: "audio",
  ttf: "font",
  otf: "font",
  woff: "font",
  woff2: "font",
};

/** Each signature, and for a container, what stands at byte 8. */
const SIGNATURES: readonly (readonly [AssetFormat, string, string?])[] = [
  ["glb", "glTF"],
  ["png", "\x89PNG\r\n\x1a\n"],
  ["jpeg", "\xff\xd8\xff"],
  ["webp", "RIFF", "WEBP"],
  ["ktx2", "\xabKTX 20\xbb\r\n\x1a\n"],
  ["hdr", "#?RADIANCE"],
  ["hdr", "#?RGBE"],
  ["exr", "v/1\x01"],
  ["wav", "RIFF", "WAVE"],
  ["ogg", "OggS"],
  ["mp3", "ID3"],
  ["otf", "OTTO"],
  ["woff", "wOFF"],
  ["woff2", "wOF2"],
];

const OTHER_EXTENSIONS: Readonly<Record<string, AssetFormat>> = { jpg: "jpeg", oga: "ogg", opus: "ogg" };

/**
 * Tells a file's type by its bytes, whatever it is called, or gives null. It does not check that the file is whole.
 * @capability Tell what an uploaded file is
 */
export function classifyAsset(file: Uint8Array | ArrayBuffer): AssetType | null {
  const format = formatOf(file instanceof Uint8Array ? file : new Uint8Array(file));
  return format && { kind: KINDS[format], format };
}

/** The type that a file's extension claims, in any case. */
export function claimedType(path: string): AssetType | null {
  const extension = /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "";
  const format = Object.hasOwn(OTHER_EXTENSIONS, extension) ? OTHER_EXTENSIONS[extension] : (extension as AssetFormat);
  return Object.hasOwn(KINDS, format) ? { kind: KINDS[format], format } : null;
}

/** Whether a file starts as a JSON object does. */
export function startsAsJson(bytes: Uint8Array): boolean {
  return /^(\xef\xbb\xbf)?\s*\{/.test(tagAt(bytes, 0, 256));
}

function formatOf(bytes: Uint8Array): AssetFormat | null {
  const head = tagAt(bytes, 0, 16);
  const known = SIGNATURES.find(([, start, inner = ""]) => head.startsWith(start) && head.startsWith(inner, 8));
  if (known) return known[0];
  // These signatures are weak, so the name of the first table, or a second frame, must follow.
  if (/^(\0.\0\0|true)\0.{7}[\w/ ]{4}/s.test(head) && (bytes[1] === 1 || head.startsWith("true"))) return "ttf";
  const frame = mp3FrameLength(bytes, 0);
  if (frame > 0 && (bytes.length < frame + 4 || mp3FrameLength(bytes, frame) > 0)) return "mp3";
  const isGltf =
    startsAsJson(bytes) && /"asset"\s*:\s*\{/.test(new TextDecoder().decode(bytes)) && hasGltfVersion(bytes);
  return isGltf ? "gltf" : null;
}

/** JSON has no magic bytes. A broken file passes if it has one of glTF's own words, so that its fault gets reported. */
function hasGltfVersion(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  try {
    return /^\d\.\d/.test(JSON.parse(text).asset.version) && /"(nodes|meshes|scenes)"/.test(text);
  } catch {
    return /"(accessors|bufferViews|meshes|scenes)"/.test(text);
  }
}
