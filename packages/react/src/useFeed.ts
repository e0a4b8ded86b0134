import { useEffect, useState } from "react";

type Subscribe<T> = (onChange: (value: T) => void) => () => void;

/** The latest value that this very subscription gave, and never one of a subscription before it. */
export function useFeed<T>(subscribe: Subscribe<T> | undefined): T | undefined {
  const [latest, setLatest] = useState<{ from: Subscribe<T>; value: T }>();
  useEffect(() => subscribe?.((value) => setLatest({ from: subscribe, value })), [subscribe]);
  return latest?.from === subscribe ? latest?.value : undefined;
}
