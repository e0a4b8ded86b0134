import { createNavMesh } from "../../ai/nav/createNavMesh.js";
import type { NavMesh } from "../../ai/nav/navMeshTypes.js";
import { checkCallback, checkChoice, checkOptions } from "../../base/checkOptions.js";
import { digestValue } from "../../codec/digestValue.js";
import { Digest } from "../../math/rng.js";
import type { AssetCatalog } from "../../present/assetCatalog.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import type { EditorDocument } from "../scene/editorDocument.js";
import { requireDocument } from "../scene/parseEditorDocument.js";
import type { SceneKindResolver, SceneLayer, SceneSetting } from "./authoredTypes.js";
import { LayeredObjects } from "./layeredObjects.js";
import { createEmbodier, withMeasuredBodies } from "./objectBodies.js";
import { type ResolvedScene, resolveScene } from "./resolveScene.js";
import { sceneAssets } from "./sceneAssets.js";
import { noteScene, SCENE_PLACES, type ScenePlaces } from "./scenePlaces.js";

/** What `defineScene` takes. */
export interface SceneOptions {
  /**
   * Resolvers by the `kind` of a marker, volume or path.
   * @capability Turn my own kind of marker, volume or path into scenery
   */
  readonly kinds?: Readonly<Record<string, SceneKindResolver>>;
}

/** A scene document that is ready for `defineGame({ scene })`. It holds no state. */
export interface GameScene extends SceneLayer, ScenePlaces {
  /**
   * A bake by its name, which defaults to "default". An unknown one throws.
   * @capability Use a navmesh that was baked in the editor
   */
  navMesh(name?: string): NavMesh;
  withDocument(document: EditorDocument): GameScene;
}

/** What each world or catalog that a scene made was made from, as `defineGame` is often given its own result. */
const givenWorlds = new WeakMap<WorldFeature, WorldFeature>();
const givenCatalogs = new WeakMap<AssetCatalog, AssetCatalog | undefined>();

/**
 * Loads a scene document from its text or its parsed JSON. A broken one throws, with the cause. Its objects are in each
 * world from the start, and only what the game changes of them is saved or sent.
 * @capability Load a scene document
 */
export function defineScene(source: unknown, options: SceneOptions = {}): GameScene {
  checkOptions("defineScene", options, ["kinds"]);
  const kinds = { ...options.kinds };
  for (const [kind, resolve] of Object.entries(kinds)) checkCallback(`defineScene: kinds.${kind}`, resolve);
  const document = requireDocument("defineScene", source as EditorDocument);
  const resolved = new WeakMap<WorldFeature, ResolvedScene>();
  const meshes = new Map<string, NavMesh>();
  /** A stateless host opens a world for each call, with the same catalogs each time. */
  let last: { readonly inputs: readonly unknown[]; readonly objects: Map<string, SceneObject> } | undefined;
  let digest: string | undefined;

  function resolveOn(world: WorldFeature): ResolvedScene {
    const given = givenWorlds.get(world) ?? world;
    const scene = resolved.get(given) ?? resolveScene(document, kinds, given);
    resolved.set(given, scene);
    givenWorlds.set(scene.world, given);
    return scene;
  }

  return Object.freeze<GameScene>({
    ...SCENE_PLACES,
    document,
    kinds: Object.keys(kinds),
    get digest() {
      digest ??= digestOf(document);
      return digest;
    },
    withDocument: (other) => defineScene(other, options),
    navMesh(name = "default") {
      const names = document.bakes.map(({ id }) => id);
      if (names.length === 0)
        throw new Error(`The scene has no navmesh "${name}", or any other. Bake one in the editor.`);
      const { mesh } = document.bakes[names.indexOf(checkChoice("The name of a scene's navmesh", name, names))];
      if (!meshes.has(name)) meshes.set(name, createNavMesh(mesh));
      return meshes.get(name) as NavMesh;
    },
    addTo(setting) {
      const own = ownAssets(setting);
      const assets = sceneAssets(own, document.assets);
      if (assets) givenCatalogs.set(assets, own);
      return { world: resolveOn(setting.world).world, assets };
    },
    open(state, content, setting) {
      const scene = resolveOn(setting.world);
      const objectById = withMeasuredBodies(content.objectById?.bind(content), setting.assets, document.assets);
      const embody = createEmbodier(objectById);
      const inputs = [scene, content.objectById, ownAssets(setting)];
      if (!last?.inputs.every((input, at) => input === inputs[at]))
        last = { inputs, objects: new Map(scene.objects.map((object) => [object.instanceId, embody(object)])) };
      state.allObjects = new LayeredObjects(state, last.objects, embody);
      noteScene(state, scene);
      return { ...content, objectById };
    },
  });
}

function ownAssets({ assets }: SceneSetting): AssetCatalog | undefined {
  return assets && givenCatalogs.has(assets) ? givenCatalogs.get(assets) : assets;
}

/** It leaves out what is only seen, and the URLs that a build may change. */
function digestOf({
  objects,
  markers,
  volumes,
  paths,
  terrain,
  bakes,
  meta,
  assets,
  environment,
}: EditorDocument): string {
  const digest = new Digest();
  const items = [...objects, ...markers, ...volumes, ...paths].map(
    ({ label, parent, locked, hidden, ...item }) => item,
  );
  const bodies = assets.map(({ id, url, bounds, boxes, solid }) => [id, boxes ?? bounds ?? url, solid]);
  digestValue(digest, [items, terrain, bakes, meta, bodies, environment?.sky]);
  return digest.hex();
}
