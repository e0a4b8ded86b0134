type Numbers = Float64Array | Int32Array | Uint8Array;

/** Gives `array` if it holds `length` items, or else a longer copy. Large arrays grow by an eighth, to waste little. */
export function grown<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const spare = array.length < 16_384 ? array.length : array.length >>> 3;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, array.length + spare));
  longer.set(array);
  return longer;
}
