/** Runs the tasks of each key one at a time, in order. It keeps nothing of a key that has none. */
export class KeyedQueue {
  private readonly lasts = new Map<string, Promise<unknown>>();

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const outcome = (this.lasts.get(key) ?? Promise.resolve()).then(task);
    const forget = (): unknown => this.lasts.get(key) === last && this.lasts.delete(key);
    const last: Promise<unknown> = outcome.then(forget, forget);
    this.lasts.set(key, last);
    return outcome;
  }

  /** Resolves once the tasks given so far have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.lasts.values());
  }
}
