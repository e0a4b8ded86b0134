import { type GraphicsProfile, type GraphicsTier, suggestGraphicsTier } from "@jgengine/core/graphics";
import { useSettings } from "@jgengine/react";
import type { WebGLRenderer } from "three";
import type { PlayableGame } from "../defineGame.js";

/** The profile that the player chose, or else that of the device's tier. */
export function useGraphics({ presentation }: PlayableGame, deviceTier: GraphicsTier): GraphicsProfile {
  const choice = useSettings((settings) => settings.graphics);
  return presentation.graphics[choice === "auto" ? deviceTier : choice];
}

/** The tier that suits the device behind a renderer. */
export function deviceTierOf(renderer: WebGLRenderer): GraphicsTier {
  const gl = renderer.getContext();
  const name: unknown = gl.getParameter(gl.RENDERER);
  // Chromium and Safari tell the card's name only through the extension, which Firefox warns about.
  const unmasked = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return suggestGraphicsTier({
    renderer: String(unmasked ? gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : name),
    isTouch: matchMedia("(pointer: coarse)").matches,
    memoryGb: (navigator as { deviceMemory?: number }).deviceMemory,
  });
}
