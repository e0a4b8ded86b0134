import { Vector2 } from "three";
import type { PointerInput, ToolDriver } from "../tools/toolDriver.js";
import { type EditorCamera, FLY_KEYS } from "./editorCamera.js";

const TEXT_ENTRY = "textarea, select, input:not([type=button], [type=checkbox], [type=radio], [type=range])";
/** The keys that a control keeps for itself while it has the focus. */
const CONTROL_KEYS = [
  ["button, summary, a[href], input", /^(Enter|Space)$/],
  ["input", /^(Arrow|Page)/],
] as const;

/** Whether a key press is typing, or is for a control or a panel. */
function isTaken(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (event.defaultPrevented || event.altKey) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches(TEXT_ENTRY)) return true;
  return CONTROL_KEYS.some(([controls, codes]) => target.matches(controls) && codes.test(event.code));
}

interface InputParts {
  readonly canvas: HTMLElement;
  readonly tools: ToolDriver;
  readonly camera: EditorCamera;
  /** False while the keys are a game's. */
  isListening(): boolean;
}

/** Gives the canvas's pointer and the page's keys to the tools and the camera, until `signal` aborts. */
export function bindInput({ canvas, tools, camera, isListening }: InputParts, signal: AbortSignal): void {
  const listening = { signal };
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-label", "Scene");

  function inputOf({ clientX, clientY, shiftKey, ctrlKey, metaKey }: PointerEvent): PointerInput {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const at = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    return { at, clientX, clientY, shiftKey, ctrlKey, metaKey };
  }

  function press(event: PointerEvent): void {
    canvas.focus({ preventScroll: true });
    camera.orbitWithPrimary(event.altKey);
    // A second finger is for the camera.
    if (!event.isPrimary) tools.interrupt();
    else if (event.button === 0 && !event.altKey) tools.press(inputOf(event));
  }

  function move(event: PointerEvent): void {
    if (!event.isPrimary) return;
    tools.move(inputOf(event));
    // A button that goes up while another is held makes no `pointerup`.
    if (event.button === 0 && (event.buttons & 1) === 0) tools.release(inputOf(event));
  }

  function keyDown(event: KeyboardEvent): void {
    if (!isListening() || isTaken(event)) return;
    if (event.key === "Shift") camera.held.add("Shift");
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") camera.held.clear();
    const flies = Object.hasOwn(FLY_KEYS, event.code) && !event.ctrlKey && !event.metaKey;
    if (flies) camera.held.add(event.code);
    if (flies || tools.key(event)) event.preventDefault();
  }

  function letGo(): void {
    camera.held.clear();
    tools.interrupt();
  }

  // It must know of Alt before the orbit controls, which also capture the pointer, hear the press.
  canvas.addEventListener("pointerdown", press, { signal, capture: true });
  canvas.addEventListener("pointermove", move, listening);
  canvas.addEventListener("pointerup", (event) => event.button === 0 && tools.release(inputOf(event)), listening);
  canvas.addEventListener("pointerleave", () => tools.move(null), listening);
  canvas.addEventListener("pointercancel", tools.interrupt, listening);
  window.addEventListener("keydown", keyDown, listening);
  window.addEventListener("keyup", ({ key, code }) => camera.held.delete(key === "Shift" ? key : code), listening);
  window.addEventListener("blur", letGo, listening);
}
