// Engines round Math.exp, Math.log and Math.pow differently. These use only operations that IEEE 754 fixes to the bit.
// A positive number is taken apart as m·2^e with m in [√½, √2]. Where one double is too coarse, a value travels as an
// unevaluated sum, high + low.

// ln 2 as a sum. The high part has 40 bits, so its product with any binary exponent is exact.
const LN2_HIGH = 0.6931471805592082;
const LN2_LOW = 7.371002565167799e-13;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
// Above the 33rd, only the powers of a power of two fit a double.
const MULTIPLIED_POWERS = 64;

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));
// The second result of `highLog`, read straight after the call so that nothing is allocated.
const lowLog = /* @__PURE__ */ new Float64Array(1);

/** e to the power of x. Like `Math.exp`, but identical on every engine. */
export function exp(x: number): number {
  return expOfSum(x, 0);
}

/** The natural logarithm. Like `Math.log`, but identical on every engine. */
export function log(x: number): number {
  if (x > 0 && x < Infinity) return highLog(x);
  if (x === 0) return -Infinity;
  return x === Infinity ? x : Number.NaN;
}

/** Like `Math.pow` and `**`, but identical on every engine. A whole power is exact whenever a double can hold it. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (exponent === 2) return base * base;
  if (Number.isNaN(base) || Number.isNaN(exponent)) return Number.NaN;
  const size = Math.abs(base);
  if (size === 1 && !Number.isFinite(exponent)) return Number.NaN;

  let result: number;
  if (size === 0 || size === Infinity || !Number.isFinite(exponent)) result = size > 1 === exponent > 0 ? Infinity : 0;
  else if (base < 0 && !Number.isInteger(exponent)) return Number.NaN;
  else result = positivePower(size, exponent);
  return (base < 0 || Object.is(base, -0)) && Math.abs(exponent % 2) === 1 ? -result : result;
}

function positivePower(x: number, y: number): number {
  if (y === 0.5) return Math.sqrt(x);
  const e = nearestExponent(x);
  const m = scale(x, -e);
  if (Number.isInteger(y)) {
    if (m === 1) return scale(1, e * y);
    if (Math.abs(y) <= MULTIPLIED_POWERS) return scale(y > 0 ? wholePower(m, y) : 1 / wholePower(m, -y), e * y);
  }
  if (x === 1) return 1;
  const high = highLog(x);
  return expOfSum(y * high, productError(y, high) + y * lowLog[0]);
}

/** m^n by squaring, from the top bit of n down, in twice a double's precision. */
function wholePower(m: number, n: number): number {
  let high = m;
  let low = 0;
  for (let bit = 30 - Math.clz32(n); bit >= 0; bit--) {
    low = productError(high, high) + 2 * high * low;
    high *= high;
    if ((n >> bit) & 1) {
      low = productError(high, m) + low * m;
      high *= m;
    }
  }
  return high + low;
}

/** e^(high + low) = 2^k · e^r, with |r| at most half of ln 2. */
function expOfSum(high: number, low: number): number {
  if (high > 710) return Infinity;
  if (high < -746) return 0;
  const k = Math.round(high * Math.LOG2E);
  const r = high - k * LN2_HIGH + (low - k * LN2_LOW);
  const far = 1 / 362880 + r * (1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r * (1 / 6227020800))));
  const near = 1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * far))));
  return scale(1 + (r + r * r * (1 / 2 + r * (1 / 6 + r * near))), k);
}

/** ln x = e·ln 2 + 2·atanh s, where s = (m − 1) / (m + 1). What rounding drops is left in `lowLog`. */
function highLog(x: number): number {
  const e = nearestExponent(x);
  const f = scale(x, -e) - 1;
  const s = f / (2 + f);
  const sLow = (f - 2 * s - s * f - productError(s, f)) / (2 + f);
  const z = s * s;
  const far = 1 / 13 + z * (1 / 15 + z * (1 / 17 + z * (1 / 19 + z * (1 / 21 + z * (1 / 23)))));
  const series = s * z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * (1 / 9 + z * (1 / 11 + z * far)))));
  const lead = e * LN2_HIGH + 2 * s;
  const rest = e * LN2_HIGH - lead + 2 * s + e * LN2_LOW + 2 * sLow * (1 + z) + 2 * series;
  const high = lead + rest;
  lowLog[0] = lead - high + rest;
  return high;
}

/** The e for which x / 2^e lies in [√½, √2]. */
function nearestExponent(x: number): number {
  if (x < SMALLEST_NORMAL) return nearestExponent(x * powerOfTwo(64)) - 64;
  bits.setFloat64(0, x * Math.SQRT2);
  return (bits.getUint16(0) >> 4) - 1023;
}

/** x·2^k, in two steps because 2^k alone may be out of range when the product is not. */
function scale(x: number, k: number): number {
  const bounded = Math.max(-2000, Math.min(2000, k));
  const half = bounded >> 1;
  return x * powerOfTwo(half) * powerOfTwo(bounded - half);
}

function powerOfTwo(k: number): number {
  bits.setUint32(0, (k + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** Exactly what rounding drops from a·b: the factors are cut into halves whose products are exact (Dekker's method). */
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(x: number): number {
  const spread = x * 0x800_0001;
  return spread - (spread - x);
}
