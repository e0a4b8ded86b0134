// Parsers that each go wrong in one way, at their third input.
import { serveTargets } from "./serveTargets.js";

const kept = [];
const FLAWS = {
  spins() {
    for (;;);
  },
  waits: () => new Promise(() => {}),
  fillsHeap() {
    for (;;) kept.push(new Array(1e6).fill(0.5));
  },
  takesBuffer: () => kept.push(new Uint8Array(2 ** 27)),
  throwsLater: () => new Promise(() => setTimeout(() => kept[9].x)),
  readsUndefined: () => kept[9].x,
  refuses() {
    throw new (class extends TypeError {})("It is no good.");
  },
};

const targetOf = (flaw) => async () => () => {
  let inputs = 0;
  return async () => {
    if (++inputs === 3) await flaw();
    return "decoded";
  };
};

await serveTargets(Object.fromEntries(Object.entries(FLAWS).map(([name, flaw]) => [name, targetOf(flaw)])));
