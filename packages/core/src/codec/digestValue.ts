import type { Digest } from "../math/rng.js";

const float = new DataView(new ArrayBuffer(8));

/** Feeds plain data to a digest. The order of an object's keys and the sign of zero make no difference. */
export function digestValue(digest: Digest, value: unknown): void {
  if (typeof value === "number") {
    float.setFloat64(0, value + 0);
    digest.word(1);
    digest.word(float.getInt32(0));
    digest.word(float.getInt32(4));
  } else if (typeof value === "string") {
    digest.word(2);
    digest.text(value);
  } else if (Array.isArray(value)) {
    digest.word(3);
    digest.word(value.length);
    for (const item of value) digestValue(digest, item);
  } else if (typeof value === "object" && value !== null) {
    const keys = Object.keys(value).sort();
    digest.word(4);
    digest.word(keys.length);
    for (const key of keys) {
      digest.text(key);
      digestValue(digest, (value as Record<string, unknown>)[key]);
    }
  } else digest.word(value === true ? 5 : value === false ? 6 : 7);
}
