import { checkChoice, checkFlag, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { clamp } from "../../math/scalar.js";
import { scale, type Vec3 } from "../../math/vec3.js";
import { ALL_LAYERS } from "../../physics/checkBody.js";
import { checkVector } from "../../physics/checkVectors.js";
import { CHARACTER_LAYER } from "../character/characterConfig.js";
import { checkGripCurve, DEFAULT_GRIP_CURVE } from "./gripCurve.js";
import type { VehicleConfig, VehicleControls } from "./vehicleTypes.js";

/** A checked config, and what follows from it. Points are in the vehicle's frame, from its centre of mass. */
export interface VehicleBuild {
  readonly config: Required<Omit<VehicleConfig, "droop">> & Pick<VehicleConfig, "droop">;
  readonly inverseInertia: Vec3;
  /** The middle of the chassis, and half its size. */
  readonly middle: Vec3;
  readonly half: Vec3;
  /** The chassis collides as these overlapping balls. */
  readonly balls: readonly Vec3[];
  readonly radius: number;
  /** Where the wheels' rays start. */
  readonly mounts: readonly Vec3[];
}

/** It bounds the number of balls. */
const MAX_ASPECT = 12;

/** Fills in a config's defaults, or throws with the path of its fault. */
export function buildVehicle(label: string, given: VehicleConfig): VehicleBuild {
  if (typeof given !== "object" || given === null) checkOptions(label, given, []);
  const read = (key: keyof VehicleConfig, usual: number, min: number, max: number): number =>
    checkNumber(`${label}: ${key}`, given[key] ?? usual, min, max);
  const size = checkVector(`${label}: size`, given.size ?? [1.8, 1, 4]);
  const thinnest = Math.min(...size);
  for (const [axis, side] of size.entries()) checkNumber(`${label}: size[${axis}]`, side, 0.05, 50);
  if (Math.max(...size) > MAX_ASPECT * thinnest)
    throw new RangeError(
      `${label}: no side of size may be over ${MAX_ASPECT} times another, as in ${size.join(", ")}.`,
    );
  const [width, height, length] = size;
  const mass = read("mass", 1000, 0.1, 1e6);
  const stiffness = read("stiffness", 30 * mass, mass, 1e4 * mass);
  const config: VehicleBuild["config"] = {
    mass,
    size,
    clearance: read("clearance", 0.35, 0, 10),
    centreHeight: read("centreHeight", width / 4, 0, 50),
    wheelbase: read("wheelbase", 0.65 * length, 0.01, length),
    track: read("track", 0.9 * width, 0.01, width),
    stiffness,
    damping: read("damping", Math.sqrt(stiffness * mass) / 2, 0, 1e3 * mass),
    droop: given.droop === undefined ? undefined : read("droop", 0, 0, 10),
    grip: read("grip", 1.2, 0, 10),
    gripCurve: checkGripCurve(`${label}: gripCurve`, given.gripCurve ?? DEFAULT_GRIP_CURVE),
    handbrakeGrip: read("handbrakeGrip", 0.5, 0, 1),
    drive: checkChoice(`${label}: drive`, given.drive ?? "all", ["all", "front", "rear"]),
    acceleration: read("acceleration", 9, 0, 200),
    topSpeed: read("topSpeed", 30, 0.1, 200),
    reverseSpeed: read("reverseSpeed", 9, 0.1, 200),
    braking: read("braking", 10, 0, 200),
    coasting: read("coasting", 2, 0, 200),
    maxSteer: read("maxSteer", 0.6, 0, 1.2),
    steerSeconds: read("steerSeconds", 0.2, 0.001, 10),
    restitution: read("restitution", 0.15, 0, 1),
    mask: checkWhole(`${label}: mask`, given.mask ?? CHARACTER_LAYER - 1, 0, ALL_LAYERS),
  };
  checkOptions(label, given, Object.keys(config));

  const radius = thinnest / 2;
  const middle: Vec3 = [0, config.clearance + height / 2 - config.centreHeight, 0];
  const [xs, ys, zs] = size.map((side) => spread(side - thinnest, 1.5 * radius));
  const about = (a: number, b: number): number => 12 / (mass * (a * a + b * b));
  return {
    config: Object.freeze(config),
    inverseInertia: [about(height, length), about(width, length), about(width, height)],
    middle,
    half: scale(size, 0.5),
    balls: xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec3 => [x, middle[1] + y, z]))),
    radius,
    mounts: [1, -1].flatMap((end) =>
      [1, -1].map((side): Vec3 => [(side * config.track) / 2, middle[1], (end * config.wheelbase) / 2]),
    ),
  };
}

/** Even places over a centred span, at most `gap` apart. */
function spread(span: number, gap: number): number[] {
  const gaps = Math.ceil(span / gap);
  return Array.from({ length: gaps + 1 }, (_, i) => (gaps === 0 ? 0 : span * (i / gaps - 0.5)));
}

/** Fills in the controls that are left out. One that goes beyond its range counts as the end of it. */
export function checkControls(controls: VehicleControls): Required<VehicleControls> {
  checkOptions("A vehicle's controls", controls, ["throttle", "steer", "brake", "handbrake"]);
  const read = (key: "throttle" | "steer" | "brake", min: number): number =>
    clamp(checkNumber(`controls.${key}`, controls[key] ?? 0), min, 1) + 0;
  const handbrake = checkFlag("controls.handbrake", controls.handbrake);
  return { throttle: read("throttle", -1), steer: read("steer", -1), brake: read("brake", 0), handbrake };
}
