import type { Outcome, PlayableWorld, Vec3 } from "@jgengine/core";
import type {
  EditorCommand,
  EditorDocument,
  EditorRunOptions,
  EditorSession,
  SceneAsset,
  TerrainStroke,
} from "@jgengine/core/scene";
import type { PlayableGame } from "@jgengine/shell";

/** What a click or a drag in the viewport does. */
export type EditorTool = "move" | "rotate" | "scale" | "place" | "terrain" | "path" | "volume" | "marker" | "light";

/** Something that can be placed. Without a `url` it is a kind of the game's own, and no asset enters the document. */
export interface EditorAsset extends Omit<SceneAsset, "url"> {
  readonly url?: string;
}

/** Where the editor's camera is, and the point that it turns about. */
export interface Viewpoint {
  readonly position: Vec3;
  readonly target: Vec3;
}

/** All that the editor knows beside the document. */
export interface EditorState {
  readonly tool: EditorTool;
  /** Steps in metres, radians and factors. */
  readonly snap: { readonly isOn: boolean; readonly move: number; readonly rotate: number; readonly scale: number };
  readonly brush: Pick<TerrainStroke, "brush" | "radius" | "strength">;
  readonly assets: readonly EditorAsset[];
  /** The id of the asset that the "place" tool puts down. */
  readonly asset: string | null;
  /** The kind that each tool gives to what it makes. */
  readonly kinds: Readonly<Record<"path" | "volume" | "marker", string>>;
  readonly volumeShape: "box" | "sphere" | "cylinder";
  /** The id of the bake that is drawn over the scene. */
  readonly shownBake: string | null;
  /** Moves the game's fog far off, so that a large scene can be seen whole. */
  readonly seesFar: boolean;
  readonly isPlaying: boolean;
  /** The ids of the panels that the game's HUD showed. */
  readonly hudPanels: readonly string[];
  /** The last thing that the author should know, such as why an edit was refused. */
  readonly notice: { readonly text: string; readonly isError?: boolean } | null;
}

/** What a mounted viewport does for the rest of the editor. */
export interface ViewportHandle {
  /** Moves the camera so that these items fill the view. Defaults to the selection, or else all. */
  frame(ids?: readonly string[]): void;
  viewpoint(): Viewpoint;
  /** Where a player could stand in the middle of the view. */
  footing(): Vec3;
  /** The height of the ground as it is drawn, with what was sculpted. */
  groundHeightAt(x: number, z: number): number;
}

/** What an editor is made from. */
export interface EditorStoreOptions {
  readonly session: EditorSession;
  /** The game whose models, ground and rules the scene has. Without one, a plain walker plays it. */
  readonly playable?: PlayableGame;
  readonly assets?: readonly EditorAsset[];
}

/** What the viewport and the panels share. */
export interface EditorStore extends Omit<EditorStoreOptions, "assets"> {
  get(): EditorState;
  set(patch: Partial<EditorState>): void;
  /** Tells of each `set`. The session tells of edits and of the selection. */
  subscribe(listener: () => void): () => void;
  /** The session's `run`, with a refusal shown to the author. */
  run(command: EditorCommand, options?: EditorRunOptions): Outcome<{ readonly created: readonly string[] }>;
  /** There while a viewport is mounted. */
  viewport?: ViewportHandle;
  /** Where the next viewport's camera starts. */
  viewpoint?: Viewpoint;
  /** The running world whose own entities and objects the next viewport shows, and the document that it was made with. */
  running?: { readonly world: PlayableWorld; readonly document?: EditorDocument };
}

/** Makes the state of one editor. It outlives the components that show it. */
export function createEditorStore({ session, playable, assets = [] }: EditorStoreOptions): EditorStore {
  const listeners = new Set<() => void>();
  let state: EditorState = {
    tool: "move",
    snap: { isOn: true, move: 0.5, rotate: Math.PI / 12, scale: 0.1 },
    brush: { brush: "raise", radius: 4, strength: 0.2 },
    assets,
    asset: null,
    kinds: { path: "path", volume: "trigger", marker: "spawn" },
    volumeShape: "box",
    shownBake: null,
    seesFar: false,
    isPlaying: false,
    hudPanels: [],
    notice: null,
  };

  function set(patch: Partial<EditorState>): void {
    state = { ...state, ...patch };
    for (const listener of [...listeners]) listener();
  }

  return {
    session,
    playable,
    get: () => state,
    set,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    run(command, options) {
      const outcome = session.run(command, options);
      if (!outcome.ok) set({ notice: { text: outcome.detail ?? outcome.reason, isError: true } });
      else if (state.notice?.isError) set({ notice: null });
      return outcome;
    },
  };
}
