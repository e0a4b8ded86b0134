/**
 * Fits the touch controls to a HUD, which lies beside them and not around them: they take the theme of its first skin,
 * and tell it in CSS variables how much room they need. Gives the function that stops that.
 */
export function fitToHud(element: HTMLElement | null): (() => void) | undefined {
  if (!element) return undefined;
  const controls = element;
  const host = controls.parentElement as HTMLElement;

  function takeTheme(): void {
    const theme = host.querySelector(".jg-skin")?.getAttribute("style") ?? "";
    if (controls.style.cssText !== theme) controls.style.cssText = theme;
  }

  function measure(): void {
    const [stick, buttons] = [".jg-touch-stick", ".jg-touch-buttons"].map((part) =>
      controls.querySelector<HTMLElement>(part),
    );
    const height = Math.max(stick?.offsetHeight ?? 0, buttons?.offsetHeight ?? 0);
    // Under a menu there are none, and the HUD should not jump for that.
    if (height === 0) return;
    const room = { height, left: stick?.offsetWidth ?? 0, right: buttons?.offsetWidth ?? 0 };
    for (const [name, pixels] of Object.entries(room)) host.style.setProperty(`--jg-touch-${name}`, `${pixels}px`);
  }

  const skins = new MutationObserver(takeTheme);
  skins.observe(host.querySelector(".jg-ui") ?? host, { subtree: true, childList: true, attributeFilter: ["style"] });
  const sizes = new ResizeObserver(measure);
  for (const part of [controls, ...controls.children]) sizes.observe(part);
  takeTheme();
  return () => {
    skins.disconnect();
    sizes.disconnect();
    for (const name of ["height", "left", "right"]) host.style.removeProperty(`--jg-touch-${name}`);
  };
}
