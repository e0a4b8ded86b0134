import { messageOf } from "../../base/errors.js";
import type { Vec3 } from "../../math/vec3.js";
import type { PhysicsBackend, PhysicsSnapshot } from "../../physics/backendTypes.js";
import { checkVector } from "../../physics/checkVectors.js";
import { bindCharacters } from "../character/bindCharacters.js";
import { GRAVITY } from "../stepWalker.js";
import type { bindVehicles } from "../vehicles/bindVehicles.js";
import { vehicleKinds } from "../vehicles/vehicleKind.js";
import { backendMaker } from "./backendMaker.js";
import { createBodyMethods } from "./bodyMethods.js";
import { BodyRows } from "./bodyRows.js";
import type { Touch } from "./contactBook.js";
import { JointRows } from "./jointRows.js";
import { CONTACT_EVENT, LiveBodies } from "./liveBodies.js";
import type { PhysicsParts, WorldPhysics } from "./openPhysics.js";
import type { GameContextPhysics } from "./physicsTypes.js";
import { Probe } from "./probe.js";
import type { Rest } from "./restBook.js";
import { createWorldQueries } from "./worldQueries.js";

/** A backend that fails in this many steps in a row would fail in all. */
const MAX_FAILURES = 3;
/** With this many more changes waiting than there are bodies, nobody is asking, and the probe is let go. */
const MAX_BACKLOG = 65_536;

/** Gives a world its physics. Each of its two backends is made when it is first needed, and a mirror steps none. */
export function bindPhysics(parts: PhysicsParts, first: PhysicsBackend, furniture?: PhysicsSnapshot): WorldPhysics {
  const { state, rules, content, events } = parts;
  const { journal } = state;
  const gravity: Vec3 = Object.freeze(
    checkVector("physics.gravity", [0, 0 - Math.abs(rules.physics.gravity ?? GRAVITY), 0]),
  );
  const makeBackend = backendMaker(rules.physics, first, gravity, furniture);
  const kinds = vehicleKinds(rules.physics.vehicles);
  const rows = new BodyRows(state, {
    entityById: (kind) => ({ body: content.entityById?.(kind)?.body ?? kinds.get(kind)?.body }),
  });
  const joints = new JointRows(rows);
  const touches = state.table<Touch>({ name: "physics:touches", visibility: "nobody" });
  const rests = state.table<Rest>({ name: "physics:rests", visibility: "nobody" });
  let live: LiveBodies | undefined;
  let probe: Probe | undefined;
  let failures = 0;

  const tellProbe = (id: string): void => void probe?.changed.add(id);

  function onChange(id: string): void {
    live?.changed.add(id);
    tellProbe(id);
    if (probe && probe.backlog > rows.bodies.size + MAX_BACKLOG) releaseProbe();
  }

  function releaseProbe(): void {
    const closing = probe;
    probe = undefined;
    closing?.close();
  }

  function release(): void {
    const closing = live;
    live = undefined;
    releaseProbe();
    closing?.close();
  }

  function step(dt: number): void {
    if (probe && probe.backlog > rows.bodies.size + MAX_BACKLOG) releaseProbe();
    if (!live && rows.bodies.size === 0 && touches.size === 0 && rests.size === 0) return;
    rows.onChange = undefined;
    try {
      journal.transact(() => {
        live ??= new LiveBodies(makeBackend(), parts, { rows, joints, touches, rests });
        live.step(dt, tellProbe);
        journal.onUndo(release);
      });
      failures = 0;
    } catch (cause) {
      release();
      if (++failures >= MAX_FAILURES)
        throw new Error(`Physics failed in ${failures} steps in a row: ${messageOf(cause)}`, { cause });
      journal.report(cause, "physics, which starts again from the world's state");
    } finally {
      rows.onChange = onChange;
    }
  }

  rows.onChange = onChange;
  joints.onChange = (id) => live?.joints.changed.add(id);
  const api: GameContextPhysics = {
    ...createBodyMethods(rows, joints),
    ...createWorldQueries(() => {
      probe ??= new Probe(makeBackend(), parts, rows, () => live);
      return probe.sync();
    }),
    onContact: (listener) => events().on(CONTACT_EVENT, listener),
    gravity,
  };
  const characters = bindCharacters(state, rules, api);
  const [vehicle] = kinds.values();
  const vehicles = (vehicle?.bind as typeof bindVehicles | undefined)?.(parts, api);
  rows.onRecast = vehicles?.onRecast;
  Object.assign(rules, { driving: vehicles });
  return {
    api,
    step(dt) {
      vehicles?.stepOthers(dt);
      characters.beforeBodies();
      step(dt);
    },
    endStep: characters.afterTick,
    release,
  };
}
