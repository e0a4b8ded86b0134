import { checkRngState, type RngState, rngNext, rngStateOfSeed, rngValue, type SeededRng } from "../math/rng.js";
import type { WorldState } from "./worldState.js";

/**
 * Makes `ctx.rng`. Its position is a row that no client is sent, so draws roll back and survive a restart. The seed is
 * saved but not hashed, so that worlds which never draw agree whatever their seeds.
 */
export function createWorldRng(state: WorldState, seed: string | number): SeededRng {
  const seeds = state.table<RngState>({ name: "seed", visibility: "nobody", hashed: false });
  const table = state.table<RngState>({ name: "rng", visibility: "nobody" });
  const start = rngStateOfSeed(seed);
  seeds.put("start", start);
  const position = (): RngState => table.get("cursor") ?? seeds.get("start") ?? start;
  const draw = (): number => {
    const cursor = position();
    table.put("cursor", rngNext(cursor));
    return rngValue(cursor);
  };
  return Object.assign(draw, {
    state: (): RngState => [...position()],
    restore: (saved: RngState) => table.put("cursor", checkRngState(saved)),
  });
}
