import { cos, heightfield, sin } from "@jgengine/core";

/** Rolling ground in a bowl of hills. The engine's `sin` and `cos`, unlike `Math`'s, agree on every machine. */
export const ground = heightfield({
  bounds: { w: 90, d: 90 },
  heightAt(x, z) {
    const rim = Math.min((x * x + z * z) / 900, 5);
    return 0.7 * sin(x / 6) * cos(z / 8) + rim * (1.1 + 0.6 * sin(x / 13 + 1) * cos(z / 17));
  },
});
