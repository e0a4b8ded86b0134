export { hashString, type RngState, type SeededRng, seededRng, seededStreams } from "../math/rng.js";
