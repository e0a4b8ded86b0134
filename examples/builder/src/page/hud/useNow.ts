import type { JoinedSession } from "@jgengine/react";
import { useEffect, useState } from "react";

/** The host's time, or the page's until that is known. It renders again twice a second. */
export function useNow({ backend }: JoinedSession): number {
  const [, setBeat] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setBeat((beat) => beat + 1), 500);
    return () => clearInterval(timer);
  }, []);
  return backend.serverNow?.() || Date.now();
}
