import { rotate } from "../../math/quat.js";
import { clamp } from "../../math/scalar.js";
import { add, addScaled, cross, dot, lengthOf, normalize, scale, subtract, UP, type Vec3 } from "../../math/vec3.js";
import { across, perpendicular } from "../geometry/convex.js";
import type { Joint } from "./body.js";
import { Constraint, MAX_CORRECTION } from "./constraint.js";

/** A joint within one step: aimed for the move, and then for the velocity after it. */
export interface JointRow {
  solve(): void;
  aimRest(): void;
}

function anchorsOf({ a, b, desc }: Joint): [Vec3, Vec3] {
  return [add(a.position, rotate(a.rotation, desc.anchorA)), add(b.position, rotate(b.rotation, desc.anchorB))];
}

/** From the anchor of the second body to that of the first. */
function spanOf(joint: Joint): Vec3 {
  return subtract(...anchorsOf(joint));
}

function directionOf(span: Vec3): Vec3 {
  return lengthOf(span) > 0 ? normalize(span) : UP;
}

function rowOf(joint: Joint, normal: Vec3): Constraint {
  const row = new Constraint(joint.a, joint.b, normal);
  const [onA, onB] = anchorsOf(joint);
  row.drift = subtract(joint.a.spinAt(onA), joint.b.spinAt(onB));
  return row;
}

/** How far a joint is from holding, in metres. A spring is at rest at its length. */
export function strainOf(joint: Joint): number {
  const { desc } = joint;
  const span = spanOf(joint);
  if (desc.kind === "rope") return Math.max(lengthOf(span) - desc.length, 0);
  if (desc.kind === "spring") return Math.abs(lengthOf(span) - desc.length);
  if (desc.kind !== "slider") return lengthOf(span);
  const axis = rotate(joint.a.rotation, desc.axis);
  const [min, max] = desc.limits ?? [-Infinity, Infinity];
  return lengthOf(addScaled(span, axis, clamp(-dot(span, axis), min, max)));
}

/** The rows of a joint. Bodies do not turn, so a ball joint or a hinge holds as a fixed one does. */
export function jointRows(joint: Joint, dt: number): JointRow[] {
  const { desc } = joint;
  if (desc.kind === "spring") return [spring(joint, desc.length, desc.stiffness, desc.damping ?? 0, dt)];
  if (desc.kind === "rope" && desc.length > 0) return [rope(joint, desc.length, dt)];
  const axis = desc.kind === "slider" ? rotate(joint.a.rotation, desc.axis) : UP;
  const side = perpendicular(axis);
  const rows = [pin(joint, side, dt), pin(joint, cross(axis, side), dt)];
  if (desc.kind !== "slider") rows.push(pin(joint, axis, dt));
  else if (desc.limits)
    rows.push(stop(joint, scale(axis, -1), desc.limits[0], dt), stop(joint, axis, -desc.limits[1], dt));
  return rows;
}

function pin(joint: Joint, normal: Vec3, dt: number): JointRow {
  const row = rowOf(joint, normal);
  row.least = -Infinity;
  row.target = clamp(-dot(spanOf(joint), normal) / dt, -MAX_CORRECTION, MAX_CORRECTION);
  return {
    solve: () => row.solve(),
    aimRest() {
      row.target = 0;
    },
  };
}

/** Keeps the span along a direction at `least` or more. */
function stop(joint: Joint, normal: Vec3, least: number, dt: number): JointRow {
  const row = rowOf(joint, normal);
  row.target = Math.min((least - dot(spanOf(joint), normal)) / dt, MAX_CORRECTION);
  return {
    solve: () => row.solve(),
    aimRest() {
      row.target = row.impulse > 0 ? 0 : -Infinity;
    },
  };
}

function rope(joint: Joint, length: number, dt: number): JointRow {
  const span = spanOf(joint);
  const row = rowOf(joint, scale(directionOf(span), -1));
  let isMove = true;
  return {
    solve() {
      if (isMove) {
        // It pulls in by as much as the swing would carry the end beyond its circle.
        const swing = lengthOf(across(add(subtract(row.a.velocity, row.b.velocity), row.drift), row.normal)) * dt;
        const room = Math.sqrt(Math.max(length * length - swing * swing, 0));
        const excess = Math.min(lengthOf(span) - length, MAX_CORRECTION * dt);
        row.target = (excess + length - room) / dt;
      }
      row.solve();
    },
    aimRest() {
      isMove = false;
      row.normal = scale(directionOf(spanOf(joint)), -1);
      row.target = row.impulse > 0 ? 0 : -Infinity;
    },
  };
}

/** Its force is that at the middle of the move, which keeps its energy and is stable however stiff it is. */
function spring(joint: Joint, length: number, stiffness: number, damping: number, dt: number): JointRow {
  const half = dt / 2;
  const span = spanOf(joint);
  const row = rowOf(joint, directionOf(span));
  // In each half of the step, the impulse is `pull - drag * speed`.
  let pull = -half * stiffness * (lengthOf(span) - length);
  let drag = half * (stiffness * half + damping);
  return {
    solve() {
      row.push((pull - drag * row.speed() - row.impulse) / (1 + drag * (row.a.inverseMass + row.b.inverseMass)));
    },
    aimRest() {
      const end = spanOf(joint);
      pull = -half * stiffness * ((lengthOf(span) + lengthOf(end)) / 2 - length);
      drag = half * damping;
      row.impulse = 0;
      if (dot(end, span) > 0) row.normal = normalize(end);
      else pull = -half * stiffness * ((lengthOf(span) + dot(end, row.normal)) / 2 - length);
    },
  };
}
