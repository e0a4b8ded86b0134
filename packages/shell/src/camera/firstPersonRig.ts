import { clamp } from "@jgengine/core";
import type { Camera, Vector3 } from "three";
import type { FirstPersonCameraConfig } from "./cameraConfig.js";

/** Just short of straight up, where a direction would have no yaw. */
const MAX_PITCH = 1.55;

/** A first-person camera's angles, and the sums that place it. It knows nothing of devices. */
export class FirstPersonRig {
  yaw: number;
  pitch = 0;

  constructor(private readonly config: Required<FirstPersonCameraConfig>) {
    this.yaw = config.yaw;
  }

  turnTo(yaw: number, pitch: number): void {
    this.yaw = yaw % (2 * Math.PI);
    this.pitch = clamp(pitch, -MAX_PITCH, MAX_PITCH);
  }

  look(rightPixels: number, downPixels: number): void {
    const { sensitivity } = this.config;
    this.turnTo(this.yaw - rightPixels * sensitivity, this.pitch - downPixels * sensitivity);
  }

  place(camera: Camera, feet: Vector3): void {
    camera.position.set(feet.x, feet.y + this.config.eyeHeight, feet.z);
    // A camera looks along its own -Z, and a yaw of 0 faces +Z.
    camera.rotation.set(this.pitch, this.yaw + Math.PI, 0, "YXZ");
    camera.updateMatrixWorld();
  }
}
