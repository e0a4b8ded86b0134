import type { Scheduler } from "../base/scheduler.js";

/** Settles as `work` does, or with what `onLate` gives if `ms` pass first. `work` itself goes on. */
export function withDeadline<T>(scheduler: Scheduler, ms: number, work: Promise<T>, onLate: () => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = scheduler.after(ms, () => resolve(onLate()));
    work.finally(cancel).then(resolve, reject);
  });
}
