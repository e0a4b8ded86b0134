import { setTimeout } from "node:timers/promises";

/** Waits for a condition that gives no event. */
export async function until(holds) {
  for (let polls = 0; !holds(); polls++) {
    if (polls === 5000) throw new Error(`This never came true: ${holds}`);
    await setTimeout(2);
  }
}
