import { useGameEvent } from "@jgengine/react";
import { useRef, useState } from "react";

/**
 * What `pick` made of the last `count` events of a name for which it did not give null. Each has a key of its own, so
 * an element made from it plays its animation once.
 */
export function useRecent<TEvent, T extends object>(
  name: string,
  count: number,
  pick: (event: TEvent) => T | null,
): (T & { key: number })[] {
  const [recent, setRecent] = useState<(T & { key: number })[]>([]);
  const keys = useRef(0);
  useGameEvent<TEvent>(name, (event) => {
    const picked = pick(event);
    const key = keys.current++;
    if (picked) setRecent((before) => [...before, { ...picked, key }].slice(-count));
  });
  return recent;
}
