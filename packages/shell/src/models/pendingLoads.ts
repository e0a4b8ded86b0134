const pending = new Set<Promise<unknown>>();

/** Notes that a file is being fetched or decoded, and gives the same promise back. */
export function trackLoad<T>(load: Promise<T>): Promise<T> {
  const forget = (): boolean => pending.delete(load);
  pending.add(load);
  load.then(forget, forget);
  return load;
}

/** The page's loads that have yet to succeed or fail. */
export function pendingLoads(): Promise<unknown>[] {
  return [...pending];
}
