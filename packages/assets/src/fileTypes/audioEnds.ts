// Where a sound file ends by its own account. See `findDamage`.
import { tagAt, viewOf } from "./bytes.js";

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0];
const MPEG1_HZ = [44100, 48000, 32000];

export function endOfWav(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let at = 12;
  for (let size = view.getUint32(at + 4, true); tagAt(bytes, at, 4) !== "data"; size = view.getUint32(at + 4, true)) {
    at += 8 + size + (size % 2);
  }
  const size = view.getUint32(at + 4, true);
  // A recorder that cannot seek leaves the size near the greatest, and players read to the end.
  return size >= 0x7fff0000 ? at + 8 : at + 8 + size;
}

export function endOfOgg(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let [at, isLast] = [0, false];
  while (tagAt(bytes, at, 4) === "OggS") {
    isLast = (view.getUint8(at + 5) & 4) !== 0;
    const count = view.getUint8(at + 26);
    at += 27 + count + bytes.subarray(at + 27, at + 27 + count).reduce((sum, size) => sum + size, 0);
  }
  return isLast ? at : Infinity;
}

export function endOfMp3(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let at = 0;
  while (tagAt(bytes, at, 3) === "ID3") {
    const size = [6, 7, 8, 9].reduce((sum, place) => sum * 128 + view.getUint8(at + place), 0);
    at += size + (bytes[at + 5] & 16 ? 20 : 10);
  }
  while (at < bytes.length && mp3FrameLength(bytes, at) === 0) at++;
  if (at >= bytes.length) return Infinity;
  // An encoder's first frame may count the others, which shows a cut that falls between two.
  const info = tagAt(bytes, at, 44).search(/Xing|Info/);
  let expected = info >= 0 && view.getUint32(at + info + 4) & 1 ? view.getUint32(at + info + 8) : 1;
  for (let length = mp3FrameLength(bytes, at); length > 0; length = mp3FrameLength(bytes, at)) {
    at += length;
    expected--;
  }
  const isInHeader = bytes[at] === 0xff && bytes.length - at < 4;
  // Even the shortest frames could not make up the count in what is left.
  return isInHeader || expected * 24 > bytes.length - at ? Infinity : at;
}

/** The length of the MPEG layer III frame at a place, or 0 if none starts there. */
export function mp3FrameLength(bytes: Uint8Array, at: number): number {
  if (at + 4 > bytes.length || bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return 0;
  const version = (bytes[at + 1] >> 3) & 3;
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[bytes[at + 2] >> 4];
  const hz = MPEG1_HZ[(bytes[at + 2] >> 2) & 3] * [0.25, 0, 0.5, 1][version];
  return kbps && hz ? Math.floor(((version === 3 ? 144000 : 72000) * kbps) / hz) + ((bytes[at + 2] >> 1) & 1) : 0;
}
