import { type RefObject, useEffect } from "react";
import { useLatest } from "../useLatest.js";
import { moveFocus } from "./moveFocus.js";
import { watchPad } from "./watchPad.js";

/** Lets a gamepad work a dialog. It rests while something in the dialog has `data-capturing`. */
export function usePadFocus(box: RefObject<HTMLElement | null>, onBack: (() => void) | undefined): void {
  const latest = useLatest(onBack);
  useEffect(
    () =>
      watchPad((code) => {
        const dialog = box.current;
        if (!dialog || dialog.closest("[inert]") || dialog.querySelector("[data-capturing]")) return;
        const focused = dialog.querySelector<HTMLElement>(":focus");
        const way = /^Pad(?:LeftStick)?(Up|Down|Left|Right)$/.exec(code)?.[1];
        const by = way === "Up" || way === "Left" ? -1 : 1;
        const isSideways = way === "Left" || way === "Right";
        if (code === "PadEast") latest.current?.();
        else if (code === "PadSouth") focused?.click();
        else if (way && !(focused && (stepInGrid(focused, way) || (isSideways && adjust(focused, by)))))
          moveFocus(dialog, by);
        dialog.setAttribute("data-pad", "");
      }),
    [box],
  );
}

/** Moves within a grid, as an arrow key does. It gives false at the grid's edge, and outside one. */
function stepInGrid(control: HTMLElement, way: string): boolean {
  if (!control.closest("[role=grid]")) return false;
  control.dispatchEvent(new window.KeyboardEvent("keydown", { key: `Arrow${way}`, bubbles: true }));
  return control.ownerDocument.activeElement !== control;
}

/** Steps a slider or a group of radio buttons, as the arrow keys do. It gives false for any other control. */
function adjust(control: HTMLElement, by: 1 | -1): boolean {
  const input = control as HTMLInputElement;
  if (input.type === "range") {
    input.stepUp(by);
    input.dispatchEvent(new window.Event("input", { bubbles: true }));
  } else if (input.type === "radio") {
    const radios = [...input.ownerDocument.querySelectorAll<HTMLInputElement>("input[type=radio]")];
    const group = radios.filter(({ name }) => name === input.name);
    const next = group[group.indexOf(input) + by];
    next?.focus();
    next?.click();
  } else return false;
  return true;
}
