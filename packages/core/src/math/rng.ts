/** The 128 bits of a generator's position, as four unsigned 32-bit integers. */
export type RngState = readonly [number, number, number, number];

/** Gives numbers from 0 up to 1. Its position can be saved and put back. */
export interface SeededRng {
  (): number;
  state(): RngState;
  restore(state: RngState): void;
}

/** Spreads every bit of a 32-bit integer over the whole of another. */
export function mixBits(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A 128-bit digest of a stream of 32-bit words. It finds accidents, and is no defence against forgery. */
export class Digest {
  private a = 0x243f6a88;
  private b = 0x13198a2e;
  private c = 0x299f31d0;
  private d = 0x082efa98;

  word(word: number): void {
    const next = mixBits(this.a ^ word) + this.d;
    this.a = this.b;
    this.b = this.c;
    this.c = this.d;
    this.d = (next + 0x9e3779b9) | 0;
  }

  text(text: string): void {
    this.word(text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }

  finish(): RngState {
    for (let round = 0; round < 8; round++) this.word(round);
    return [this.a >>> 0, this.b >>> 0, this.c >>> 0, this.d >>> 0];
  }

  /** Finishes, as 32 hexadecimal digits. */
  hex(): string {
    return this.finish()
      .map((word) => word.toString(16).padStart(8, "0"))
      .join("");
  }
}

/** The position that a seed starts from. */
export function rngStateOfSeed(seed: string | number): RngState {
  const digest = new Digest();
  digest.text(String(seed));
  return digest.finish();
}

/** An unsigned 32-bit hash of a string, the same on every engine. */
export function hashString(text: string): number {
  return rngStateOfSeed(text)[3];
}

/** The number at a position. The generator is Chris Doty-Humphrey's sfc32. */
export function rngValue(state: RngState): number {
  return ((state[0] + state[1] + state[3]) >>> 0) / 0x1_0000_0000;
}

/** The position after `state`. */
export function rngNext(state: RngState): RngState {
  const [a, b, c, counter] = state;
  const turned = (c << 21) | (c >>> 11);
  return [(b ^ (b >>> 9)) >>> 0, (c + (c << 3)) >>> 0, (turned + a + b + counter) >>> 0, (counter + 1) >>> 0];
}

/**
 * A generator of its own, apart from any world. Game rules use `ctx.rng`, whose position is saved with the world.
 * @capability Generate the same layout on every machine
 */
export function seededRng(seed: string | number): SeededRng {
  let state = rngStateOfSeed(seed);
  const draw = (): number => {
    const value = rngValue(state);
    state = rngNext(state);
    return value;
  };
  return Object.assign(draw, {
    state: (): RngState => [...state],
    restore(saved: RngState): void {
      state = checkRngState(saved);
    },
  });
}

/** A copy of a position. Anything else throws. */
export function checkRngState(state: RngState): RngState {
  if (Array.isArray(state) && state.length === 4 && [...state].every((word) => word === word >>> 0))
    return [state[0], state[1], state[2], state[3]];
  throw new TypeError(
    `A generator's position is four unsigned 32-bit integers, as state() gives, not ${String(state)}.`,
  );
}

/** The position of `ctx.rng` or of a `seededRng`, or null for a function that has none, such as `Math.random`. */
export function rngStateOf(rng: () => number): RngState | null {
  return (rng as Partial<SeededRng>).state?.() ?? null;
}

/**
 * Puts a generator back at a position from `rngStateOf`. One that has no position throws.
 * @capability Replay the same dice rolls
 */
export function restoreRng(rng: () => number, state: RngState): void {
  if (!("restore" in rng))
    throw new TypeError("restoreRng takes ctx.rng or a seededRng. This function has no position.");
  (rng as SeededRng).restore(state);
}

/** Named generators from one seed, so that extra draws in one do not shift another. Each call starts its stream anew. */
export function seededStreams(seed: string | number): (stream: string) => SeededRng {
  return (stream) => seededRng(JSON.stringify([String(seed), stream]));
}
