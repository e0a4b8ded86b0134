import type { SeededRng } from "../../math/rng.js";
import type { AssetCatalog } from "../../present/assetCatalog.js";
import type { GameContextContent } from "../../state/content.js";
import type { WorldState } from "../../state/worldState.js";
import type { EnvironmentDescriptor } from "../../world/environment/environment.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import type { EditorDocument } from "../scene/editorDocument.js";
import type { SceneKindObject, ScenePlacement } from "../scene/sceneItems.js";

/** What a resolver may read. */
export interface SceneKindResolveContext {
  readonly document: EditorDocument;
  /** The height of the ground, before any resolver's `parts` have shaped it. */
  sampleHeight(x: number, z: number): number;
  /** This item's own stream, from its id. */
  readonly rng: SeededRng;
}

/** An object that an item stands for. Its id is the item's, `#`, and its `key` or else its index. */
export interface ResolvedSceneObject
  extends Pick<ScenePlacement, "catalogId" | "position" | "rotationY" | "scale" | "grounded"> {
  readonly key?: string;
  readonly state?: Readonly<Record<string, unknown>>;
}

/** What an item adds to a world. */
export interface SceneKindResult {
  readonly objects?: readonly ResolvedSceneObject[];
  /** From `scatter`, `ocean`, `pad`, `building` and the like. */
  readonly parts?: readonly EnvironmentDescriptor[];
}

/** Turns a marker, volume or path into scenery. It must be pure, as hosts and clients each run it. */
export type SceneKindResolver = (object: SceneKindObject, context: SceneKindResolveContext) => SceneKindResult;

/** The fields of a game to which a scene adds. */
export interface SceneSetting {
  readonly world: WorldFeature;
  readonly assets?: AssetCatalog;
}

/** A scene, as a game and its tools hold it. */
export interface SceneLayer {
  readonly document: EditorDocument;
  /** Of all in the document that rules can depend on. A host refuses a client with another. */
  readonly digest: string;
  /** The kinds that it has resolvers for. */
  readonly kinds: readonly string[];
  /** The same kinds over another document. */
  withDocument(document: EditorDocument): SceneLayer;
  /** For `defineGame`. What an earlier scene added is replaced. */
  addTo(setting: SceneSetting): SceneSetting;
  /** For a world that is being made. It gives `content`, with the measured bodies of assets. */
  open(state: WorldState, content: GameContextContent, setting: SceneSetting): GameContextContent;
}
