import type { Vec3 } from "../../math/vec3.js";
import type { StreetNetworkRules } from "../../world/city/streetTypes.js";
import type { SceneAsset, SceneBake, SceneEnvironment, SceneTerrain, TerrainStroke } from "./editorDocument.js";
import type { SceneItemSection, SceneItems, SceneMeta } from "./sceneItems.js";

/** Fields to replace. Null removes one. */
export type ScenePatch<T> = { readonly [K in keyof T]?: T[K] | null };

type Add = {
  readonly [S in SceneItemSection]: {
    readonly type: "add";
    readonly section: S;
    /** Without an id it gets a free one, such as `crate-1`. */
    readonly item: Omit<SceneItems[S], "id"> & { readonly id?: string };
  };
}[SceneItemSection];

type ItemPatch = { readonly [S in SceneItemSection]: ScenePatch<Omit<SceneItems[S], "id">> }[SceneItemSection];

/** One edit, as plain JSON. "remove", "duplicate" and "transform" take in the descendants of `ids`. */
export type EditorCommand =
  | Add
  | { readonly type: "remove"; readonly ids: readonly string[] }
  | { readonly type: "duplicate"; readonly ids: readonly string[]; readonly offset?: Vec3 }
  | {
      /** Scales and turns about `pivot`, and then moves. Without a pivot each of `ids` is its own. */
      readonly type: "transform";
      readonly ids: readonly string[];
      readonly translate?: Vec3;
      readonly rotateY?: number;
      readonly scale?: number;
      readonly pivot?: Vec3;
    }
  | { readonly type: "patch"; readonly ids: readonly string[]; readonly patch: ItemPatch }
  | { readonly type: "reparent"; readonly ids: readonly string[]; readonly parent: string | null }
  | { readonly type: "insertPoint"; readonly id: string; readonly index?: number; readonly point: Vec3 }
  | { readonly type: "movePoint"; readonly id: string; readonly index: number; readonly point: Vec3 }
  | { readonly type: "removePoint"; readonly id: string; readonly index: number }
  | {
      readonly type: "sculpt";
      readonly stroke: TerrainStroke;
      /** Adds the points to the last stroke, if that has the same settings. */
      readonly extend?: boolean;
    }
  | { readonly type: "setTerrain"; readonly patch: ScenePatch<SceneTerrain> | null }
  | { readonly type: "setEnvironment"; readonly patch: ScenePatch<SceneEnvironment> | null }
  | { readonly type: "setMeta"; readonly patch: SceneMeta | null }
  | { readonly type: "setPanel"; readonly id: string; readonly placement: { x: number; y: number } | null }
  | { readonly type: "setAsset"; readonly asset: SceneAsset }
  | { readonly type: "removeAsset"; readonly id: string }
  | { readonly type: "setBake"; readonly bake: SceneBake }
  | { readonly type: "removeBake"; readonly id: string }
  | {
      /** Lays paths of kind "road" under a group with this id. Run again, it replaces them. */
      readonly type: "generateStreets";
      readonly id: string;
      readonly rules?: Omit<StreetNetworkRules, "sidewalkWidth" | "elevation" | "maxGrade">;
    }
  | { readonly type: "batch"; readonly commands: readonly EditorCommand[] };
