import { type RefObject, useEffect, useState } from "react";

/** Frees the mouse, and moves the focus into an element until it unmounts. Then what had the focus gets it back. */
export function useBorrowedFocus(element: RefObject<HTMLElement | null>): void {
  // Read in the render, before a child's `autoFocus` takes it.
  const [lender] = useState(() => globalThis.window?.document.activeElement as HTMLElement | null | undefined);
  useEffect(() => {
    const box = element.current;
    if (!box) return;
    const page = box.ownerDocument;
    if (page.pointerLockElement) page.exitPointerLock();
    if (!box.contains(page.activeElement)) box.focus({ preventScroll: true });
    return () => {
      // Under StrictMode this also runs while the element is still there.
      if (!box.isConnected && page.activeElement === page.body) lender?.focus({ preventScroll: true });
    };
  }, [element, lender]);
}
