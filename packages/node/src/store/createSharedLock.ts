import { createQueue } from "@jgengine/core/internal";
import { failure } from "./storeErrors.js";
import { type Lock, tryLock } from "./tryLock.js";

/** A lock that several stores of one process may rely on. */
export interface SharedLock {
  /** Takes the lock unless it is held already, and gives a test of whether it has been held ever since. */
  acquire(folder: string): Promise<() => boolean>;
  release(): Promise<void>;
}

/** Creates a lock, not yet taken. `subject` is the path that messages name. */
export function createSharedLock(name: string, subject: string): SharedLock {
  const enqueue = createQueue();
  let lock: Lock | null = null;
  return {
    acquire: (folder) =>
      enqueue(async () => {
        if (lock?.held()) return lock.held;
        await lock?.release();
        lock = await tryLock(folder, name).catch((error) => Promise.reject(failure(`Cannot lock ${subject}`, error)));
        if (lock) return lock.held;
        throw new Error(`${subject} is in use by another running server. Stop that one, or save somewhere else.`);
      }),
    release: () =>
      enqueue(async () => {
        await lock?.release();
        lock = null;
      }),
  };
}
