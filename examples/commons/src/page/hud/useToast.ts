import { useEffect, useState } from "react";

const TOAST_MS = 4500;

export interface Toast {
  readonly text: string;
  readonly tone: "good" | "bad";
}

export type ShowToast = (toast: Toast) => void;

/** The one passing message on the screen. A newer one takes its place. */
export function useToast(): readonly [Toast | null, ShowToast] {
  const [toast, setToast] = useState<Toast | null>(null);
  useEffect(() => {
    if (!toast) return undefined;
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return [toast, setToast];
}
