import { setTimeout } from "node:timers/promises";

export { commitOf, recordOf, refusal } from "../../node/src/store/worlds.fixture.js";

/** A claimant that does not care. */
export const anyone = { onLost() {} };

/** Waits for a condition, which may ask the database. */
export async function until(holds) {
  for (let polls = 0; !(await holds()); polls++) {
    if (polls === 4000) throw new Error(`This never came true: ${holds}`);
    await setTimeout(5);
  }
}

/** The first value that a statement gives, as a number. */
export const numberFrom = async (pool, statement) => Number(Object.values((await pool.query(statement)).rows[0])[0]);

/** A view of a pool whose statements can be held back, as those of a stopped process are. */
export function pausable(pool) {
  let gate = Promise.resolve();
  return {
    query: (...call) => gate.then(() => pool.query(...call)),
    pause() {
      const { promise, resolve } = Promise.withResolvers();
      gate = promise;
      return resolve;
    },
  };
}
