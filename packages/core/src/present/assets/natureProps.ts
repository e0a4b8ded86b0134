import type { GeneratedPart } from "./generatedParts.js";
import type { AssetGenerator } from "./generatorTypes.js";
import { around, between, glowing, metres, part, shaded, varied } from "./propParts.js";

const BARK = "#7a5236";
const STONE = "#92959c";
const TRUNK = { w: 0.5, d: 0.5 };

/** A stone that lies a little in the ground, with a turn and a shade of its own. */
function stone(rng: () => number, size: number, x: number, z: number, color: unknown): GeneratedPart {
  const tall = between(rng, 0.6, 0.85) * size;
  return part("rock", [size, tall, 0.85 * size], [x, 0.35 * tall, z], varied(rng, color), [0, 6 * rng(), 0]);
}

const tree: AssetGenerator = {
  id: "tree",
  params: { height: 4, color: "#62a044" },
  footprint: TRUNK,
  generate(rng, { height, color }) {
    const tall = metres("height", height);
    const clump = (size: number, x: number, y: number, z: number): GeneratedPart =>
      part("sphere", [size, 0.85 * size, size], [x, y, z], varied(rng, color));
    return {
      parts: [
        part("cylinder", [0.1 * tall, 0.6 * tall, 0.1 * tall], [0, 0.3 * tall, 0], BARK),
        part("cone", [0.18 * tall, 0.2 * tall, 0.18 * tall], [0, 0.1 * tall, 0], BARK),
        clump(0.5 * tall, 0, 0.7875 * tall, 0),
        ...around(5, 6 * rng(), (x, z) =>
          clump(between(rng, 0.3, 0.42) * tall, 0.19 * tall * x, between(rng, 0.55, 0.68) * tall, 0.19 * tall * z),
        ),
      ],
    };
  },
};

const pine: AssetGenerator = {
  id: "pine",
  params: { height: 4.5, color: "#35784f" },
  footprint: TRUNK,
  generate(rng, { height, color }) {
    const tall = metres("height", height);
    const spread = between(rng, 0.48, 0.6) * tall;
    const tiers = [0, 1, 2, 3].map((tier) => {
      const [wide, tone] = [spread * (1 - 0.2 * tier), shaded(color, 0.88 + 0.1 * tier)];
      return part("cone", [wide, 0.34 * tall, wide], [0, (0.32 + 0.17 * tier) * tall, 0], tone, [0, rng(), 0]);
    });
    return { parts: [part("cylinder", [0.09 * tall, 0.2 * tall, 0.09 * tall], [0, 0.1 * tall, 0], BARK), ...tiers] };
  },
};

const bush: AssetGenerator = {
  id: "bush",
  params: { size: 1.3, color: "#4f9147" },
  generate(rng, { size, color }) {
    const wide = metres("size", size);
    const ball = (across: number, x: number, y: number, z: number, tone: string): GeneratedPart =>
      part("sphere", [across * wide, across * wide, across * wide], [x * wide, y * wide, z * wide], tone);
    return {
      parts: [
        ball(0.7, 0, 0.35, 0, varied(rng, color)),
        ...around(4, 6 * rng(), (x, z) => ball(between(rng, 0.4, 0.5), 0.26 * x, 0.2, 0.26 * z, varied(rng, color))),
        ...around(7, 6 * rng(), (x, z) => ball(0.07, 0.28 * x, between(rng, 0.5, 0.58), 0.28 * z, "#e0505a")),
      ],
    };
  },
};

const rock: AssetGenerator = {
  id: "rock",
  params: { size: 1.4, color: STONE },
  generate(rng, { size, color }) {
    const wide = metres("size", size);
    const beside = (x: number, z: number): GeneratedPart =>
      stone(rng, between(rng, 0.25, 0.5) * wide, 0.42 * wide * x, 0.42 * wide * z, color);
    return { parts: [stone(rng, wide, 0, 0, color), ...around(3, 6 * rng(), beside)] };
  },
};

const crystal: AssetGenerator = {
  id: "crystal",
  params: { height: 1.5, color: "#7fd6f2" },
  generate(rng, { height, color }) {
    const tall = metres("height", height);
    const shard = (x: number, z: number, yaw: number): GeneratedPart => {
      const long = between(rng, 0.45, 0.7) * tall;
      const place = [0.2 * tall * x, 0.45 * long, 0.2 * tall * z] as const;
      return part("gem", [0.2 * tall, long, 0.2 * tall], place, varied(rng, color), [0, yaw - Math.PI / 2, -0.5]);
    };
    return {
      parts: [
        part("rock", [0.65 * tall, 0.26 * tall, 0.65 * tall], [0, 0.08 * tall, 0], shaded(STONE, 0.7)),
        part("gem", [0.32 * tall, tall, 0.32 * tall], [0, tall / 2, 0], shaded(color, 1.1)),
        ...around(5, 6 * rng(), shard),
      ],
    };
  },
};

const campfire: AssetGenerator = {
  id: "campfire",
  generate: (rng) => ({
    parts: [
      part("cylinder", [0.95, 0.04, 0.95], [0, 0.02, 0], "#3a3330"),
      ...around(9, rng(), (x, z) => stone(rng, between(rng, 0.3, 0.38), 0.52 * x, 0.52 * z, STONE)),
      ...around(5, rng(), (x, z, yaw) =>
        part("cylinder", [0.11, 0.5, 0.11], [0.22 * x, 0.18, 0.22 * z], varied(rng, BARK), [0, yaw - Math.PI / 2, 1]),
      ),
      glowing(part("gem", [0.36, 0.8, 0.36], [0, 0.48, 0], "#ff8a2b")),
      ...around(3, rng(), (x, z) => glowing(part("gem", [0.2, 0.45, 0.2], [0.13 * x, 0.38, 0.13 * z], "#ffd04d"))),
    ],
  }),
};

export const NATURE_PROPS: readonly AssetGenerator[] = [tree, pine, bush, rock, crystal, campfire];
