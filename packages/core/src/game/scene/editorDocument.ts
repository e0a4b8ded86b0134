import type { NavMeshData } from "../../ai/nav/navMeshData.js";
import type { Vec3 } from "../../math/vec3.js";
import type { AssetSpace } from "../../present/assets/assetSpace.js";
import type { SkyEnvironmentConfig } from "../../world/environment/sky.js";
import type { TerrainEnvironmentConfig } from "../../world/environment/terrain.js";
import type { PlanPoint } from "../../world/plan/planGeometry.js";
import type { SceneLight, SceneMarker, SceneMeta, ScenePath, ScenePlacement, SceneVolume } from "./sceneItems.js";

/** The version of the scene documents that this release reads and writes. */
export const SCENE_DOCUMENT_VERSION = 1;

/** A model file that objects may name. It has what a host needs, so that a host reads no model. */
export interface SceneAsset {
  /** The `catalogId` of its objects. */
  readonly id: string;
  readonly url: string;
  /** How the file's units, facing and pivot differ from the engine's. */
  readonly space?: AssetSpace;
  /** The box around the model as it is drawn, which is after `space`. */
  readonly bounds?: { readonly min: Vec3; readonly max: Vec3 };
  /** What is solid of it, in place of that one box, as for a doorway or stairs. */
  readonly boxes?: readonly { readonly min: Vec3; readonly max: Vec3 }[];
  /** Whether its box stops walkers. Defaults to true. */
  readonly solid?: boolean;
  readonly license?: string;
  readonly credit?: string;
}

/** One pull of a brush: a dab at each point, in order. */
export interface TerrainStroke {
  readonly brush: "raise" | "lower" | "flatten" | "smooth";
  readonly radius: number;
  /** At the middle of each dab: metres for "raise" and "lower", and a share from 0 to 1 for the others. */
  readonly strength: number;
  /** What "flatten" levels to. Defaults to the ground's at the first point. */
  readonly height?: number;
  readonly points: readonly PlanPoint[];
}

/** The ground: options of `terrain()`, and what was sculpted on it. */
export interface SceneTerrain
  extends Pick<
    TerrainEnvironmentConfig,
    "seed" | "bounds" | "baseHeight" | "frequency" | "octaves" | "ridged" | "material"
  > {
  /** The most metres that its hills rise or fall. Defaults to 0, which is level. */
  readonly height?: number;
  /** The metres between the heights that brushes change. Defaults to 1. */
  readonly cellSize?: number;
  /** `createSculptedGround` gives their result. */
  readonly strokes?: readonly TerrainStroke[];
}

interface SkyImage {
  readonly intensity?: number;
  readonly rotation?: number;
  readonly background?: boolean;
}

/** The sky, fog and sun: the fields of the shell's `environment`, and `sky`. Colours are `#rgb` or `#rrggbb`. */
export interface SceneEnvironment {
  /** A time of day, as `sky()` takes it. */
  readonly sky?: SkyEnvironmentConfig;
  readonly source?:
    | { readonly kind: "gradient" }
    | ({ readonly kind: "hdri"; readonly url: string } & SkyImage)
    | ({ readonly kind: "cube"; readonly urls: readonly string[] } & SkyImage);
  /** The colour overhead. */
  readonly skyColor?: string;
  /** The colour of the horizon and the fog. */
  readonly horizonColor?: string;
  /** Lower values bring `skyColor` nearer to the horizon. Defaults to 0.65. */
  readonly gradientExponent?: number;
  /** How opaque the gradient's clouds are, from 0 to 1. Defaults to 0.35. */
  readonly cloudiness?: number;
  /** Defaults to "linear", or to "exponential" if `fogDensity` is given. */
  readonly fog?: "linear" | "exponential" | "none";
  /** Metres from the camera at which linear fog begins. Defaults to a third of `fogFar`. */
  readonly fogNear?: number;
  /** Metres at which fog hides everything, so that nothing further is drawn. Defaults to 140, or follows `fogDensity`. */
  readonly fogFar?: number;
  /** Exponential fog hides 63% of what is `1 / fogDensity` metres away. Defaults to `2.3 / fogFar`. */
  readonly fogDensity?: number;
  /** Points at the sun. */
  readonly sunDirection?: Vec3;
  readonly sunColor?: string;
  /** Defaults to 2.2. */
  readonly sunIntensity?: number;
  /** The colour of the light that reaches shade under the gradient. */
  readonly ambientColor?: string;
  /** Defaults to 1.6. */
  readonly ambientIntensity?: number;
  /** Whether the sun casts shadows. Defaults to true. */
  readonly shadows?: boolean;
}

/** The layout of the HUD. */
export interface EditorUiDocument {
  /** By panel id, as shares of the room that each has: 0 touches the left or top, and 1 the right or bottom. */
  readonly panels: Readonly<Record<string, { readonly x: number; readonly y: number }>>;
}

/** A baked navmesh. */
export interface SceneBake {
  /** Its name, such as "default" or "giants". */
  readonly id: string;
  /** The numbers that `bakeNavMesh` was given. */
  readonly settings?: Readonly<
    Partial<Record<"agentRadius" | "agentHeight" | "stepHeight" | "maxSlope" | "cellSize" | "cellHeight", number>>
  >;
  /** A digest of what it was baked from, by which a tool tells that it is out of date. */
  readonly source?: string;
  readonly mesh: NavMeshData;
}

/** A scene as frozen plain data. Its lists are in the order of their ids. */
export interface EditorDocument {
  readonly version: typeof SCENE_DOCUMENT_VERSION;
  readonly meta?: SceneMeta;
  readonly environment?: SceneEnvironment;
  readonly terrain?: SceneTerrain;
  readonly ui?: EditorUiDocument;
  readonly assets: readonly SceneAsset[];
  readonly objects: readonly ScenePlacement[];
  readonly markers: readonly SceneMarker[];
  readonly lights: readonly SceneLight[];
  readonly volumes: readonly SceneVolume[];
  readonly paths: readonly ScenePath[];
  readonly bakes: readonly SceneBake[];
}

/** The name of a part of a document. */
export type SceneSection = Exclude<keyof EditorDocument, "version">;
