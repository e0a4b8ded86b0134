import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { quatAbout } from "../../math/quat.js";
import { type Vec3, ZERO } from "../../math/vec3.js";
import type { PhysicsQueries } from "../../physics/backendTypes.js";
import { checkRotation, checkVector } from "../../physics/checkVectors.js";
import type { EntityBody } from "../../state/sceneTypes.js";
import type { HasState } from "../../state/worldState.js";
import type { HasSurroundings } from "../slideWalker.js";
import { bindVehicles, setControls } from "./bindVehicles.js";
import { stepVehicle } from "./stepVehicle.js";
import { buildVehicle, checkControls, type VehicleBuild } from "./vehicleBuild.js";
import { VEHICLE, type VehicleKind } from "./vehicleKind.js";
import type { VehicleConfig, VehicleControls, VehicleState, VehicleStep, VehicleStepOptions } from "./vehicleTypes.js";

/** A kind of vehicle. It holds no state, so one serves any number of vehicles and worlds. */
export interface VehicleBody extends VehicleKind {
  /** With its defaults filled in. */
  readonly config: VehicleBuild["config"];
  /** The state of one that stands still. */
  stateAt(position: Vec3, rotationY?: number): VehicleState;
  /** Gives a vehicle after `dt` seconds. It asks questions of any backend, and writes nothing. */
  step(
    queries: PhysicsQueries,
    state: VehicleState,
    controls: VehicleControls,
    dt: number,
    options?: VehicleStepOptions,
  ): VehicleStep;
  /**
   * Sets an entity's controls until the next call, or until a player takes over. False if there is no such entity.
   * @capability Have a system or an AI drive a vehicle
   */
  drive(ctx: HasState & HasSurroundings, entityId: string, controls: VehicleControls): boolean;
}

/** Its body in a game ends this many metres inside its chassis, so that it shoves nothing that it only stands beside. */
const INSET = 0.02;

/**
 * Makes a kind of four-wheeled vehicle, for `physics.vehicles` or to step by hand.
 * @capability Add a car that players drive, with suspension and grip
 */
export function createVehicleBody(config: VehicleConfig = {}): VehicleBody {
  const build = buildVehicle("createVehicleBody", config);
  const { clearance, mass } = build.config;
  // It reaches down between the wheels, and so sweeps aside what lies flat.
  const halfHeight = build.half[1] + clearance / 2;
  const body: EntityBody = {
    kind: "kinematic",
    shape: { kind: "box", halfExtents: [build.half[0] - INSET, halfHeight - INSET, build.half[2] - INSET] },
    offset: [0, halfHeight + INSET, 0],
    mass,
  };
  return {
    [VEHICLE]: { build, body, bind: bindVehicles },
    config: build.config,
    stateAt: (position, rotationY = 0) => ({
      position: checkVector("position", position),
      rotation: quatAbout([0, 1, 0], checkNumber("rotationY", rotationY)),
      velocity: ZERO,
      angularVelocity: ZERO,
      steering: 0,
    }),
    step(queries, state, controls, dt, options = {}) {
      for (const key of ["position", "velocity", "angularVelocity"] as const) checkVector(`state.${key}`, state?.[key]);
      checkRotation("state.rotation", state.rotation);
      checkNumber("state.steering", state.steering, -1, 1);
      checkOptions("A vehicle's step", options, ["gravity", "exclude", "massOf"]);
      checkNumber("gravity", options.gravity ?? 0, 0, 1000);
      return stepVehicle(build, queries, state, checkControls(controls), checkNumber("dt", dt, 1e-9, 3600), options);
    },
    drive: (ctx, entityId, controls) => setControls(ctx, entityId, checkControls(controls)),
  };
}
