import type { GameContext, RenderTransform, SceneEntity, SceneObject } from "@jgengine/core";
import { watchEntities } from "@jgengine/core/scene/watchEntities";
import type { PresenceWorld } from "@jgengine/ws";
import type { PlayableGame } from "../defineGame.js";
import { spriteLookup } from "../sprites/spriteLookup.js";
import { boxOf, contentLookup, figureOf, type Look, modelLookup } from "./modelLookup.js";

/** Entities or objects, in the one form that drawing and name tags need. */
export interface InstanceSource<T> {
  readonly seam: "entity" | "object";
  /** Visits what came, changed or went (as undefined) since the last call. A thing that only moved may be left out. */
  follow(visit: (id: string, item: T | undefined, slot: number) => void): void;
  /** The thing as it is now, given what `follow` last told of it. */
  latest(item: T): T;
  kindOf(item: T): string;
  /** A value whose change is shown with a shake. */
  stateOf(item: T): unknown;
  /** A factor of its model's size. Defaults to 1. */
  scaleOf?(item: T): number | undefined;
  lookOf(kind: string, item: T): Look;
  /** For a source that tells of mere moves: whether a thing's look needs no asking again. */
  looksAlike?(before: T, after: T): boolean;
  /** Writes where to draw it now. */
  readPose(slot: number, out: RenderTransform, item: T): void;
  dispose(): void;
}

export function entitySource(
  playable: PlayableGame,
  ctx: GameContext,
  userId: string,
  showsOwnBody = playable.presentation.camera.rig !== "first",
): InstanceSource<SceneEntity> {
  const watch = watchEntities(ctx);
  let bodyId: string | undefined;
  return {
    seam: "entity",
    follow(visit) {
      const formerId = bodyId;
      bodyId = ctx.player.possession.active(userId);
      if (formerId !== undefined && formerId !== bodyId) for (const id of [formerId, bodyId]) watch.touch(id);
      // A solo world has the hidden entities that a host would not have sent.
      watch.follow((id, entity, slot) =>
        visit(id, (id === bodyId ? showsOwnBody : !entity?.hidden) ? entity : undefined, slot),
      );
    },
    latest: (entity) => ctx.scene.entity.get(entity.id) ?? entity,
    kindOf: (entity) => entity.name,
    stateOf: () => undefined,
    lookOf: entityLookup(playable),
    readPose: (slot, out) => watch.readPose(slot, out),
    dispose: watch.close,
  };
}

/** The other players of a presence-only game. */
export function othersSource(playable: PlayableGame, world: PresenceWorld): InstanceSource<SceneEntity> {
  const { entityModels, entitySprites } = playable.presentation;
  const ownKind = (): string => world.ctx.scene.entity.get(world.userId)?.name ?? "player";
  return {
    seam: "entity",
    ...listed(world.others, (entity) => entity.id),
    // Each kind costs a mesh, so no player may make up new ones.
    kindOf: ({ name }) => (Object.hasOwn(entityModels, name) || entitySprites.has(name) ? name : ownKind()),
    stateOf: () => undefined,
    lookOf: entityLookup(playable),
    looksAlike: (a, b) => a.name === b.name && (a.meta === b.meta || JSON.stringify(a.meta) === JSON.stringify(b.meta)),
  };
}

export function objectSource(
  playable: PlayableGame,
  ctx: GameContext,
  list = (): readonly SceneObject[] => ctx.scene.object.list(),
): InstanceSource<SceneObject> {
  const { game, presentation } = playable;
  const models = modelLookup("objectModels", presentation.objectModels, game.assets, (kind) => boxOf(playable, kind));
  return {
    seam: "object",
    ...listed(list, (object) => object.instanceId),
    kindOf: (object) => object.catalogId,
    scaleOf: (object) => object.scale,
    stateOf: (object) => object.state && JSON.stringify(object.state),
    lookOf: contentLookup("renderObject", presentation.renderObject, spriteLookup(presentation.objectSprites, models)),
  };
}

function entityLookup({ game, presentation }: PlayableGame): InstanceSource<SceneEntity>["lookOf"] {
  const models = modelLookup("entityModels", presentation.entityModels, game.assets, figureOf);
  return contentLookup("renderEntity", presentation.renderEntity, spriteLookup(presentation.entitySprites, models));
}

/** Follows a list that stays the same array, of the same items, until something changes. */
function listed<T extends SceneEntity | SceneObject>(
  list: () => readonly T[],
  idOf: (item: T) => string,
): Pick<InstanceSource<T>, "follow" | "latest" | "readPose" | "dispose"> {
  let known: readonly T[] = [];
  return {
    follow(visit) {
      const former = known;
      known = list();
      if (known === former) return;
      let start = 0;
      while (start < known.length && known[start] === former[start]) start++;
      const gone = new Map(former.slice(start).map((item) => [idOf(item), item]));
      for (const item of known.slice(start)) {
        if (gone.get(idOf(item)) !== item) visit(idOf(item), item, -1);
        gone.delete(idOf(item));
      }
      for (const id of gone.keys()) visit(id, undefined, -1);
    },
    latest: (item) => item,
    readPose(_, out, item) {
      for (let axis = 0; axis < 3; axis++) out[axis] = item.position[axis];
      out[3] = item.rotationY;
      out[4] = "rotationX" in item ? item.rotationX : 0;
      out[5] = "rotationZ" in item ? item.rotationZ : 0;
    },
    dispose() {},
  };
}
