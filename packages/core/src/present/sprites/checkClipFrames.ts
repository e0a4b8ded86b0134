const MAX_CLIP_FRAMES = 100_000;

/** Gives a count of the frames that clips play, or throws if it is too many. Repeats can make millions from a small file. */
export function checkClipFrames(count: number): number {
  if (count <= MAX_CLIP_FRAMES) return count;
  throw new RangeError(`An atlas's clips may play ${MAX_CLIP_FRAMES} frames in all, repeats included.`);
}
