// Engines round Math.sin and its kin differently. These use only operations that IEEE 754 fixes to the bit: an angle
// is reduced to a short interval, on which a truncated Taylor series is as good as a double can show.

// π/2 as a sum. The first three terms have at most 33 bits, so their products with a count below 2^20 are exact.
const HALF_PI_0 = 1.5707963267341256;
const HALF_PI_1 = 6.07710050359346e-11;
const HALF_PI_2 = 2.912732056084878e-20;
const HALF_PI_3 = 8.4784276603689e-32;
const SPLIT_LIMIT = 1e6;

// Fraction bits of the fixed-point reduction: 1024 for the largest double, and the rest to survive cancellation.
const FIXED_BITS = 1280n;
let fixedHalfPi: bigint | undefined;

const ATAN_OF_EIGHTHS = [
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.35877067027057225,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
];

/**
 * The sine of an angle in radians, identical on every engine. Angles beyond a million stay accurate but are slower.
 * @capability Do trigonometry that agrees on every machine
 */
export function sin(radians: number): number {
  return radians === 0 ? radians : shiftedSine(radians, 0);
}

/** The cosine of an angle in radians, identical on every engine. Angles beyond a million stay accurate but are slower. */
export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

/** The angle from +X to the point (x, y) in radians, within [-π, π]. Like `Math.atan2`, but identical on every engine. */
export function atan2(y: number, x: number): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.NaN;
  const rise = Math.abs(y);
  const run = Math.abs(x);
  let angle: number;
  if (rise === 0) angle = 0;
  else if (rise === run) angle = Math.PI / 4;
  else if (rise < run) angle = atanOfFraction(rise / run);
  else angle = Math.PI / 2 - atanOfFraction(run / rise);
  if (isNegative(x)) angle = Math.PI - angle;
  return isNegative(y) ? -angle : angle;
}

function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

/** sin(x + shift·π/2). */
function shiftedSine(x: number, shift: number): number {
  if (!(Math.abs(x) <= SPLIT_LIMIT)) return Number.isFinite(x) ? shiftedSineOfHuge(x, shift) : Number.NaN;
  const quarters = Math.round(x * (2 / Math.PI));
  const rest = x - quarters * HALF_PI_0 - quarters * HALF_PI_1 - quarters * HALF_PI_2 - quarters * HALF_PI_3;
  return sineInQuadrant(quarters + shift, rest);
}

function shiftedSineOfHuge(x: number, shift: number): number {
  // Machin's formula, halved.
  fixedHalfPi ??= 8n * fixedAtanOfInverse(5n) - 2n * fixedAtanOfInverse(239n);
  const whole = Math.trunc(x);
  // Above the split limit a double has fewer than 40 fraction bits.
  const fixed = (BigInt(whole) << FIXED_BITS) + (BigInt((x - whole) * 0x100_0000_0000) << (FIXED_BITS - 40n));
  const quarters = (fixed + (x < 0 ? -fixedHalfPi : fixedHalfPi) / 2n) / fixedHalfPi;
  const rest = Number((fixed - quarters * fixedHalfPi) >> (FIXED_BITS - 160n)) / Number(1n << 160n);
  return sineInQuadrant(Number(quarters & 3n) + shift, rest);
}

function fixedAtanOfInverse(n: bigint): bigint {
  let sum = 0n;
  for (let power = (1n << FIXED_BITS) / n, odd = 1n; power !== 0n; power /= -n * n, odd += 2n) sum += power / odd;
  return sum;
}

/** sin(quarters·π/2 + r), for |r| up to π/4. */
function sineInQuadrant(quarters: number, r: number): number {
  const value = quarters & 1 ? cosineSeries(r * r) : sineSeries(r);
  return quarters & 2 ? -value : value;
}

function sineSeries(r: number): number {
  const z = r * r;
  const tail = 1 / 39916800 - z * (1 / 6227020800 - z * (1 / 1307674368000 - z * (1 / 355687428096000)));
  return r - r * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * (1 / 362880 - z * tail))));
}

function cosineSeries(z: number): number {
  const tail = 1 / 3628800 - z * (1 / 479001600 - z * (1 / 87178291200 - z * (1 / 20922789888000)));
  return 1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * (1 / 40320 - z * tail))));
}

/** For t in [0, 1]: atan t = atan c + atan((t − c) / (1 + t·c)), where c is the eighth just below t. */
function atanOfFraction(t: number): number {
  const eighths = Math.floor(t * 8);
  const c = eighths / 8;
  const u = (t - c) / (1 + t * c);
  const z = u * u;
  const tail = 1 / 11 - z * (1 / 13 - z * (1 / 15 - z * (1 / 17)));
  return ATAN_OF_EIGHTHS[eighths] + (u - u * z * (1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9 - z * tail)))));
}
