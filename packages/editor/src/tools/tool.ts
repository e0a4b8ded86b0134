import type { SceneProvenance } from "@jgengine/core/authoring";
import type { EditorCommand, ScenePlacement } from "@jgengine/core/scene";
import type { Box3, Matrix4, Object3D, PerspectiveCamera, Ray, Vector2, Vector3 } from "three";
import type { EditorStore } from "../editorStore.js";

/** The pointer over the viewport. */
export interface Pointer {
  /** From -1 to 1, with +y up. */
  readonly at: Vector2;
  readonly ray: Ray;
  /** Whether it has left the place where it was pressed. It is false until then, and while no button is down. */
  readonly isDragging: boolean;
  readonly shift: boolean;
  /** Control, or Command. */
  readonly control: boolean;
}

/** Something on the screen that is not an item of the document. */
export interface Foreign {
  readonly provenance: Exclude<SceneProvenance, { kind: "authored" }>;
  /** Its catalog id, or its kind. */
  readonly name: string;
}

/** What is under the pointer. With neither `id` nor `foreign`, it is the ground. */
export interface Hit {
  readonly point: Vector3;
  /** An item of the document. */
  readonly id?: string;
  readonly foreign?: Foreign;
}

/** A box in a thing's own space, and the matrix that places it. */
export interface PlacedBox {
  readonly bounds: Box3;
  readonly matrix: Matrix4;
}

/** The scene as tools see it. */
export interface Stage {
  readonly store: EditorStore;
  readonly camera: PerspectiveCamera;
  groundHeightAt(x: number, z: number): number;
  groundAt(pointer: Pointer): Vector3 | null;
  /** The nearest model or ground, which is where something can stand. */
  surfaceAt(pointer: Pointer): Hit | null;
  /** As `surfaceAt`, but the signs of markers, lights, volumes and paths come first. */
  pick(pointer: Pointer): Hit | null;
  /** Null for an item that is not drawn. */
  boxOf(id: string): PlacedBox | null;
  /** Shows what is about to be placed. */
  showGhost(ghost: Omit<ScenePlacement, "id"> | null): void;
  /** Shows the box that is being dragged over the view. */
  showMarquee(corners: readonly [Vector2, Vector2] | null): void;
  /** Outlines something that the document does not own, and tells the author whose it is. */
  inspect(foreign: Foreign | null): void;
}

/** Makes the command of a whole drag from where the pointer is now, or null to leave things as they are. */
export type Drag = (pointer: Pointer) => EditorCommand | null;

/** What the primary button does. Each gesture is one step of the history. */
export interface Tool {
  /** What it adds to the scene. */
  readonly object?: Object3D;
  /** The pointer has moved with no button down, or with null has left. */
  hover?(pointer: Pointer | null): void;
  press?(pointer: Pointer): void;
  drag?(pointer: Pointer): void;
  release?(pointer: Pointer): void;
  /** Takes a key before the editor's shortcuts do, and tells whether it was its own. */
  key?(event: Pick<KeyboardEvent, "code" | "shiftKey">): boolean;
  /** Takes back what is under way, and tells whether anything was. */
  cancel?(): boolean;
  update?(seconds: number): void;
  dispose?(): void;
}
