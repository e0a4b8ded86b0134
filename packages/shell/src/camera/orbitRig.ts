import { clamp, type WorldFeature } from "@jgengine/core";
import { type Camera, Vector3 } from "three";
import { MAX_TILT, MIN_TILT, type OrbitCameraConfig } from "./cameraConfig.js";

const RADIANS_PER_PIXEL = 0.005;
const ZOOM_PER_PIXEL = 0.001;
const CLEARANCE = 0.5;
/** The ground is sampled at these shares of the way from the target to the camera. */
const GROUND_SAMPLES = [0.4, 0.6, 0.8, 1];
/** How quickly the target follows a rise or fall, per second. It takes the jolt out of steps and jumps. */
const CLIMB_RATE = 10;

/** An orbit camera's angles and distance, and the sums that place it. It knows nothing of devices. */
export class OrbitRig {
  yaw: number;
  private tilt: number;
  private distance: number;
  private height: number | undefined;
  private readonly target = new Vector3();

  constructor(
    private readonly config: Required<OrbitCameraConfig>,
    private readonly ground: WorldFeature,
  ) {
    this.yaw = config.yaw;
    this.tilt = config.tilt;
    this.distance = config.distance;
  }

  get pitch(): number {
    return -this.tilt;
  }

  turnTo(yaw: number, pitch: number): void {
    this.yaw = yaw % (2 * Math.PI);
    this.tilt = clamp(-pitch, MIN_TILT, MAX_TILT);
  }

  drag(rightPixels: number, downPixels: number): void {
    this.turnTo(this.yaw - rightPixels * RADIANS_PER_PIXEL, this.pitch - downPixels * RADIANS_PER_PIXEL);
  }

  zoom(outPixels: number): void {
    const { minDistance, maxDistance } = this.config;
    this.distance = clamp(this.distance * Math.exp(outPixels * ZOOM_PER_PIXEL), minDistance, maxDistance);
  }

  /** Puts the camera behind `feet`, raised as far as it takes to see over the ground between them. */
  place(camera: Camera, feet: Vector3, seconds: number): void {
    const from = this.height ?? feet.y;
    this.height = feet.y + (from - feet.y) * Math.exp(-CLIMB_RATE * seconds);
    const target = this.target.set(feet.x, this.height + this.config.targetHeight, feet.z);
    const back = this.distance * Math.cos(this.tilt);
    const dx = -back * Math.sin(this.yaw);
    const dz = -back * Math.cos(this.yaw);
    let rise = this.distance * Math.sin(this.tilt);
    for (const share of GROUND_SAMPLES) {
      const floor = this.ground.groundHeightAt(target.x + dx * share, target.z + dz * share) + CLEARANCE;
      // Beyond the world's bounds a height may be NaN, which fails this test.
      if (floor > target.y + rise * share) rise = (floor - target.y) / share;
    }
    camera.position.set(target.x + dx, target.y + rise, target.z + dz);
    camera.lookAt(target);
    camera.updateMatrixWorld();
  }
}
