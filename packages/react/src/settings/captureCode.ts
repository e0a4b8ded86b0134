import { watchPad } from "../hud/watchPad.js";

/**
 * Takes the next key, mouse button or part of a gamepad from everything else on the page, and gives its code. Escape
 * and a touch give null. A press inside `spared` is left alone. The function that it gives stops it.
 */
export function captureCode(spared: Element, onCode: (code: string | null) => void): () => void {
  function takeKey(event: KeyboardEvent): void {
    swallow(event);
    // The key that began the capture may still be down, and an on-screen keyboard gives no codes.
    if (event.repeat || event.code === "" || event.code === "Unidentified") return;
    onCode(event.code === "Escape" ? null : event.code);
  }

  function takePointer(event: PointerEvent): void {
    if (spared.contains(event.target as Node)) return;
    swallow(event);
    swallowRestOfPress();
    onCode(event.pointerType === "mouse" ? `Mouse${event.button}` : null);
  }

  window.addEventListener("keydown", takeKey, true);
  window.addEventListener("pointerdown", takePointer, true);
  const stopPad = watchPad(onCode);
  return () => {
    window.removeEventListener("keydown", takeKey, true);
    window.removeEventListener("pointerdown", takePointer, true);
    stopPad();
  };
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Keeps a captured press from going on to click something, open a menu or leave the page. */
function swallowRestOfPress(): void {
  const rest = new window.AbortController();
  const options = { capture: true, signal: rest.signal };
  // A click that no pointer made, such as a gamepad's, has no count.
  window.addEventListener("click", (event) => event.detail > 0 && swallow(event), options);
  for (const name of ["pointerup", "mouseup", "auxclick", "contextmenu"])
    window.addEventListener(name, swallow, options);
  for (const name of ["pointerdown", "keydown"]) window.addEventListener(name, () => rest.abort(), options);
}
