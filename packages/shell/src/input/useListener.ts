import { useEffect, useLayoutEffect, useRef } from "react";
import type { Listeners } from "./listeners.js";

/** Has the latest `listener` hear some news for as long as the component lasts. */
export function useListener<TNews extends unknown[]>(
  listeners: Listeners<TNews>,
  listener: (...news: TNews) => void,
): void {
  const latest = useRef(listener);
  useLayoutEffect(() => {
    latest.current = listener;
  });
  useEffect(() => listeners.add((...news) => latest.current(...news)), [listeners]);
}
