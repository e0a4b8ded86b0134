import { checkCallback, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { createConsoleReporter, type ErrorReporter } from "../base/errors.js";
import { describeValue } from "../codec/plainValue.js";
import type { Vec3 } from "../math/vec3.js";
import type { BodyHandle, ContactEvent, PhysicsBackend, PhysicsCapabilities } from "./backendTypes.js";
import { checkBody, checkMotion } from "./checkBody.js";
import { checkJoint } from "./checkJoint.js";
import { checkOverlap, checkRay, checkShapecast } from "./checkQuery.js";
import { checkRotation, checkVector } from "./checkVectors.js";
import { HandleBook, type SavedHandles } from "./handleBook.js";
import type { PhysicsSolver } from "./solverTypes.js";

/** Options of `createPhysicsBackend`. */
export interface PhysicsBackendOptions {
  /** Marks its snapshots, and its errors. */
  readonly name: string;
  readonly capabilities: PhysicsCapabilities;
  /** Makes an empty solver. It is called when the backend is first used, and once more for each `createEmpty()`. */
  createSolver(): PhysicsSolver;
  /** Takes what a contact listener threw. Defaults to the console. */
  readonly onError?: ErrorReporter;
}

const MAX_STEP_SECONDS = 3600;

/**
 * Wraps a raw solver in all that backends share: checks of every argument, defaults, handles, listeners and disposal.
 */
export function wrapSolver(options: PhysicsBackendOptions): PhysicsBackend {
  checkOptions("createPhysicsBackend", options, ["name", "capabilities", "createSolver", "onError"]);
  const name = checkString("name", options.name);
  checkOptions("capabilities", options.capabilities, ["rotation", "dynamicShapes", "joints", "ccd", "deterministic"]);
  checkCallback("createSolver", options.createSolver);
  const onError = checkCallback("onError", options.onError ?? createConsoleReporter());
  const listeners = new Set<(contact: ContactEvent) => void>();
  let book = new HandleBook();
  let made: PhysicsSolver | undefined;
  let disposed = false;
  let telling = false;

  function checkOpen(): void {
    if (disposed) throw new Error(`This ${name} physics backend was disposed. Make another.`);
  }

  function solver(): PhysicsSolver {
    checkOpen();
    if (!made) {
      made = options.createSolver();
      made.setGravity([0, -9.81, 0]);
    }
    return made;
  }

  function kindOf(handle: BodyHandle) {
    checkOpen();
    return book.bodies.get(handle);
  }

  function removeJoint(handle: number): boolean {
    checkOpen();
    if (!book.removeJoint(handle)) return false;
    solver().removeJoint(handle);
    return true;
  }

  function push(method: "applyImpulse" | "applyForce" | "applyTorque", handle: BodyHandle, by: Vec3, at?: Vec3) {
    const vector = checkVector(`${method}'s ${method.slice(5).toLowerCase()}`, by);
    const point = at === undefined ? at : checkVector(`${method}'s point`, at);
    const kind = kindOf(handle);
    if (kind === "dynamic") solver()[method](handle, vector, point);
    return kind !== undefined;
  }

  function tell(contacts: ContactEvent[]): void {
    contacts.sort((a, b) => a.bodyA - b.bodyA || a.bodyB - b.bodyB);
    for (const contact of contacts) {
      for (const listener of [...listeners]) {
        try {
          if (listeners.has(listener)) listener(contact);
        } catch (error) {
          onError(error, "a contact listener");
        }
      }
    }
  }

  return {
    name,
    capabilities: options.capabilities,
    createEmpty() {
      checkOpen();
      return wrapSolver(options);
    },
    setGravity: (gravity) => solver().setGravity(checkVector("gravity", gravity)),
    addBody(desc) {
      const body = checkBody("body", desc);
      solver().addBody(book.lastBody + 1, body);
      book.bodies.set(++book.lastBody, body.kind);
      return book.lastBody;
    },
    removeBody(handle) {
      if (!kindOf(handle)) return false;
      for (const joint of book.jointsOf(handle)) removeJoint(joint);
      solver().removeBody(handle);
      return book.bodies.delete(handle);
    },
    body: (handle) => (kindOf(handle) ? solver().body(handle) : null),
    setMotion(handle, motion) {
      const kind = kindOf(handle);
      const change = checkMotion("motion", motion, kind ?? "dynamic");
      if (kind) solver().setMotion(handle, change);
      return kind !== undefined;
    },
    moveKinematic(handle, position, rotation) {
      const to = checkVector("moveKinematic's position", position);
      const turn = rotation === undefined ? rotation : checkRotation("moveKinematic's rotation", rotation);
      const kind = kindOf(handle);
      if (!kind) return false;
      if (kind !== "kinematic")
        throw new TypeError(`Body ${handle} is ${kind}, not kinematic. Move it with setMotion.`);
      solver().moveKinematic(handle, to, turn);
      return true;
    },
    applyImpulse: (handle, impulse, point) => push("applyImpulse", handle, impulse, point),
    applyForce: (handle, force, point) => push("applyForce", handle, force, point),
    applyTorque: (handle, torque) => push("applyTorque", handle, torque),
    addJoint(desc) {
      const joint = { ...checkJoint("joint", desc, ["bodyA", "bodyB"]), bodyA: desc.bodyA, bodyB: desc.bodyB };
      for (const key of ["bodyA", "bodyB"] as const) {
        if (!kindOf(joint[key]))
          throw new RangeError(`joint.${key} is ${describeValue(joint[key])}, which is no body.`);
      }
      if (joint.bodyA === joint.bodyB) throw new RangeError(`joint.bodyA and bodyB are both body ${joint.bodyA}.`);
      solver().addJoint(book.lastJoint + 1, joint);
      book.addJoint(++book.lastJoint, [joint.bodyA, joint.bodyB]);
      return book.lastJoint;
    },
    removeJoint,
    step(dt) {
      checkOpen();
      if (checkNumber("step's dt", dt, 0, MAX_STEP_SECONDS) === 0) return;
      if (telling) throw new Error("A contact listener cannot call step: the last step is still being told.");
      const contacts = solver().step(dt);
      telling = true;
      try {
        if (listeners.size > 0) tell(contacts);
      } finally {
        telling = false;
      }
    },
    eachMoved: (visit) => solver().eachMoved(visit),
    onContact(listener) {
      checkOpen();
      checkCallback("A contact listener", listener);
      const own = (contact: ContactEvent): void => listener(contact);
      listeners.add(own);
      return () => void listeners.delete(own);
    },
    raycast: (query) => solver().raycast(checkRay(query)),
    shapecast: (query) => solver().shapecast(checkShapecast(query)),
    overlap: (query) => [...solver().overlap(checkOverlap(query))].sort((a, b) => a - b),
    snapshot: () => ({ backend: name, data: { handles: book.save(), solver: solver().snapshot() } }),
    restore(snapshot) {
      const data = snapshot?.data as { handles?: SavedHandles; solver?: unknown } | undefined;
      if (snapshot?.backend !== name || !Array.isArray(data?.handles?.bodies)) {
        const maker = describeValue(snapshot?.backend);
        throw new TypeError(`restore takes a whole snapshot of the "${name}" backend. This one's backend is ${maker}.`);
      }
      const restored = new HandleBook(data.handles);
      solver().restore(data.solver);
      book = restored;
    },
    dispose() {
      if (disposed) return;
      disposed = true;
      listeners.clear();
      book = new HandleBook();
      made?.dispose?.();
      made = undefined;
    },
  };
}
