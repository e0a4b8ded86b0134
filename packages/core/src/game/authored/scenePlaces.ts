import type { Region } from "../../gameplay/places/regions.js";
import { type HasState, STATE, type WorldState } from "../../state/worldState.js";
import type { SceneMarker, ScenePath, SceneVolume } from "../scene/sceneItems.js";
import type { ResolvedScene } from "./resolveScene.js";
import { volumeRegion } from "./volumeRegion.js";

/**
 * The places of the document that a world runs, on hosts and mirrors alike. Lists are in the order of their ids, and
 * without a `kind` have every item. An id that names nothing gives null.
 */
export interface ScenePlaces {
  /**
   * A marker that is `grounded` is given at its height in that world.
   * @capability Find a scene's spawn points and other markers
   */
  markers(ctx: HasState, kind?: string): readonly SceneMarker[];
  marker(ctx: HasState, id: string): SceneMarker | null;
  volumes(ctx: HasState, kind?: string): readonly SceneVolume[];
  volume(ctx: HasState, id: string): SceneVolume | null;
  /** The space inside a volume, to test or to sample. */
  region(ctx: HasState, id: string): Region | null;
  /** @capability Find a scene's patrol routes and other paths */
  paths(ctx: HasState, kind?: string): readonly ScenePath[];
  path(ctx: HasState, id: string): ScenePath | null;
}

interface Item {
  readonly id: string;
  readonly kind: string;
}

interface Index<T> {
  readonly byId: Map<string, T>;
  readonly byKind: Map<string, T[]>;
}

const scenes = new WeakMap<WorldState, ResolvedScene>();
const indexes = new WeakMap<readonly Item[], Index<Item>>();
const NONE: readonly never[] = Object.freeze([]);

/** Says which scene a world runs. */
export function noteScene(state: WorldState, scene: ResolvedScene): void {
  scenes.set(state, scene);
}

/** They read the world's scene and not their own, so rules find what the editor has just moved. */
export const SCENE_PLACES: ScenePlaces = {
  markers: (ctx, kind) => ofKind(sceneOf(ctx).markers, kind),
  marker: (ctx, id) => withId(sceneOf(ctx).markers, id),
  volumes: (ctx, kind) => ofKind(sceneOf(ctx).document.volumes, kind),
  volume: (ctx, id) => withId(sceneOf(ctx).document.volumes, id),
  region(ctx, id) {
    const volume = SCENE_PLACES.volume(ctx, id);
    return volume && volumeRegion(volume);
  },
  paths: (ctx, kind) => ofKind(sceneOf(ctx).document.paths, kind),
  path: (ctx, id) => withId(sceneOf(ctx).document.paths, id),
};

function sceneOf(ctx: HasState): ResolvedScene {
  const scene = scenes.get(ctx?.[STATE]);
  if (scene) return scene;
  throw new TypeError("A scene's places are looked up with the ctx of a game that has defineGame({ scene }).");
}

function ofKind<T extends Item>(items: readonly T[], kind: string | undefined): readonly T[] {
  return kind === undefined ? items : (indexOf(items).byKind.get(kind) ?? NONE);
}

function withId<T extends Item>(items: readonly T[], id: string): T | null {
  return indexOf(items).byId.get(id) ?? null;
}

function indexOf<T extends Item>(items: readonly T[]): Index<T> {
  const known = indexes.get(items);
  if (known) return known as Index<T>;
  const index: Index<T> = { byId: new Map(), byKind: new Map() };
  for (const item of items) {
    index.byId.set(item.id, item);
    if (!index.byKind.get(item.kind)?.push(item)) index.byKind.set(item.kind, [item]);
  }
  for (const list of index.byKind.values()) Object.freeze(list);
  indexes.set(items, index);
  return index;
}
