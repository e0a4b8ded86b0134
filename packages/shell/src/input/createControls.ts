import type { ActionCodesMap, PlayableWorld } from "@jgengine/core";
import type { OrbitRig } from "../camera/orbitRig.js";
import type { Layer } from "../render/layer.js";
import { bindKeyboard } from "./bindKeyboard.js";
import { bindOrbitPointer } from "./bindOrbitPointer.js";

/** Joins the devices to a world: keys become held actions, and the camera's direction becomes `look`. */
export function createControls(
  world: PlayableWorld,
  bindings: ActionCodesMap,
  rig: OrbitRig,
  canvas: HTMLElement,
): Layer {
  const listening = new AbortController();
  let held: readonly string[] = [];
  let look = { yaw: Number.NaN, pitch: Number.NaN };

  function send(actions: readonly string[]): void {
    held = actions;
    look = { yaw: rig.yaw, pitch: -rig.tilt };
    world.setInput({ held, look });
  }

  bindKeyboard(bindings, send, listening.signal);
  bindOrbitPointer(canvas, rig, listening.signal);
  return {
    update() {
      if (look.yaw !== rig.yaw || look.pitch !== -rig.tilt) send(held);
    },
    dispose: () => listening.abort(),
  };
}
