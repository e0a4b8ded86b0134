import type { Stage } from "../tools/tool.js";

/** The box that is dragged over a canvas to select. */
export function createMarquee(canvas: HTMLElement): { show: Stage["showMarquee"]; dispose(): void } {
  const element = Object.assign(document.createElement("div"), { className: "jge-marquee", hidden: true });
  canvas.after(element);
  return {
    show(corners) {
      element.hidden = corners === null;
      if (!corners) return;
      const [a, b] = corners;
      const gaps = [1 - Math.max(a.y, b.y), 1 - Math.max(a.x, b.x), 1 + Math.min(a.y, b.y), 1 + Math.min(a.x, b.x)];
      element.style.inset = gaps.map((gap) => `${50 * gap}%`).join(" ");
    },
    dispose: () => element.remove(),
  };
}
