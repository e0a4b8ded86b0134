import { createHash } from "node:crypto";
import { exp, log, pow } from "./exponential.js";
import { createSampler } from "./floats.fixture.js";
import { atan2, cos, sin } from "./trig.js";

/** A digest of every bit of 240,000 seeded results. */
export function mathDigest() {
  const { between, anySize } = createSampler(88675123);
  const hash = createHash("sha256");
  for (let i = 0; i < 20_000; i++) {
    const [x, y, wild] = [between(-100, 100), between(-20, 20), anySize()];
    const angles = [sin(x), sin(wild), cos(x), cos(wild), atan2(y, x), atan2(wild, x)];
    const growth = [exp(x * 7), log(Math.abs(x)), log(Math.abs(wild))];
    const powers = [pow(Math.abs(x), y), pow(x, Math.round(y)), pow(Math.abs(wild), y / 20)];
    hash.update(new Float64Array([...angles, ...growth, ...powers]));
  }
  return hash.digest("hex");
}
