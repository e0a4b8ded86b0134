import { checkCallback, checkOptions, checkString } from "../base/checkOptions.js";
import { chunkKeyAt } from "../state/chunks.js";
import type { EntityStore } from "../state/entityStore.js";
import type { ObjectStore } from "../state/objectStore.js";
import type { EntityBody, SceneObject } from "../state/sceneTypes.js";
import { type HasState, STATE } from "../state/worldState.js";
import { isStreamed, streamTables } from "../world/streaming/streamTables.js";
import * as supports from "../world/structure/supports.js";
import type { GameContextPhysics } from "./bodies/physicsTypes.js";
import { type HasSurroundings, SURROUNDINGS } from "./slideWalker.js";

/** A `GameContext`, as far as a structure needs one. */
export interface StructureContext extends HasState, HasSurroundings {
  readonly scene: { readonly entity: Pick<EntityStore, "spawn">; readonly object: Pick<ObjectStore, "get" | "remove"> };
  readonly physics: Pick<GameContextPhysics, "addBody">;
}

/** Options of `defineStructure`. */
export interface StructureOptions {
  /** Changes the body that an object falls as, which has its collider and 20 kg. With null it just disappears. */
  debris?(object: SceneObject): Partial<EntityBody> | null;
}

/** An object that has collapsed. */
export interface FallenPart {
  readonly instanceId: string;
  /** The entity that it became, whose kind is its `catalogId` and whose `meta` is its `state`. Null without debris. */
  readonly entityId: string | null;
}

/** A `StructureGraph` of placed objects, by their ids. It holds no state, and clients are not sent its links. */
export interface StructureHandle {
  /** Nothing falls as it is added, so parts can come in any order. `settle` drops those that were never held. */
  add(ctx: StructureContext, instanceId: string, options?: supports.StructurePartOptions): void;
  connect(ctx: StructureContext, a: string, b: string): void;
  disconnect(ctx: StructureContext, a: string, b: string): FallenPart[];
  /** Removes a part and its object, and gives what fell for lack of it. */
  remove(ctx: StructureContext, instanceId: string): FallenPart[];
  setAnchored(ctx: StructureContext, instanceId: string, anchored: boolean): FallenPart[];
  /** Looks at every part. One whose object was removed behind the structure's back goes too. */
  settle(ctx: StructureContext): FallenPart[];
  isSupported(ctx: HasState, instanceId: string): boolean;
  ids(ctx: HasState): readonly string[];
}

const DEBRIS_MASS = 20;
/** In metres. A backend takes no flat box. */
const THINNEST_HALF = 0.005;

/**
 * Defines a building whose objects hold each other up. Those that are cut off from every anchor become falling bodies.
 * @capability Have placed objects collapse when their support is destroyed
 */
export function defineStructure(name: string, options: StructureOptions = {}): StructureHandle {
  const label = `Structure "${checkString("A structure's name", name)}"`;
  checkOptions(label, options, ["debris"]);
  const debris = checkCallback(`${label}: debris`, options.debris ?? ((): Partial<EntityBody> => ({})));
  const definition = { name: `structure:${name}`, visibility: "nobody" } as const;
  const partsOf = (ctx: HasState) => ctx[STATE].table<supports.StructurePart>(definition);

  function drop(ctx: StructureContext, instanceId: string): FallenPart {
    const object = ctx.scene.object.get(instanceId);
    const changes = object && debris(object);
    ctx.scene.object.remove(instanceId);
    if (!object || changes === null) return { instanceId, entityId: null };
    const { catalogId, position, rotationY, state = null } = object;
    const entityId = ctx.scene.entity.spawn(catalogId, { position, rotationY, meta: state });
    ctx.physics.addBody(entityId, { ...bodyOf(ctx, object), ...changes });
    return { instanceId, entityId };
  }

  const change = (ctx: StructureContext, work: (parts: supports.Parts) => string[]): FallenPart[] =>
    ctx[STATE].journal.transact(() => work(partsOf(ctx)).map((id) => drop(ctx, id)));

  return {
    add(ctx, instanceId, part = {}) {
      const object = ctx.scene.object.get(instanceId);
      if (!object) throw new Error(`${label}: there is no object ${JSON.stringify(instanceId)}. Place it first.`);
      ctx[STATE].journal.transact(() => {
        const parts = partsOf(ctx);
        supports.addPart(parts, instanceId, part);
        const added = parts.get(instanceId) as supports.StructurePart;
        if (isStreamed(ctx[STATE])) parts.set(instanceId, { ...added, chunk: chunkKeyAt(object.position) });
      });
    },
    connect: (ctx, a, b) => ctx[STATE].journal.transact(() => supports.connect(partsOf(ctx), a, b)),
    disconnect: (ctx, a, b) => change(ctx, (parts) => supports.disconnect(parts, a, b)),
    remove: (ctx, instanceId) =>
      change(ctx, (parts) => {
        if (parts.get(instanceId)) ctx.scene.object.remove(instanceId);
        return supports.removePart(parts, instanceId);
      }),
    setAnchored: (ctx, id, anchored) => change(ctx, (parts) => supports.setAnchored(parts, id, anchored)),
    settle: (ctx) =>
      change(ctx, (parts) => {
        const ids = partsOf(ctx).keys();
        const cut = ids
          .filter((id) => isGone(ctx, id, parts.get(id)?.chunk))
          .flatMap((id) => supports.removePart(parts, id));
        return [...cut, ...supports.collapse(parts, ids)].sort();
      }),
    isSupported: (ctx, instanceId) => supports.isSupported(partsOf(ctx), instanceId),
    ids: (ctx) => partsOf(ctx).keys(),
  };
}

/** An object that is only unloaded still holds others up. */
function isGone(ctx: StructureContext, instanceId: string, chunk: string | undefined): boolean {
  const isUnloaded = chunk !== undefined && isStreamed(ctx[STATE]) && !streamTables(ctx[STATE]).loaded.has(chunk);
  return !isUnloaded && !ctx.scene.object.get(instanceId);
}

function bodyOf(ctx: HasSurroundings, object: SceneObject): EntityBody {
  const { shape, offset, bounds } = ctx[SURROUNDINGS].solids.bodyOf(object).collider;
  if (shape.kind !== "box" && shape.kind !== "trimesh") return { shape, offset, mass: DEBRIS_MASS };
  const [x, y, z] = bounds.halfExtents.map((half) => Math.max(half, THINNEST_HALF));
  return { shape: { kind: "box", halfExtents: [x, y, z] }, offset: bounds.center, mass: DEBRIS_MASS };
}
