import type { Listeners } from "@jgengine/react/internal";
import { useLatest } from "@jgengine/react/internal";
import { useEffect } from "react";

/** Has the latest `listener` hear some news for as long as the component lasts. */
export function useListener<TNews extends unknown[]>(
  listeners: Listeners<TNews>,
  listener: (...news: TNews) => void,
): void {
  const latest = useLatest(listener);
  useEffect(() => listeners.add((...news) => latest.current(...news)), [listeners]);
}
