import type { GameDefinition } from "@jgengine/core";
import type { NavMeshLines } from "@jgengine/core/devtools/inspect";

/** What the overlay and the scene of one game share. */
export interface DevtoolsSession {
  readonly game: GameDefinition;
  readonly hasScene: boolean;
  readonly key: string;
  readonly saveUrl: string | undefined;
  readonly navMeshes: readonly NavMeshLines[];
  /** What came of the saved overrides. */
  readonly loaded: readonly string[];
  /** The overlay writes these, and the scene reads them in each frame. */
  readonly drawn: { colliders: boolean; navMesh: boolean; viewCells: boolean; selectedId: string | null };
}
