import { useLayoutEffect, useRef } from "react";

/** Holds the value of the last committed render, for a subscription that should outlast it. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  return latest;
}
