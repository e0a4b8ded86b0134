/** Waits for every task, and only then rejects with the first one's failure. */
export async function finishAll(tasks: Iterable<Promise<unknown>>): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === "rejected") throw outcome.reason;
}
