import { clamp, lerp, lerpAngle, wrapAngle } from "../../math/scalar.js";
import { atan2, cos, sin } from "../../math/trig.js";
import { distanceBetween, lengthOf, lerpPoint, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { closing } from "../easing.js";
import { type CameraPose, lookingAt } from "./cameraPose.js";
import { type CameraRig, CUT_DISTANCE, RADIANS_PER_PIXEL, type Subject, Trail } from "./cameraRig.js";
import type { ChaseCameraConfig } from "./cameraTypes.js";
import { Clearance, type Obstacles } from "./clearance.js";

/** Per second: how quickly it notices a change of velocity, and how quickly its lens, lean and tuning settle. */
const SENSE_RATE = 8;
const SETTLE_RATE = 4;
/** Seconds that it stays where the player has turned it. */
const LOOK_SECONDS = 1;
const MAX_ROLL = 0.35;
/** Metres per second below which the way of travel means little. */
const CRAWL = 3;
/** A walker turned further than this is coming toward the camera. Swinging behind would turn them again, for ever. */
const ABOUT_FACE = 2.2;

export class ChaseRig implements CameraRig {
  readonly radiansPerPixel = RADIANS_PER_PIXEL;
  yaw = 0;
  pitch = 0;
  trauma = 0;
  /** Without leaning, or a lens that widens. */
  isCalm = false;
  private last: Vec3 | undefined;
  private velocity = ZERO;
  private roll = 0;
  private fov = 0;
  private heldFor = 0;
  /** Its distance, height and look height, which ease toward the options. */
  private arm = ZERO;
  private readonly trail = new Trail();
  private readonly clearance: Clearance;

  constructor(
    public options: Required<ChaseCameraConfig>,
    obstacles: Obstacles,
  ) {
    this.clearance = new Clearance(obstacles, options.collision);
  }

  turnTo(yaw: number): void {
    this.yaw = wrapAngle(yaw);
    this.heldFor = LOOK_SECONDS;
  }

  reset(): void {
    this.last = undefined;
  }

  place(subject: Subject, seconds: number): CameraPose {
    const { feet } = subject;
    const { distance, height, lookHeight, springDamping, lead, bank, shakePerSpeed } = this.options;
    const isCut = this.sense(subject, seconds);
    const settle = isCut ? 1 : closing(SETTLE_RATE, seconds);
    const [vx, , vz] = this.velocity;
    const speed = lengthOf([vx, 0, vz]);
    const turnRate = this.swing(subject, speed, seconds);
    const lean = this.isCalm ? 0 : clamp(turnRate * bank, -MAX_ROLL, MAX_ROLL);
    this.roll = lerp(this.roll, lean, settle);
    this.fov = lerp(this.fov, this.fovAt(this.isCalm ? 0 : speed), settle);
    this.arm = lerpPoint(this.arm, [distance, height, lookHeight], settle);
    this.trauma = Math.min(speed * shakePerSpeed, 1);

    const [back, up, lookUp] = this.arm;
    const [x, y, z] = this.trail.follow(feet, springDamping, seconds);
    const pivot: Vec3 = [feet[0], feet[1] + lookUp, feet[2]];
    const eye = this.clearance.place(pivot, [x - back * sin(this.yaw), y + up, z - back * cos(this.yaw)], seconds);
    // However fast the subject comes toward it, it looks at a point in front of itself.
    const ahead = speed > 0 ? Math.min(lead, distanceBetween(eye, pivot) / 2 / speed) : 0;
    const pose = lookingAt(eye, [pivot[0] + vx * ahead, pivot[1], pivot[2] + vz * ahead], this.fov, feet);
    this.pitch = -atan2(height - lookHeight, distance);
    return { ...pose, roll: this.roll };
  }

  /** Works out the velocity from drawn poses, which every kind of body has. Gives whether it had to start afresh. */
  private sense({ feet, yaw }: Subject, seconds: number): boolean {
    const { last } = this;
    this.last = feet;
    if (last && distanceBetween(last, feet) <= CUT_DISTANCE) {
      const now = seconds > 0 ? scale(subtract(feet, last), 1 / seconds) : this.velocity;
      this.velocity = lerpPoint(this.velocity, now, closing(SENSE_RATE, seconds));
      return false;
    }
    this.velocity = ZERO;
    this.yaw = yaw;
    this.heldFor = 0;
    this.trail.reset();
    return true;
  }

  /** Turns toward the subject's back, and gives the rate of that turn. */
  private swing({ yaw, walks }: Subject, speed: number, seconds: number): number {
    const { velocityYaw, yawResponse } = this.options;
    this.heldFor -= seconds;
    if (this.heldFor > 0 || seconds === 0) return 0;
    const pace = Math.min(speed / CRAWL, 1);
    const travel = atan2(this.velocity[0], this.velocity[2]);
    // In reverse it stays behind the nose.
    const goal = lerpAngle(yaw, travel, velocityYaw * pace * clamp(3 * cos(travel - yaw), 0, 1));
    const gap = wrapAngle(goal - this.yaw);
    if (walks && Math.abs(gap) > ABOUT_FACE) return 0;
    const turn = gap * closing(walks ? (yawResponse * pace) / 4 : yawResponse, seconds);
    this.yaw = wrapAngle(this.yaw + turn);
    return turn / seconds;
  }

  private fovAt(speed: number): number {
    const { fov } = this.options;
    return typeof fov === "number" ? fov : lerp(fov.base, fov.max, Math.min(speed / fov.speedForMax, 1));
  }
}
