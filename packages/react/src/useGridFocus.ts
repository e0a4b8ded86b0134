import { type KeyboardEvent, useState } from "react";
import { ARROW_STEPS, type KeySteps } from "./arrowSteps.js";

const STEPS: KeySteps = { ...ARROW_STEPS, Home: [-Infinity, 0], End: [Infinity, 0] };

interface GridFocus {
  /** Props for the button of a cell, counted row by row. */
  cell(index: number): { tabIndex: number; onFocus(): void };
  /** The table's `onKeyDown`. A key that it uses does not reach the game. */
  move(event: KeyboardEvent<HTMLTableElement>): void;
}

/** Makes a table of `count` buttons one tab stop, in which the arrow keys move. Its last row may be short. */
export function useGridFocus(columns: number, count: number): GridFocus {
  const [focused, setFocused] = useState(0);
  const stop = Math.min(focused, count - 1);
  return {
    cell: (index) => ({ tabIndex: index === stop ? 0 : -1, onFocus: () => setFocused(index) }),
    move(event) {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const { rows } = event.currentTarget;
      const within = (index: number, length: number): number => Math.max(0, Math.min(index, length - 1));
      const { cells } = rows[within(Math.floor(stop / columns) + step[1], rows.length)];
      cells[within((stop % columns) + step[0], cells.length)].querySelector("button")?.focus();
    },
  };
}
