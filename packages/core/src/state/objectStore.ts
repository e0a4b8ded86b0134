import { checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { describeValue, freezeValue, isPlainObject } from "../codec/plainValue.js";
import type { Vec3 } from "../math/vec3.js";
import { checkPosition } from "./checkPosition.js";
import { nextId } from "./counters.js";
import type { SceneObject } from "./sceneTypes.js";
import type { WorldState } from "./worldState.js";

/** How an object is placed. */
export interface PlaceOptions {
  /** Defaults to `object-1`, `object-2` and so on. One that is taken throws. */
  instanceId?: string;
  /** Its yaw in radians. */
  rotation?: number;
  state?: Readonly<Record<string, unknown>>;
}

/** The placed objects of a world. A method that takes an id gives false or null if there is no such object. */
export interface ObjectStore {
  /**
   * Stands an object on a point, and gives its instance id.
   * @capability Add something that stands still
   */
  place(catalogId: string, x: number, y: number, z: number, options?: PlaceOptions): string;
  remove(instanceId: string): boolean;
  move(instanceId: string, x: number, y: number, z: number): boolean;
  /** Sets its yaw. */
  rotate(instanceId: string, rotationY: number): boolean;
  get(instanceId: string): SceneObject | null;
  /** Every object, in the order of their ids. The same frozen array is returned until one of them changes. */
  list(): readonly SceneObject[];
  /**
   * The objects whose position is in a box, edges included, in the order of their ids.
   * @capability Find the objects in an area
   */
  inBox(min: Vec3, max: Vec3): SceneObject[];
  /** Replaces its state, or with `undefined` removes it. */
  setState(instanceId: string, state: Readonly<Record<string, unknown>> | undefined): boolean;
  /**
   * Replaces the given fields of its state.
   * @capability Keep state on a placed object
   */
  patchState(instanceId: string, patch: Readonly<Record<string, unknown>>): boolean;
}

/** Gives a checked, frozen copy of an object. */
export function checkObject(object: SceneObject): SceneObject {
  if (!object) throw new TypeError(`A placed object must be an object, not ${describeValue(object)}.`);
  const { instanceId, catalogId, position, rotationY, state, slots } = object;
  const label = `object ${JSON.stringify(checkString("An object's instanceId", instanceId))}`;
  if (state !== undefined && !isPlainObject(state)) {
    throw new TypeError(`The state of ${label} must be a plain object, not ${describeValue(state)}.`);
  }
  const [x, y, z] = checkPosition(label, position);
  return Object.freeze({
    instanceId,
    catalogId: checkString(`The catalogId of ${label}`, catalogId),
    position: Object.freeze([x + 0, y + 0, z + 0] as const),
    rotationY: checkNumber(`The rotation of ${label}`, rotationY) + 0,
    ...(state && { state: freezeValue(state, `${label}: state`) }),
    ...(slots && { slots: freezeValue(slots, `${label}: slots`) }),
  });
}

/** Makes the object methods of `ctx.scene.object`. */
export function createObjectStore(world: WorldState, checkKind?: (catalogId: string) => unknown): ObjectStore {
  const { allObjects: objects, journal } = world;

  function change(instanceId: string, patch: Partial<SceneObject>): boolean {
    const object = objects.get(instanceId);
    if (object) objects.put(instanceId, checkObject({ ...object, ...patch }));
    return object !== undefined;
  }

  return {
    place: (catalogId, x, y, z, options = {}) =>
      journal.transact(() => {
        checkOptions("object.place", options, ["instanceId", "rotation", "state"]);
        const { instanceId = nextId(world, "object", (id) => objects.has(id)), rotation = 0, state } = options;
        if (objects.has(instanceId)) throw new Error(`Object ${JSON.stringify(instanceId)} is already placed.`);
        checkKind?.(catalogId);
        objects.put(
          instanceId,
          checkObject({ instanceId, catalogId, position: [x, y, z], rotationY: rotation, state }),
        );
        return instanceId;
      }),
    remove: (instanceId) => objects.delete(instanceId),
    move: (instanceId, x, y, z) => change(instanceId, { position: [x, y, z] }),
    rotate: (instanceId, rotationY) => change(instanceId, { rotationY }),
    get: (instanceId) => objects.get(instanceId) ?? null,
    list: () => objects.list(),
    inBox(min, max) {
      if (!isCorner(min) || !isCorner(max)) throw new TypeError("inBox takes two corners, each [x, y, z] without NaN.");
      return objects
        .within(min[0], min[2], max[0], max[2])
        .filter(({ position }) => position[1] >= min[1] && position[1] <= max[1]);
    },
    setState: (instanceId, state) => change(instanceId, { state }),
    patchState(instanceId, patch) {
      if (!isPlainObject(patch)) throw new TypeError(`patchState takes a plain object, not ${describeValue(patch)}.`);
      return change(instanceId, { state: { ...objects.get(instanceId)?.state, ...patch } });
    },
  };
}

/** Unlike a position, a corner may be infinitely far. */
function isCorner(point: Vec3): boolean {
  return point?.length === 3 && point.every((part) => typeof part === "number" && !Number.isNaN(part));
}
