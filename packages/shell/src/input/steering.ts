import type { SettingsStore } from "@jgengine/core/settings";
import type { Rig } from "../camera/rig.js";

/** What devices may do to a camera. */
export type Steering = Pick<Rig, "turn" | "drag" | "pan" | "zoom">;

/** Steers a rig with the player's sensitivity and inversion, while `mayLook` says so. */
export function createSteering(rig: Rig, settings: SettingsStore, mayLook: () => boolean): Steering {
  const scaled = (method: "turn" | "drag") => (right: number, down: number) => {
    const { lookSensitivity, invertY } = settings.get();
    if (mayLook()) rig[method](right * lookSensitivity, (invertY ? -down : down) * lookSensitivity);
  };
  return {
    turn: scaled("turn"),
    drag: scaled("drag"),
    pan: rig.pan && ((right, down) => void (mayLook() && rig.pan?.(right, down))),
    zoom: (out, x, y) => void (mayLook() && rig.zoom(out, x, y)),
  };
}
