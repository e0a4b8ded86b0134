const CONTROLS = "button, a[href], input, select, textarea, summary, [tabindex]";

/** Focuses the next or the last tab stop inside `box`, going round at its ends. */
export function moveFocus(box: HTMLElement, by: 1 | -1): void {
  const page = box.ownerDocument;
  const from = page.activeElement as HTMLElement;
  const stops = [...box.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control === from || (control.getAttribute("tabindex") !== "-1" && !isPassedOver(control, box)),
  );
  if (by < 0) stops.reverse();
  const at = stops.indexOf(from) + 1;
  for (const stop of [...stops.slice(at), ...stops.slice(0, at)]) {
    // What is hidden or disabled refuses it.
    stop.focus();
    if (page.activeElement === stop) return;
  }
}

/** Of a group of radio buttons, the chosen one is the stop. */
function isPassedOver(control: HTMLElement, box: HTMLElement): boolean {
  if (!control.matches("input[type=radio]:not(:checked)")) return false;
  const chosen = [...box.querySelectorAll<HTMLInputElement>("input[type=radio]:checked")];
  return chosen.some(({ name }) => name === (control as HTMLInputElement).name);
}
