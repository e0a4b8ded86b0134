import type { PlayableWorld } from "@jgengine/core";
import { createEditorSession, createEmptyEditorDocument } from "@jgengine/core/scene";
import { useGame } from "@jgengine/react";
import { type Controls, GameHost, type GameHostProps, useControls } from "@jgengine/shell";
import {
  type CSSProperties,
  type ReactNode,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { createEditorStore } from "./editorStore.js";
import { SceneEditor } from "./SceneEditor.js";
import { sceneFileOf } from "./saving/useSceneFile.js";
import { keepPlace, keptPlace } from "./viewport/keptPlace.js";
import { useSavedGame } from "./viewport/useSavedGame.js";
import { viewpointOver } from "./viewport/viewpointOver.js";
import { withOverlay } from "./viewport/withOverlay.js";

/** `GameHost`'s props, and the editor's key. */
export interface GameEditorProps extends Omit<GameHostProps, "hidden"> {
  /** The `KeyboardEvent.code` that opens and closes the editor. Defaults to `"F2"`. */
  readonly toggleKey?: string;
}

const FRAME: CSSProperties = { position: "relative", width: "100%", height: "100%" };
const BUTTON: CSSProperties = {
  position: "absolute",
  top: "50%",
  right: 0,
  translate: "0 -50%",
  padding: "10px 4px",
  border: 0,
  borderRadius: "6px 0 0 6px",
  background: "#1f252ed0",
  color: "#e4e8ee",
  font: "12px system-ui, sans-serif",
  writingMode: "vertical-rl",
  cursor: "pointer",
};
const UNSAVED_BUTTON: CSSProperties = { ...BUTTON, background: "#6b4d14" };

/**
 * `GameHost`, with a key and a button that open the scene editor over the game. The game stays in its world meanwhile, and
 * starts again if the scene was saved.
 * Import it dynamically behind `import.meta.env.DEV`, so that a production bundle has none of it.
 * @capability Edit the scene inside the running game
 */
export function GameEditor({ playable, toggleKey = "F2", ...play }: GameEditorProps): ReactNode {
  const live = useRef<{ world: PlayableWorld; controls: Controls }>(null);
  // Unsaved work is in this store, so it is kept whatever the props do.
  const [store] = useState(() => {
    const session = createEditorSession(playable.game.scene?.document ?? createEmptyEditorDocument());
    return Object.assign(createEditorStore({ session, playable }), { viewpoint: keptPlace(playable.game.name) });
  });
  const [isOpen, setOpen] = useState(store.viewpoint !== undefined);
  const isDirty = useSyncExternalStore(store.session.subscribe, store.session.isDirty);
  const game = useSavedGame(playable, store, isOpen);
  const watched = useMemo(() => {
    function Watcher(): null {
      const world = useGame();
      live.current = { world, controls: useControls() };
      // Another window has saved the scene, and the host has taken it.
      useEffect(() => {
        const follow = (): void => void (world.closedBy?.reason === "reload-required" && sceneFileOf(store).refresh());
        follow();
        return world.onStatus(follow);
      }, [world]);
      return null;
    }
    return withOverlay(game, Watcher);
  }, [store, game]);

  const toggle = useCallback(() => {
    if (!isOpen && live.current) {
      const { world, controls } = live.current;
      store.running = { world, document: game.game.scene?.document };
      store.viewpoint = viewpointOver(world, controls.aim());
    }
    // The HUD is not on the page while the editor is.
    if (!isOpen)
      store.set({
        hudPanels: [...document.querySelectorAll<HTMLElement>("[data-panel]")].flatMap(
          ({ dataset }) => dataset.panel ?? [],
        ),
      });
    if (document.pointerLockElement) document.exitPointerLock();
    setOpen(!isOpen);
  }, [store, game, isOpen]);

  useEffect(() => {
    const life = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      if (event.code !== toggleKey || event.repeat || event.defaultPrevented) return;
      event.preventDefault();
      toggle();
    };
    window.addEventListener("keydown", onKey, { signal: life.signal });
    // A dev server reloads the page when the game's code changes. Unsaved work comes back in an open editor.
    const onHide = (): void =>
      keepPlace(
        playable.game.name,
        store.viewport?.viewpoint() ?? (store.session.isDirty() ? store.viewpoint : undefined),
      );
    window.addEventListener("pagehide", onHide, { signal: life.signal });
    return () => life.abort();
  }, [store, playable, toggleKey, toggle]);

  return (
    <div style={FRAME}>
      <GameHost {...play} playable={watched} hidden={isOpen} />
      {isOpen ? (
        <SceneEditor store={store} onClose={toggle} />
      ) : (
        <button type="button" style={isDirty ? UNSAVED_BUTTON : BUTTON} onClick={toggle}>
          {isDirty ? "Unsaved edits are not in the game" : "Edit scene"} ({toggleKey})
        </button>
      )}
    </div>
  );
}
