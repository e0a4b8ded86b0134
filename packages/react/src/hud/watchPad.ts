import { PAD_BUTTON_CODES, PAD_STICK_CODES } from "@jgengine/core/internal";

/** How far a stick must go to count as a press. */
const STICK_TRAVEL = 0.6;

/** Calls `onPress` with each code of a gamepad that goes down from now on, until the function that it gives is called. */
export function watchPad(onPress: (code: string) => void): () => void {
  const view = window;
  let down = connectedPads().flatMap(codesDown);
  let request = view.requestAnimationFrame(poll);
  function poll(): void {
    request = view.requestAnimationFrame(poll);
    const before = down;
    down = connectedPads().flatMap(codesDown);
    const pressed = down.find((code) => !before.includes(code));
    if (pressed) onPress(pressed);
  }
  return () => view.cancelAnimationFrame(request);
}

export function connectedPads(): Gamepad[] {
  try {
    return [...window.navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    // A page that is not secure has no gamepads, and a frame may be forbidden them.
    return [];
  }
}

function codesDown({ buttons, axes }: Gamepad): string[] {
  return [
    ...PAD_BUTTON_CODES.filter((_, i) => buttons[i]?.pressed),
    ...PAD_STICK_CODES.filter((_, i) => axes[i >> 1] * (i % 2 ? 1 : -1) > STICK_TRAVEL),
  ];
}
