// A vehicle's entity holds its pose and velocity. The rest is its ride, which is in a row on the host and, while a player
// drives, in their own row of motion too, so that they can predict it. Steps only ask questions. What a vehicle does to
// the world, it does on the host, once its step has been written.

import { valuesEqual } from "../../codec/plainValue.js";
import type { InputFrame } from "../../input/inputFrame.js";
import { walkAxes } from "../../input/walkAxes.js";
import { anglesOf, quatFromAngles } from "../../math/quat.js";
import { add, addScaled, scale, type Vec3, ZERO } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import { ENTITY_PREFIX, type HasState, STATE } from "../../state/worldState.js";
import type { PhysicsParts } from "../bodies/openPhysics.js";
import { ownHandles, targetNamed } from "../bodies/physicsTargets.js";
import type { GameContextPhysics, PhysicsTarget } from "../bodies/physicsTypes.js";
import { applyHorizontalImpulses, applyMotionImpulses } from "../motionIntents.js";
import { type HasSurroundings, SURROUNDINGS } from "../slideWalker.js";
import type { Driving, Motion } from "../stepBody.js";
import { NO_PUSH, type WalkRules } from "../stepWalker.js";
import { keepInWorld } from "./keepInWorld.js";
import { stepVehicle } from "./stepVehicle.js";
import { checkControls, type VehicleBuild } from "./vehicleBuild.js";
import { vehicleKinds } from "./vehicleKind.js";
import type { VehicleControls, VehicleImpact } from "./vehicleTypes.js";

/** The payload of the event `"vehicle.impact"`, which those who can see its point are sent too. */
export interface VehicleImpactEvent extends Omit<VehicleImpact, "body"> {
  readonly vehicleId: string;
  readonly target: PhysicsTarget;
}

/** One world's vehicles. */
export interface WorldVehicles extends Driving {
  /** Hears of each entity that comes, changes or, without a kind, goes. */
  onRecast(id: string, kind: string | undefined): void;
  /** Steps those that no player has driven in this step. */
  stepOthers(dt: number): void;
}

type Controls = Required<VehicleControls>;
type Ride = { readonly spin: Vec3; readonly steering: number };
type Row = Ride & { readonly controls: Controls };
type Moving = Pick<Motion, "position" | "rotationY" | "tilt" | "velocity"> & { readonly ride: Ride };
type Stepped = {
  readonly moving: Required<Moving>;
  readonly impacts: readonly Omit<VehicleImpactEvent, "vehicleId">[];
};

const ROWS = { name: `${ENTITY_PREFIX}vehicles`, visibility: "nobody" } as const;
const PARKED: Row = { spin: ZERO, steering: 0, controls: { throttle: 0, steer: 0, brake: 0, handbrake: false } };
/** A slower impact, in m/s, raises no event. */
const LEAST_IMPACT = 2;

/** Has the entities of the kinds in `physics.vehicles` move as vehicles. */
export function bindVehicles({ state, rules, events }: PhysicsParts, physics: GameContextPhysics): WorldVehicles {
  const { entities, journal } = state;
  const { queries } = physics;
  const kinds = vehicleKinds(rules.physics.vehicles);
  const rows = state.table<Row>(ROWS);
  const builds = new Map<string, VehicleBuild>();
  const driven = new Set<string>();
  let last: Stepped | undefined;

  const targetOf = (handle: number): PhysicsTarget => targetNamed(queries.idOf(handle));

  function massOf({ kind, id }: PhysicsTarget): number | undefined {
    const body = kind === "entity" ? physics.properties(id) : null;
    if (body?.kind === "dynamic") return body.mass;
    return body && !viewOf(id).movement.frozen ? builds.get(id)?.config.mass : undefined;
  }

  const viewOf = (id: string): SceneEntity => entities.view(entities.slots.get(id) as number);

  function advance(id: string, from: Moving, controls: Controls, dt: number): Stepped {
    const build = builds.get(id) as VehicleBuild;
    const { position, rotationY, tilt = [0, 0], velocity, ride } = from;
    const rotation = quatFromAngles(tilt[0], rotationY, tilt[1]);
    const before = { position, rotation, velocity, angularVelocity: ride.spin, steering: ride.steering };
    const step = stepVehicle(build, queries, keepInWorld(rules.world, before), controls, dt, {
      gravity: 0 - physics.gravity[1],
      exclude: ownHandles(queries, id),
      massOf: (handle) => massOf(targetOf(handle)),
    });
    const after = keepInWorld(rules.world, step.state);
    const [pitch, yaw, roll] = after.rotation === rotation ? [tilt[0], rotationY, tilt[1]] : anglesOf(after.rotation);
    // State keeps no -0, so a client that predicts must not either.
    const moving = {
      position: add(after.position, ZERO),
      rotationY: yaw + 0,
      tilt: [pitch + 0, roll + 0] as const,
      velocity: add(after.velocity, ZERO),
      ride: { spin: add(after.angularVelocity, ZERO), steering: after.steering + 0 },
    };
    return { moving, impacts: step.impacts.map(({ body, ...impact }) => ({ ...impact, target: targetOf(body) })) };
  }

  function touchWorld(vehicleId: string, { moving, impacts }: Stepped, controls: Controls): void {
    putRow(state, vehicleId, { ...moving.ride, controls });
    for (const impact of impacts) {
      const { target, normal, impulse, point, speed } = impact;
      const mass = massOf(target);
      if (mass !== undefined && builds.has(target.id)) {
        const velocity = addScaled(viewOf(target.id).velocity, normal, -impulse / mass);
        entities.setVelocity(entities.slots.get(target.id) as number, ...velocity);
      } else if (mass !== undefined) physics.applyImpulse(target.id, scale(normal, -impulse));
      if (speed >= LEAST_IMPACT) events().emit("vehicle.impact", { ...impact, vehicleId }, { near: point });
    }
  }

  function stepAlone(id: string, dt: number): void {
    const slot = entities.slots.get(id) as number;
    const { position, rotationX, rotationY, rotationZ, velocity, movement } = entities.view(slot);
    if (movement.frozen) {
      entities.setVelocity(slot, 0, 0, 0);
      return;
    }
    const row = rows.get(id) ?? PARKED;
    const stepped = advance(
      id,
      { position, rotationY, tilt: [rotationX, rotationZ], velocity, ride: row },
      row.controls,
      dt,
    );
    const { moving } = stepped;
    if (moving.rotationY !== rotationY || !valuesEqual(moving.position, position))
      entities.setPose(slot, ...checkPosition(`entity ${JSON.stringify(id)}`, moving.position), moving.rotationY);
    entities.setTilt(slot, ...moving.tilt);
    entities.setVelocity(slot, ...moving.velocity);
    touchWorld(id, stepped, row.controls);
  }

  return {
    has: (id) => builds.has(id),
    onRecast(id, kind) {
      const vehicle = kind === undefined ? undefined : kinds.get(kind);
      if (vehicle) builds.set(id, vehicle.build as VehicleBuild);
      else builds.delete(id);
    },
    step({ id }, motion, input, dt) {
      const { pending, memory, position, velocity } = motion;
      const [x, z] = applyHorizontalImpulses(velocity[0], velocity[2], pending);
      const from: Moving = {
        ...motion,
        position: [position[0], pending?.y ?? position[1], position[2]],
        velocity: [x, applyMotionImpulses(velocity[1], pending), z],
        ride: (motion.ride as Ride | undefined) ?? rows.get(id) ?? PARKED,
      };
      last = advance(id, from, controlsOf(input), dt);
      checkPosition(`entity ${JSON.stringify(id)}`, last.moving.position);
      return { ...last.moving, push: NO_PUSH, memory };
    },
    onWrite(id) {
      driven.add(id);
      if (last) touchWorld(id, last, PARKED.controls);
    },
    stepOthers(dt) {
      for (const id of dt < 1e-9 ? [] : [...builds.keys()].sort()) {
        if (!driven.has(id)) journal.attempt("movement", () => stepAlone(id, dt));
      }
      driven.clear();
    },
  };
}

/** `VehicleBody.drive`. */
export function setControls(ctx: HasState & HasSurroundings, id: string, controls: Controls): boolean {
  const state = ctx[STATE];
  const slot = state.entities.slots.get(id);
  if (slot === undefined) return false;
  const { name } = state.entities.view(slot);
  if (!Object.hasOwn((ctx[SURROUNDINGS] as WalkRules).physics.vehicles ?? {}, name))
    throw new TypeError(`Entity ${JSON.stringify(id)} is a ${JSON.stringify(name)}, which is not in physics.vehicles.`);
  putRow(state, id, { ...(state.table<Row>(ROWS).get(id) ?? PARKED), controls });
  return true;
}

function putRow(state: PhysicsParts["state"], id: string, row: Row): void {
  const rows = state.table<Row>(ROWS);
  if (valuesEqual(row, PARKED)) rows.delete(id);
  else if (!valuesEqual(row, rows.get(id))) rows.set(id, row);
}

function controlsOf(input: InputFrame): Controls {
  const { forward, right } = walkAxes(input);
  return checkControls({ throttle: forward, steer: right, handbrake: input.held.includes("jump") });
}
