import type { GameContext } from "@jgengine/core";
import { type OrthographicCamera, Vector3 } from "three";
import type { Layer } from "../render/layer.js";
import type { ListenerPose } from "./audioEngine.js";
import type { ResolvedAudio } from "./resolveAudio.js";

/** Where each world that is drawn is heard from. */
export const earsOf = new WeakMap<GameContext, ListenerPose>();

const HEAD_HEIGHT = 1.5;
/** An orthographic camera's distance means nothing, so its ears stay this many metres short of the player. */
const FLAT_DISTANCE = 6;

/** Keeps a world's ears with its camera. */
export function createEars(ctx: GameContext, listener: ResolvedAudio["listener"]): Layer {
  const [position, forward, up] = [new Vector3(), new Vector3(), new Vector3()];
  return {
    update({ camera, focus }) {
      position.setFromMatrixPosition(camera.matrixWorld);
      forward.setFromMatrixColumn(camera.matrixWorld, 2).negate();
      up.setFromMatrixColumn(camera.matrixWorld, 1);
      if (listener === "player") position.set(focus.x, focus.y + HEAD_HEIGHT, focus.z);
      else if ((camera as OrthographicCamera).isOrthographicCamera) {
        position.addScaledVector(forward, forward.dot(focus) - forward.dot(position) - FLAT_DISTANCE);
      }
      earsOf.set(ctx, { position: position.toArray(), forward: forward.toArray(), up: up.toArray() });
    },
    dispose: () => void earsOf.delete(ctx),
  };
}
