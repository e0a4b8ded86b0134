import { clamp } from "../../math/scalar.js";
import { addScaled, lengthOf, scale, type Vec3, ZERO } from "../../math/vec3.js";
import type { PhysicsQueries } from "../../physics/backendTypes.js";
import { substepsIn } from "../../physics/substepsIn.js";
import { Bumpers } from "./bumpers.js";
import { Chassis } from "./chassis.js";
import type { VehicleBuild } from "./vehicleBuild.js";
import type { VehicleControls, VehicleState, VehicleStep, VehicleStepOptions } from "./vehicleTypes.js";
import { Wheels } from "./wheels.js";

const ROUNDS = 8;
/** A ball that is deflected looks again along its new way, up to this often. */
const LOOKS = 3;
/** In m/s and radians per second. */
const MAX_SPEED = 300;
const MAX_SPIN = 20;
/** Without a wheel on the ground its spin fades at this rate per second, so that most jumps end upright. */
const AIR_DAMPING = 1.5;
/** A vehicle whose speed would take a second to reach this, in m/s or radians per second, stands still. */
const STILL = 0.12;

/** One step of a vehicle. It is a pure function of its arguments, which it trusts. */
export function stepVehicle(
  build: VehicleBuild,
  queries: PhysicsQueries,
  state: VehicleState,
  controls: Required<VehicleControls>,
  dt: number,
  options: VehicleStepOptions,
): VehicleStep {
  const { gravity = 9.81, exclude = [] } = options;
  const count = substepsIn(dt);
  const seconds = dt / count;
  const filter = { mask: build.config.mask, exclude };
  const chassis = new Chassis(build, state);
  const bumpers = new Bumpers(chassis, queries, filter, options, seconds);
  const isStill = (): boolean => Math.max(lengthOf(chassis.velocity), lengthOf(chassis.spin)) < STILL * seconds;
  const turn = seconds / build.config.steerSeconds;
  let { steering } = state;
  let grounded = 0;

  for (let substep = 0; substep < count; substep++) {
    steering = clamp(controls.steer, steering - turn, steering + turn);
    const wasStill = isStill();
    const wheels = new Wheels(chassis, queries, filter, { ...controls, steer: steering, gravity, seconds });
    grounded = wheels.grounded.length;
    chassis.velocity = atMost(addScaled(chassis.velocity, [0, -gravity, 0], seconds), MAX_SPEED);
    chassis.spin = atMost(scale(chassis.spin, grounded > 0 ? 1 : 1 / (1 + AIR_DAMPING * seconds)), MAX_SPIN);
    for (let look = 0; look <= LOOKS && (look === 0 || bumpers.look()); look++) {
      // Any error would have a body at rest creep, and one that crashes veer.
      for (let round = 0; round < (wasStill || bumpers.hasContacts ? 4 * ROUNDS : ROUNDS); round++) {
        wheels.solve();
        bumpers.solve();
      }
    }
    if (wasStill && controls.throttle === 0 && isStill()) {
      chassis.velocity = chassis.spin = ZERO;
      const isSame = substep === 0 && controls.steer === state.steering;
      if (isSame && lengthOf(state.velocity) + lengthOf(state.angularVelocity) === 0)
        return { state, impacts: [], grounded };
    }
    chassis.move(seconds);
    bumpers.finish(4 * ROUNDS);
  }
  const { origin: position, rotation, velocity, spin: angularVelocity } = chassis;
  return { state: { position, rotation, velocity, angularVelocity, steering }, impacts: bumpers.impacts, grounded };
}

function atMost(vector: Vec3, most: number): Vec3 {
  const length = lengthOf(vector);
  return length > most ? scale(vector, most / length) : vector;
}
