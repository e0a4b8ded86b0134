/** The page's `localStorage`, unless there is no page or it forbids that. */
export function pageStorage(): Storage | undefined {
  try {
    return window.localStorage;
  } catch {
    return undefined;
  }
}
