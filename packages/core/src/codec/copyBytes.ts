/** `copyBytes` may read and write this many bytes beyond the ends of its ranges, so both buffers need that much spare. */
export const COPY_OVERRUN = 8;
const LONG_COPY = 192;

/** A buffer, seen both ways. */
export interface Bytes {
  readonly bytes: Uint8Array;
  readonly view: DataView;
}

/**
 * Copies a range, and gives where it ends in the target. Most ranges are a few bytes long, where whole words are
 * several times faster than either a loop over bytes or a call to `set`.
 */
export function copyBytes(source: Bytes, start: number, end: number, target: Bytes, to: number): number {
  if (end - start >= LONG_COPY) target.bytes.set(source.bytes.subarray(start, end), to);
  else {
    const from = source.view;
    const into = target.view;
    for (let at = start, next = to; at < end; at += 8, next += 8) {
      const low = from.getInt32(at, true);
      const high = from.getInt32(at + 4, true);
      into.setInt32(next, low, true);
      into.setInt32(next + 4, high, true);
    }
  }
  return to + end - start;
}
