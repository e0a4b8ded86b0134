import { checkChoice } from "@jgengine/core/internal";
import type { ControlsConfig } from "../input/controlsConfig.js";

/** The fields of presentation that need no scene. */
const SCENELESS = ["presentation", "GameUI", "controls", "audio", "pauseInSettings", "capture"];

/** Whether a game's config asks for a scene. One that does not must have a `GameUI`, and nothing that a scene would show. */
export function checkHasScene(
  config: { presentation?: string; GameUI?: unknown; controls?: ControlsConfig },
  rules: object,
): boolean {
  if (checkChoice("presentation", config.presentation ?? "3d", ["3d", "hud"]) === "3d") return true;
  if (!config.GameUI) throw new TypeError('With presentation: "hud", a game shows only its GameUI. Give it one.');
  const { touch, pointer } = config.controls ?? {};
  for (const [name, value] of Object.entries({ ...config, "controls.touch": touch, "controls.pointer": pointer })) {
    if (!value || Object.hasOwn(rules, name) || SCENELESS.includes(name)) continue;
    throw new TypeError(`${name} needs a scene, and with presentation: "hud" there is none. Leave out one of the two.`);
  }
  return false;
}
