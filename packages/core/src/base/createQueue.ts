/** Runs a task once all earlier ones have settled, and gives its outcome. A task that fails holds up no other. */
export type Queue = <T>(task: () => Promise<T>) => Promise<T>;

/** Creates an empty queue. */
export function createQueue(): Queue {
  let last: Promise<void> = Promise.resolve();
  return (task) => {
    const outcome = last.then(task);
    last = outcome.then(ignore, ignore);
    return outcome;
  };
}

function ignore(): void {}
