import { useEffect, useEffectEvent, useRef } from "react";

/** Calls `onRise` each time a number goes up, with how far. */
export function useRise(value: number, onRise: (by: number) => void): void {
  const last = useRef(value);
  const rise = useEffectEvent(onRise);
  useEffect(() => {
    if (value > last.current) rise(value - last.current);
    last.current = value;
  }, [value]);
}
