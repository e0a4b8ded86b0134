import type { PlayableWorld } from "@jgengine/core";
import { type CameraPose, type CameraShot, PlayerCamera } from "@jgengine/core/camera";
import { type Camera, type OrthographicCamera, type PerspectiveCamera, Vector3 } from "three";
import type { PlayableGame } from "../defineGame.js";
import type { Rig } from "./rig.js";

/** Makes the rig that a game's `camera` names, under the direction of the world's `ctx.camera`. */
export function createRig({ presentation }: PlayableGame, { ctx, userId }: PlayableWorld, isSpectator: boolean): Rig {
  const config = presentation.camera;
  const player = new PlayerCamera(ctx, userId, config);
  const canPan = [config.rig, ...Object.values(config.rigByKind)].includes("inspection");
  let size = { width: 1, height: 1 };
  const rig: Rig = {
    pointer: config.rig === "first" ? "lock" : "drag",
    origin: new Vector3(),
    direction: new Vector3(0, 0, 1),
    focus: new Vector3(),
    screen: player.screen,
    get yaw() {
      return player.yaw;
    },
    get pitch() {
      return player.pitch;
    },
    turnTo: (yaw, pitch) => player.turnTo(yaw, pitch),
    turn: (right, down) => player.turnTo(player.yaw - right, player.pitch - down),
    drag: (right, down) => player.drag(right, down),
    pan: canPan ? (right, down) => player.pan(right / size.height, -down / size.height) : undefined,
    zoom: (out, x = 0, y = 0) => player.zoom(out, (x * size.width) / size.height / 2, y / 2),
    shake: (trauma) => player.shake(trauma),
    place(frame) {
      const { camera, seconds, canvas, reducedMotion } = frame;
      if (frame.size.height > 0) size = frame.size;
      const shot = player.update({ seconds, canvas, reducedMotion, isSpectator, home: frame.focus.toArray() });
      pose(camera, shot.steady);
      rig.origin.copy(camera.position);
      camera.getWorldDirection(rig.direction);
      rig.focus.fromArray(shot.focus);
      pose(camera, shot);
      project(camera, shot);
    },
  };
  return rig;
}

function pose(camera: Camera, { position, yaw, pitch, roll }: CameraPose): void {
  camera.position.fromArray(position);
  // A camera looks along its own -Z, and a yaw of 0 faces +Z.
  camera.rotation.set(pitch, yaw + Math.PI, roll, "YXZ");
  camera.updateMatrixWorld();
}

/** The lens is set only when the rig changes it, so that a game's own change to a fixed one stays. */
const lastFov = new WeakMap<Camera, number>();

function project(camera: Camera, { frustum, fov }: CameraShot): void {
  if (frustum) {
    const { left, right, top, bottom } = frustum;
    Object.assign(camera as OrthographicCamera, { left, right, top, bottom }).updateProjectionMatrix();
  } else if (lastFov.get(camera) !== fov) {
    lastFov.set(camera, fov);
    Object.assign(camera as PerspectiveCamera, { fov }).updateProjectionMatrix();
  }
}
