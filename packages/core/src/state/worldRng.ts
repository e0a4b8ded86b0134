import { type RngState, rngNext, rngStateOfSeed, rngValue } from "../math/rng.js";
import type { WorldState } from "./worldState.js";

/** Makes `ctx.rng`. Its position is a row that no client is sent, so draws roll back and survive a restart. */
export function createWorldRng(state: WorldState, seed: string | number): () => number {
  const table = state.table<RngState>({ name: "rng", visibility: "nobody" });
  const start = rngStateOfSeed(seed);
  table.put("cursor", start);
  return () => {
    const cursor = table.get("cursor") ?? start;
    table.put("cursor", rngNext(cursor));
    return rngValue(cursor);
  };
}
