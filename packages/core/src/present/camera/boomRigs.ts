import { clamp, lerp } from "../../math/scalar.js";
import { addScaled, type Vec3 } from "../../math/vec3.js";
import { closing } from "../easing.js";
import { type CameraPose, forwardOf, lookingAt, slide, spanAt } from "./cameraPose.js";
import { type CameraRig, RADIANS_PER_PIXEL, type Subject, Trail } from "./cameraRig.js";
import type { BoomOptions, FixedViewOptions, InspectionCameraConfig, OrbitOptions } from "./cameraTypes.js";
import { Clearance, type Obstacles } from "./clearance.js";
import { INSPECTION_TILT, ORBIT_TILT } from "./resolveCamera.js";

/** How quickly an orbit follows a rise or fall, per second. It takes the jolt out of steps and jumps. */
const CLIMB_RATE = 10;

/** The angles and length of an arm that holds a camera away from its target. */
class Boom<T extends Required<BoomOptions>> {
  readonly radiansPerPixel = RADIANS_PER_PIXEL;
  yaw: number;
  pitch: number;
  protected distance: number;

  constructor(protected readonly options: T) {
    this.yaw = options.yaw;
    this.pitch = -options.tilt;
    this.distance = options.distance;
  }

  zoom(factor: number, _x: number, _y: number): void {
    this.distance = clamp(this.distance * factor, this.options.minDistance, this.options.maxDistance);
  }

  protected swing(yaw: number, pitch: number, [minTilt, maxTilt]: readonly [number, number]): void {
    this.yaw = yaw % (2 * Math.PI);
    this.pitch = -clamp(-pitch, minTilt, maxTilt);
  }

  protected poseAt(target: Vec3, focus: Vec3, viewHeight: number): CameraPose {
    const { yaw, pitch, distance, options } = this;
    const position = addScaled(target, forwardOf(yaw, pitch), -distance);
    return { position, yaw, pitch, roll: 0, fov: options.fov, viewHeight, focus };
  }
}

export class OrbitRig extends Boom<Required<OrbitOptions>> implements CameraRig {
  private height: number | undefined;
  private readonly clearance: Clearance;

  constructor(options: Required<OrbitOptions>, obstacles: Obstacles) {
    super(options);
    this.clearance = new Clearance(obstacles, options.collision);
  }

  turnTo(yaw: number, pitch: number): void {
    this.swing(yaw, pitch, ORBIT_TILT);
  }

  reset(): void {
    this.height = undefined;
  }

  place({ feet }: Subject, seconds: number): CameraPose {
    this.height = lerp(this.height ?? feet[1], feet[1], closing(CLIMB_RATE, seconds));
    const target: Vec3 = [feet[0], this.height + this.options.targetHeight, feet[2]];
    const wanted = addScaled(target, forwardOf(this.yaw, this.pitch), -this.distance);
    return lookingAt(this.clearance.place(target, wanted, seconds), target, this.options.fov, feet);
  }
}

/** The top-down and side rigs. */
export class FixedRig extends Boom<Required<FixedViewOptions>> implements CameraRig {
  private readonly trail = new Trail();

  constructor(
    options: Required<FixedViewOptions>,
    private readonly obstacles: Obstacles,
  ) {
    super(options);
  }

  reset(): void {
    this.trail.reset();
  }

  place({ feet }: Subject, seconds: number): CameraPose {
    const { springDamping, targetHeight, viewHeight, distance, projection } = this.options;
    const [x, y, z] = this.trail.follow(feet, springDamping, seconds);
    const target: Vec3 = [x, y + targetHeight, z];
    const pose = this.poseAt(target, feet, (viewHeight * this.distance) / distance);
    if (projection === "orthographic") return pose;
    const eye = new Clearance(this.obstacles, "ground").place(target, pose.position, seconds);
    return eye[1] > pose.position[1] + 1e-6 ? lookingAt(eye, target, pose.fov, feet) : pose;
  }
}

export class InspectionRig extends Boom<Required<InspectionCameraConfig>> implements CameraRig {
  private target = this.options.target;

  turnTo(yaw: number, pitch: number): void {
    this.swing(yaw, pitch, INSPECTION_TILT);
  }

  pan(right: number, up: number): void {
    if (this.options.pan) this.shift(-right * this.span(), -up * this.span());
  }

  override zoom(factor: number, x: number, y: number): void {
    const before = this.span();
    super.zoom(factor, x, y);
    // What is under the pointer, at the target's depth, stays under it.
    const narrowing = before - this.span();
    if (this.options.zoomAnchor === "cursor") this.shift(x * narrowing, y * narrowing);
  }

  place({ feet, isChosen }: Subject): CameraPose {
    const target = isChosen ? feet : this.target;
    return this.poseAt(target, target, this.span());
  }

  private span(): number {
    return spanAt(this.distance, this.options.fov);
  }

  private shift(right: number, up: number): void {
    this.target = slide(this.target, this.yaw, this.pitch, right, up);
  }
}
