import type { GameContext, RenderTransform, SceneEntity, SceneObject } from "@jgengine/core";
import type { PresenceWorld } from "@jgengine/ws";
import type { PlayableGame } from "../defineGame.js";
import type { Model } from "./model.js";
import { entityModel, objectModel } from "./modelLookup.js";

/** Entities or objects, in the one form that drawing and name tags need. */
export interface InstanceSource<T> {
  /** Everything to draw. The same array is given until something changes. */
  list(): readonly T[];
  idOf(item: T): string;
  kindOf(item: T): string;
  /** A value whose change is shown with a shake. */
  stateOf(item: T): unknown;
  /** Writes where to draw it now. */
  poseOf(item: T, out: RenderTransform): void;
  modelOf(kind: string): Model;
}

export function entitySource(playable: PlayableGame, ctx: GameContext, userId: string): InstanceSource<SceneEntity> {
  const showsOwnBody = playable.presentation.camera.rig !== "first";
  let version: number | undefined;
  let shown: readonly SceneEntity[] = [];
  return {
    list() {
      if (version === ctx.version()) return shown;
      const bodyId = ctx.player.possession.active(userId);
      // A solo world has the hidden entities that a host would not have sent.
      shown = ctx.scene.entity.list().filter(({ id, hidden }) => (id === bodyId ? showsOwnBody : !hidden));
      version = ctx.version();
      return shown;
    },
    idOf: (entity) => entity.id,
    kindOf: (entity) => entity.name,
    stateOf: () => undefined,
    poseOf: (entity, out) => void ctx.sim.renderTransform(entity.id, out),
    modelOf: (kind) => entityModel(playable, kind),
  };
}

/** The other players of a presence-only game. */
export function othersSource(playable: PlayableGame, world: PresenceWorld): InstanceSource<SceneEntity> {
  const { ctx, userId } = world;
  const ownKind = (): string => ctx.scene.entity.get(userId)?.name ?? "player";
  return {
    ...entitySource(playable, ctx, userId),
    list: world.others,
    // Each kind costs a mesh, so no player may make up new ones.
    kindOf: ({ name }) => (Object.hasOwn(playable.presentation.entityModels, name) ? name : ownKind()),
    poseOf: writePose,
  };
}

export function objectSource(playable: PlayableGame, ctx: GameContext): InstanceSource<SceneObject> {
  return {
    list: () => ctx.scene.object.list(),
    idOf: (object) => object.instanceId,
    kindOf: (object) => object.catalogId,
    stateOf: (object) => object.state && JSON.stringify(object.state),
    poseOf: writePose,
    modelOf: (kind) => objectModel(playable, kind),
  };
}

function writePose(item: SceneEntity | SceneObject, out: RenderTransform): void {
  for (let axis = 0; axis < 3; axis++) out[axis] = item.position[axis];
  out[3] = item.rotationY;
  out[4] = "rotationX" in item ? item.rotationX : 0;
  out[5] = "rotationZ" in item ? item.rotationZ : 0;
}
