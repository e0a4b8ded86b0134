import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** The height of a row of a long list, in pixels. */
export const ROW_HEIGHT = 24;
const SPARE_ROWS = 6;

interface RowWindow {
  /** For the element that scrolls. */
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly first: number;
  /** One past the last row to draw. */
  readonly end: number;
  reveal(row: number): void;
}

/** Which rows of a long list are in view. */
export function useRowWindow(count: number): RowWindow {
  const ref = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [shown, setShown] = useState(40);
  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return undefined;
    const measure = (): void => {
      setTop(Math.floor(list.scrollTop / ROW_HEIGHT));
      setShown(Math.ceil(list.clientHeight / ROW_HEIGHT));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(list);
    list.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      list.removeEventListener("scroll", measure);
    };
  }, []);

  function reveal(row: number): void {
    const list = ref.current;
    if (!list || row < 0) return;
    const least = (row + 1) * ROW_HEIGHT - list.clientHeight;
    list.scrollTop = Math.min(row * ROW_HEIGHT, Math.max(list.scrollTop, least));
  }

  const first = Math.max(0, Math.min(top, count - shown) - SPARE_ROWS);
  return { ref, first, end: Math.min(count, first + shown + 2 * SPARE_ROWS), reveal };
}
