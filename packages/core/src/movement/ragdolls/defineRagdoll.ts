import { checkChoice, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { quatAbout, rotate } from "../../math/quat.js";
import { add, scale, type Vec3, ZERO } from "../../math/vec3.js";
import { checkVector } from "../../physics/checkVectors.js";
import { nextId } from "../../state/counters.js";
import type { EntityStore } from "../../state/entityStore.js";
import { type HasState, STATE } from "../../state/worldState.js";
import type { GameContextPhysics } from "../bodies/physicsTypes.js";
import { checkParts, HUMANOID_RAGDOLL, type RagdollPart } from "./ragdollParts.js";

/** A `GameContext`, as far as a ragdoll needs one. */
export interface RagdollContext extends HasState {
  readonly scene: { readonly entity: Pick<EntityStore, "spawn" | "despawn"> };
  readonly physics: Pick<GameContextPhysics, "addBody" | "addJoint" | "setMotion" | "applyImpulse">;
}

/** Where a ragdoll starts. Those of an entity that it replaces carry that entity's motion on. */
export interface RagdollPlacement {
  /** Defaults to the ragdoll's name and a number. */
  readonly id?: string;
  /** Of its feet. */
  readonly position: Vec3;
  readonly rotationY?: number;
  readonly velocity?: Vec3;
}

/** A kind of ragdoll. It holds no state. Each part is an entity, whose id is the ragdoll's, a dot and the part's name. */
export interface RagdollHandle {
  /** Gives its id. */
  spawn(ctx: RagdollContext, placement: RagdollPlacement): string;
  /** In newton seconds, to one part, or else shared so that all gain one velocity. False if there is no such ragdoll. */
  applyImpulse(ctx: RagdollContext, id: string, impulse: Vec3, part?: string): boolean;
  /** Despawns all of its parts. */
  remove(ctx: RagdollContext, id: string): boolean;
  /** The ids of a ragdoll's entities by part, less any that the game has despawned. Clients have only the entities. */
  parts(ctx: HasState, id: string): Record<string, string>;
  ids(ctx: HasState): readonly string[];
}

/**
 * Defines a figure of jointed bodies, which is a humanoid unless `parts` are given. It goes limp only on a backend whose
 * bodies turn: on another it falls as one stiff piece.
 * @capability Have a character fall as a ragdoll
 */
export function defineRagdoll(name: string, options: { readonly parts?: readonly RagdollPart[] } = {}): RagdollHandle {
  const label = `Ragdoll "${checkString("A ragdoll's name", name)}"`;
  checkOptions(label, options, ["parts"]);
  const parts = checkParts(`${label}: parts`, options.parts ?? HUMANOID_RAGDOLL);
  const names = parts.map((part) => part.name);
  const totalMass = parts.reduce((sum, { mass }) => sum + mass, 0);
  // A row lists the parts that were spawned, so that one from an older definition is still removed whole.
  const definition = { name: `ragdoll:${name}`, visibility: "nobody" } as const;
  const rowsOf = (ctx: HasState) => ctx[STATE].table<readonly string[]>(definition);

  function spawn(ctx: RagdollContext, placement: RagdollPlacement): string {
    checkOptions(`${label}: spawn`, placement, ["id", "position", "rotationY", "velocity"]);
    const feet = checkVector(`${label}: position`, placement.position);
    const velocity = checkVector(`${label}: velocity`, placement.velocity ?? ZERO);
    const rotationY = checkNumber(`${label}: rotationY`, placement.rotationY ?? 0);
    const rows = rowsOf(ctx);
    const id = checkString(`${label}: id`, placement.id ?? nextId(ctx[STATE], name, (taken) => rows.has(taken)));
    if (rows.has(id)) throw new Error(`${label}: ${JSON.stringify(id)} already exists.`);
    rows.set(id, names);
    for (const part of parts) {
      const position = add(feet, rotate(quatAbout([0, 1, 0], rotationY), part.position));
      const entityId = ctx.scene.entity.spawn(`${name}.${part.kind}`, {
        id: `${id}.${part.name}`,
        position,
        rotationY,
      });
      ctx.physics.addBody(entityId, part.body);
      ctx.physics.setMotion(entityId, { velocity });
      if (part.link) ctx.physics.addJoint({ ...part.link.joint, a: `${id}.${part.link.parent}`, b: entityId });
    }
    return id;
  }

  return {
    spawn: (ctx, placement) => ctx[STATE].journal.transact(() => spawn(ctx, placement)),
    applyImpulse: (ctx, id, impulse, part) =>
      ctx[STATE].journal.transact(() => {
        const by = checkVector(`${label}: impulse`, impulse);
        if (part !== undefined) checkChoice(`${label}: part`, part, names);
        if (!rowsOf(ctx).has(id)) return false;
        if (part !== undefined) return ctx.physics.applyImpulse(`${id}.${part}`, by);
        for (const each of parts) ctx.physics.applyImpulse(`${id}.${each.name}`, scale(by, each.mass / totalMass));
        return true;
      }),
    remove: (ctx, id) =>
      ctx[STATE].journal.transact(() => {
        for (const part of rowsOf(ctx).get(id) ?? []) ctx.scene.entity.despawn(`${id}.${part}`);
        return rowsOf(ctx).delete(id);
      }),
    parts: (ctx, id) =>
      Object.fromEntries(
        (rowsOf(ctx).get(id) ?? [])
          .map((part) => [part, `${id}.${part}`])
          .filter(([, entityId]) => ctx[STATE].entities.slots.has(entityId)),
      ),
    ids: (ctx) => rowsOf(ctx).keys(),
  };
}
