// Where a picture ends by its own account. See `findDamage`.
import { tagAt, viewOf } from "./bytes.js";

export function endOfPng(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let at = 8;
  while (tagAt(bytes, at + 4, 4) !== "IEND") at += 12 + view.getUint32(at);
  return at + 12;
}

/** It steps over whole segments, since a thumbnail within one has an end marker of its own. */
export function endOfJpeg(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = view.getUint8(at + 1);
    if (marker === 0xd9) return at + 2;
    const hasLength = marker >= 0xc0 && marker !== 0xff && (marker < 0xd0 || marker > 0xd8);
    at += hasLength ? 2 + view.getUint16(at + 2) : 1;
  }
  return Infinity;
}

export function endOfKtx2(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let end = 0;
  for (let level = 0; level < Math.max(view.getUint32(40, true), 1); level++) {
    end = Math.max(end, Number(view.getBigUint64(80 + 24 * level, true) + view.getBigUint64(88 + 24 * level, true)));
  }
  return end;
}

export function endOfHdr(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  const header = /\n[-+][XY] +(\d+) +[-+][XY] +(\d+)\r?\n/.exec(tagAt(bytes, 0, 16384));
  if (!header) return Infinity;
  const [rows, width] = [Number(header[1]), Number(header[2])];
  let at = header.index + header[0].length;
  if (view.getUint16(at) !== 0x0202 || view.getUint16(at + 2) !== width) return at + 4 * rows * width;
  for (let row = 0; row < rows; row++) {
    at += 4;
    for (let left = 4 * width; left > 0; ) {
      const count = view.getUint8(at);
      left -= count > 128 ? count - 128 : count;
      at += count > 128 ? 2 : 1 + count;
    }
  }
  return at;
}

export function endOfExr(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  const flags = view.getUint32(4, true);
  const [isTiled, isDeep, hasParts] = [0x200, 0x800, 0x1000].map((bit) => (flags & bit) !== 0);
  let at = 8;
  const readName = (): string => {
    const start = at;
    while (view.getUint8(at) !== 0) at++;
    return tagAt(bytes, start, Math.min(at++ - start, 255));
  };
  do {
    for (let name = readName(); name !== ""; name = readName()) {
      readName();
      at += 4 + view.getUint32(at, true);
    }
  } while (hasParts && view.getUint8(at) !== 0);
  if (hasParts) at++;
  // The table of chunks runs up to the first of them.
  let [first, last] = [Infinity, 0];
  for (; at < first; at += 8) {
    const chunk = Number(view.getBigUint64(at, true));
    // A writer fills the table in last.
    if (chunk === 0) return Infinity;
    [first, last] = [Math.min(first, chunk), Math.max(last, chunk)];
  }
  if (isDeep || hasParts) return last + 12;
  const sizeAt = last + (isTiled ? 16 : 4);
  return sizeAt + 4 + view.getUint32(sizeAt, true);
}
