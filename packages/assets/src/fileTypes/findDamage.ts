import { endOfMp3, endOfOgg, endOfWav } from "./audioEnds.js";
import { tagAt, viewOf } from "./bytes.js";
import { type AssetFormat, type AssetType, classifyAsset, startsAsJson } from "./classifyAsset.js";
import { endOfExr, endOfHdr, endOfJpeg, endOfKtx2, endOfPng } from "./imageEnds.js";

/** Why a file cannot be used. The message is a sentence that starts with "It". */
export interface Damage {
  readonly reason: "cut-off" | "lfs-pointer" | "unreadable";
  readonly message: string;
}

/** Each gives the length that a file should have, `Infinity` if its end is missing, or throws by reading past its end. */
const ENDS: Readonly<Record<AssetFormat, (bytes: Uint8Array) => number>> = {
  glb: (bytes) => viewOf(bytes).getUint32(8, true),
  gltf: endOfJson,
  png: endOfPng,
  jpeg: endOfJpeg,
  webp: (bytes) => 8 + viewOf(bytes).getUint32(4, true),
  ktx2: endOfKtx2,
  hdr: endOfHdr,
  exr: endOfExr,
  wav: endOfWav,
  ogg: endOfOgg,
  mp3: endOfMp3,
  ttf: endOfFont,
  otf: endOfFont,
  woff: (bytes) => viewOf(bytes).getUint32(8),
  woff2: (bytes) => viewOf(bytes).getUint32(8),
};

/** Checks a file's structure, without decoding it. `claimed` is what its name says, for when its bytes say nothing. */
export function findDamage(bytes: Uint8Array, claimed: AssetType | null = null): Damage | null {
  if (tagAt(bytes, 0, 64).includes("version https://git-lfs.")) {
    return { reason: "lfs-pointer", message: "It is a Git LFS pointer, not the file. Run `git lfs pull`." };
  }
  const found = classifyAsset(bytes)?.format ?? (claimed?.format === "gltf" && startsAsJson(bytes) ? "gltf" : null);
  if (found) return endOf(found, bytes) > bytes.length ? cutOff(bytes) : null;
  if (!claimed) return null;
  if (bytes.length < 16) return cutOff(bytes);
  const isPage = /^\s*<(!doctype html|html)/i.test(tagAt(bytes, 0, 256));
  const what = isPage ? "an HTML page, as a failed download leaves" : "not of any type that can be imported";
  return { reason: "unreadable", message: `It is named as ${claimed.format.toUpperCase()}, but is ${what}.` };
}

/** The damage of a file that is shorter than it should be. */
export function cutOff({ length }: Uint8Array): Damage {
  return { reason: "cut-off", message: length === 0 ? "It is empty." : `It is cut off after ${length} bytes.` };
}

function endOf(format: AssetFormat, bytes: Uint8Array): number {
  try {
    return ENDS[format](bytes);
  } catch (error) {
    if (error instanceof RangeError) return Infinity;
    throw error;
  }
}

function endOfFont(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let end = 0;
  for (let at = 12; at < 12 + 16 * view.getUint16(4); at += 16) {
    end = Math.max(end, view.getUint32(at + 8) + view.getUint32(at + 12));
  }
  return end;
}

function endOfJson(bytes: Uint8Array): number {
  let [depth, isInText] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    const letter = bytes[at];
    if (letter === 0x5c) at++;
    else if (letter === 0x22) isInText = !isInText;
    else if (!isInText && letter === 0x7b) depth++;
    else if (!isInText && letter === 0x7d && --depth === 0) return at + 1;
  }
  return Infinity;
}
