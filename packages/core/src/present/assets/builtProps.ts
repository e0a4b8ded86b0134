import type { GeneratedPart } from "./generatedParts.js";
import type { AssetGenerator } from "./generatorTypes.js";
import { around, between, glowing, metres, part, shaded, varied } from "./propParts.js";

const WOOD = "#b98350";
const IRON = "#454b57";
const SIDES = [-1, 1];

const crate: AssetGenerator = {
  id: "crate",
  params: { size: 1, color: "#cf9c5e" },
  generate(rng, { size, color }) {
    const side = metres("size", size);
    const [beam, middle, inner, frame] = [0.13 * side, side / 2, 0.92 * side, shaded(color, 0.7)];
    const edge = middle - beam / 2;
    const parts = [0, 1, 2, 3].map((row) =>
      part("box", [inner, 0.235 * side, inner], [0, (0.14 + 0.24 * row) * side, 0], varied(rng, color)),
    );
    for (const a of SIDES) {
      for (const b of SIDES) {
        parts.push(part("box", [beam, side, beam], [a * edge, middle, b * edge], frame));
        parts.push(part("box", [side - 2 * beam, beam, beam], [0, middle + a * edge, b * edge], frame));
        parts.push(part("box", [beam, beam, side - 2 * beam], [a * edge, middle + b * edge, 0], frame));
      }
    }
    const lean = (rng() < 0.5 ? -1 : 1) * (Math.PI / 4);
    const brace = (x: number, z: number, yaw: number): GeneratedPart =>
      part("box", [1.1 * side, beam, 0.05 * side], [0.46 * side * x, middle, 0.46 * side * z], frame, [0, yaw, lean]);
    return { parts: [...parts, ...around(4, 0, brace)] };
  },
};

const barrel: AssetGenerator = {
  id: "barrel",
  params: { height: 1.1, color: WOOD },
  generate(rng, { height, color }) {
    const tall = metres("height", height);
    const wide = between(rng, 0.72, 0.82) * tall;
    const wood = varied(rng, color);
    const ring = (width: number, thick: number, at: number, tone: string): GeneratedPart =>
      part("cylinder", [width * wide, thick * tall, width * wide], [0, at * tall, 0], tone);
    return {
      parts: [
        ring(0.86, 0.98, 0.49, shaded(wood, 0.9)),
        ring(0.96, 0.5, 0.5, wood),
        ...[0.25, 0.75].map((at) => ring(1, 0.07, at, IRON)),
        ...[0.03, 0.95].map((at) => ring(0.9, 0.06, at, IRON)),
        ring(0.76, 0.02, 0.98, shaded(wood, 1.15)),
        ring(0.12, 0.02, 0.99, shaded(wood, 0.6)),
      ],
    };
  },
};

const fence: AssetGenerator = {
  id: "fence",
  params: { length: 2, color: "#d8c7a4" },
  generate(rng, { length, color }) {
    const long = metres("length", length);
    const parts = [0.3, 0.7].map((y) => part("box", [long, 0.09, 0.06], [0, y, -0.03], shaded(color, 0.7)));
    const count = Math.ceil(long / 0.29);
    for (let index = 0; index < count; index++) {
      const [x, tall, tone] = [long * ((index + 0.5) / count - 0.5), between(rng, 0.85, 1), varied(rng, color)];
      parts.push(part("box", [0.17, tall, 0.05], [x, tall / 2, 0.025], tone));
      parts.push(part("prism", [0.17, 0.1, 0.05], [x, tall + 0.05, 0.025], tone));
    }
    return { parts };
  },
};

const bench: AssetGenerator = {
  id: "bench",
  params: { length: 1.8, color: WOOD },
  generate(rng, { length, color }) {
    const long = metres("length", length);
    const seat = [-0.15, 0.02, 0.19].map((z) => part("box", [long, 0.05, 0.15], [0, 0.45, z], varied(rng, color)));
    const back = [0.66, 0.85].map((y) => part("box", [long, 0.15, 0.05], [0, y, -0.21], varied(rng, color)));
    const frame = SIDES.flatMap((side) => [
      part("box", [0.07, 0.9, 0.06], [0.4 * side * long, 0.45, -0.26], IRON),
      part("box", [0.07, 0.64, 0.06], [0.4 * side * long, 0.32, 0.21], IRON),
      ...[0.4, 0.66].map((y) => part("box", [0.08, 0.05, 0.54], [0.4 * side * long, y, -0.01], IRON)),
    ]);
    return { parts: [...seat, ...back, ...frame] };
  },
};

const lamp: AssetGenerator = {
  id: "lamp",
  params: { height: 3, color: "#ffd98a" },
  generate(rng, { height, color }) {
    const unit = metres("height", height) / 3;
    const iron = varied(rng, IRON);
    const piece = (shape: GeneratedPart["shape"], wide: number, from: number, to: number, tone = iron): GeneratedPart =>
      part(shape, [wide * unit, (to - from) * unit, wide * unit], [0, ((from + to) / 2) * unit, 0], tone);
    const bar = (x: number, z: number): GeneratedPart =>
      part("box", [0.04 * unit, 0.4 * unit, 0.04 * unit], [0.21 * unit * x, 2.5 * unit, 0.21 * unit * z], iron);
    return {
      parts: [
        piece("cylinder", 0.44, 0, 0.14),
        piece("cylinder", 0.24, 0.14, 0.7),
        piece("cylinder", 0.11, 0.7, 2.25),
        piece("box", 0.36, 2.24, 2.3),
        glowing(piece("box", 0.28, 2.3, 2.7, shaded(color, 1))),
        ...around(4, Math.PI / 4, bar),
        piece("pyramid", 0.5, 2.7, 2.95),
        piece("gem", 0.09, 2.9, 3),
      ],
    };
  },
};

const bookcase: AssetGenerator = {
  id: "bookcase",
  params: { width: 1.4, color: "#8a5a36" },
  generate(rng, { width, color }) {
    const wide = metres("width", width);
    const covers = ["#b5443c", "#3f6fa3", "#4d8a57", "#d9a640", "#7a5596", "#e3d9c0"];
    const parts = [part("box", [wide - 0.02, 1.98, 0.03], [0, 0.99, -0.18], shaded(color, 0.7))];
    for (const side of SIDES)
      parts.push(part("box", [0.06, 2, 0.4], [side * (wide / 2 - 0.03), 1, 0], shaded(color, 1)));
    for (let shelf = 0; shelf < 5; shelf++) {
      const top = 0.08 + 0.48 * shelf;
      parts.push(part("box", [wide - 0.12, 0.06, 0.4], [0, top - 0.03, 0], shaded(color, 1.1)));
      for (let x = 0.07 - wide / 2; shelf < 4 && x < wide / 2 - 0.19; ) {
        const [thick, tall] = [between(rng, 0.06, 0.12), between(rng, 0.24, 0.38)];
        const cover = covers[Math.floor(rng() * covers.length)];
        if (rng() > 0.15) parts.push(part("box", [thick, tall, 0.26], [x + thick / 2, top + tall / 2, 0.03], cover));
        x += thick + 0.008;
      }
    }
    return { parts };
  },
};

export const BUILT_PROPS: readonly AssetGenerator[] = [crate, barrel, fence, bench, lamp, bookcase];
