import type { ScreenEffectsController } from "@jgengine/core/vfx";
import type { Layer } from "../render/layer.js";
import { cssColor } from "./floatText.js";
import { addDiv } from "./labels.js";

/** The most opacity of a flash, for a player who has asked for less motion. */
const CALM_FLASH = 0.15;

/** Draws screen effects as sheets of colour over the scene and its labels, and under the HUD. */
export function createScreenOverlay(effects: ScreenEffectsController, container: HTMLElement): Layer {
  const sheets: { readonly element: HTMLElement; color: number }[] = [];
  return {
    update({ reducedMotion }) {
      const live = effects.composite();
      while (sheets.length < live.length) sheets.push({ element: addDiv(container, "jg-screen-effect"), color: -1 });
      for (let i = 0; i < sheets.length; i++) {
        const sheet = sheets[i];
        const { element } = sheet;
        if (element.hidden !== i >= live.length) element.hidden = i >= live.length;
        if (element.hidden) continue;
        const { kind, region, color, opacity } = live[i];
        if (element.dataset.region !== region) element.dataset.region = region;
        if (sheet.color !== color) element.style.color = cssColor(color);
        sheet.color = color;
        element.style.opacity = String(reducedMotion && kind === "flash" ? Math.min(opacity, CALM_FLASH) : opacity);
      }
    },
    dispose() {
      for (const { element } of sheets) element.remove();
    },
  };
}
