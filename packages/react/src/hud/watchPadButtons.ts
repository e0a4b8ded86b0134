/** Calls `onPress` with each gamepad button that goes down from now on, until the function that it gives is called. */
export function watchPadButtons(onPress: (button: number) => void): () => void {
  const view = window;
  let down = pressedButtons(view);
  let request = view.requestAnimationFrame(poll);
  function poll(): void {
    request = view.requestAnimationFrame(poll);
    const before = down;
    down = pressedButtons(view);
    const pressed = down.find((button) => !before.includes(button));
    if (pressed !== undefined) onPress(pressed);
  }
  return () => view.cancelAnimationFrame(request);
}

function pressedButtons({ navigator }: Window): number[] {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => pad?.buttons.flatMap((b, i) => (b.pressed ? [i] : [])) ?? []);
  } catch {
    // A page that is not secure has no gamepads, and a frame may be forbidden them.
    return [];
  }
}
