import type { Refusal } from "@jgengine/core";
import { checkNumber, MAX_DELAY_MS } from "@jgengine/core/internal";
import { useMemo } from "react";
import { refusalOfError } from "./explainRefusal.js";
import { useFeed } from "./useFeed.js";

/** The last answer to a read that is repeated. */
export interface Polled<T> {
  /** Null until the first answer. It is kept through a failure. */
  readonly data: T | null;
  /** Why the latest read failed, if it did. */
  readonly refusal: Refusal | null;
}

const UNANSWERED: Polled<never> = { data: null, refusal: null };

/** Reads now, and again `refreshMs` after each answer, so that reads never overlap. */
export function usePolled<T>(read: (() => Promise<T>) | undefined, refreshMs: number): Polled<T> {
  checkNumber("refreshMs", refreshMs, 1, MAX_DELAY_MS);
  const subscribe = useMemo(
    () => read && ((onChange: (polled: Polled<T>) => void) => poll(read, refreshMs, onChange)),
    [read, refreshMs],
  );
  return useFeed(subscribe) ?? UNANSWERED;
}

function poll<T>(read: () => Promise<T>, refreshMs: number, onChange: (polled: Polled<T>) => void): () => void {
  let data: T | null = null;
  let isWanted = true;
  // Starting on a timer too spares the read of a mount that StrictMode undoes.
  let timer = setTimeout(async function refresh() {
    let refusal: Refusal | null = null;
    try {
      data = await read();
    } catch (error) {
      refusal = refusalOfError(error);
    }
    if (!isWanted) return;
    timer = setTimeout(refresh, refreshMs);
    onChange({ data, refusal });
  });
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}
