import { clamp } from "../../math/scalar.js";
import { type CameraPose, spanAt } from "./cameraPose.js";
import type { CameraRig, Subject } from "./cameraRig.js";
import type { FirstPersonOptions } from "./cameraTypes.js";

/** Just short of straight up, where a direction would have no yaw. */
const MAX_PITCH = 1.55;

export class FirstPersonRig implements CameraRig {
  yaw: number;
  pitch = 0;
  readonly radiansPerPixel: number;

  constructor(private readonly options: Required<FirstPersonOptions>) {
    this.yaw = options.yaw;
    this.radiansPerPixel = options.sensitivity;
  }

  turnTo(yaw: number, pitch: number): void {
    this.yaw = yaw % (2 * Math.PI);
    this.pitch = clamp(pitch, -MAX_PITCH, MAX_PITCH);
  }

  place({ feet }: Subject): CameraPose {
    const { yaw, pitch } = this;
    const { eyeHeight, fov } = this.options;
    const position = [feet[0], feet[1] + eyeHeight, feet[2]] as const;
    return { position, yaw, pitch, roll: 0, fov, viewHeight: spanAt(1, fov), focus: feet };
  }
}
