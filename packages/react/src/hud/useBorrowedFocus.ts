import { type RefObject, useEffect, useState } from "react";

/** What had the focus before each box took it. */
const lenders = new WeakMap<HTMLElement, HTMLElement | null>();

/** Frees the mouse, and moves the focus into an element until it unmounts. Then what had the focus gets it back. */
export function useBorrowedFocus(element: RefObject<HTMLElement | null>): void {
  // Read in the render, before a child's `autoFocus` takes it.
  const [lender] = useState(() => (globalThis.window?.document.activeElement ?? null) as HTMLElement | null);
  useEffect(() => {
    const box = element.current;
    if (!box) return;
    const page = box.ownerDocument;
    lenders.set(box, lender);
    if (page.pointerLockElement) page.exitPointerLock();
    if (!box.contains(page.activeElement)) box.focus({ preventScroll: true });
    return () => {
      // Under StrictMode this also runs while the element is still there.
      if (!box.isConnected && page.activeElement === page.body) heirOf(lender)?.focus({ preventScroll: true });
    };
  }, [element, lender]);
}

/** A lender that went with an earlier dialog leaves the focus to that dialog's own. */
function heirOf(lender: HTMLElement | null): HTMLElement | null {
  let heir = lender;
  while (heir && !heir.isConnected) heir = lenders.get(heir) ?? heir.parentElement;
  return heir;
}
