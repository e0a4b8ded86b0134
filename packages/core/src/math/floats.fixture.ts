const view = new DataView(new ArrayBuffer(8));

export const SPECIAL_VALUES = [Number.NaN, 0, -0, Infinity, -Infinity];

/** A seeded source of doubles that is itself exact on every engine. */
export function createSampler(seed) {
  let state = seed;
  const word = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
  return {
    between: (min, max) => min + ((max - min) * (word() + word() / 0x1_0000_0000)) / 0x1_0000_0000,
    /** A finite double of either sign, with every binary exponent equally likely. */
    anySize() {
      view.setUint32(0, (word() & 0x800f_ffff) | ((word() % 2047) << 20));
      view.setUint32(4, word());
      return view.getFloat64(0);
    },
  };
}

function ordinal(x) {
  view.setFloat64(0, Math.abs(x));
  return x < 0 ? -view.getBigInt64(0) : view.getBigInt64(0);
}

/** The largest distance, in representable doubles, between two functions over sampled arguments. */
export function worstUlps(actual, expected, draw) {
  const sampler = createSampler(2463534242);
  let worst = 0;
  for (let i = 0; i < 20_000; i++) {
    const args = draw(sampler);
    worst = Math.max(worst, Math.abs(Number(ordinal(actual(...args)) - ordinal(expected(...args)))));
  }
  return worst;
}
