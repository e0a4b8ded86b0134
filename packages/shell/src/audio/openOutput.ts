/** The page's way to its speakers. */
export interface Output {
  readonly context: AudioContext;
  /** Whether a sound that starts now is heard now. One that started otherwise would wait, and burst out later. */
  isOpen(): boolean;
  resume(): void;
}

/** Touch counts as a gesture when it ends, and the mouse when it begins. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown"];
/** How long a context may take to start after a gesture. */
const STARTING_MS = 200;

/** Opens a context that starts at the first gesture and sleeps while the tab is hidden, until `signal` aborts. */
export function openOutput(signal: AbortSignal, onHide: () => void): Output {
  const context = new AudioContext();
  let askedAt = -Infinity;

  function resume(): void {
    if (document.hidden || context.state === "running") return;
    // Escape and a touch's start are no gestures, and neither is a call from the rules.
    if (navigator.userActivation?.hasBeenActive) askedAt = performance.now();
    context.resume().catch(() => {});
  }

  function followVisibility(): void {
    if (document.hidden) {
      onHide();
      context.suspend().catch(() => {});
    } else context.resume().catch(() => {});
  }

  for (const gesture of GESTURES) window.addEventListener(gesture, resume, { capture: true, signal });
  document.addEventListener("visibilitychange", followVisibility, { signal });
  signal.addEventListener("abort", () => void context.close().catch(() => {}));
  if (document.hidden) followVisibility();
  // The click that unlocks sound may itself play one.
  const isOpen = (): boolean =>
    !document.hidden && (context.state === "running" || performance.now() - askedAt < STARTING_MS);
  return { context, isOpen, resume };
}
