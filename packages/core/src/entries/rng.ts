export {
  hashString,
  type RngState,
  restoreRng,
  rngStateOf,
  type SeededRng,
  seededRng,
  seededStreams,
} from "../math/rng.js";
