import type { Vec3 } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import { useGame } from "@jgengine/react";
import { GameHost, type PlayableGame, useControls } from "@jgengine/shell";
import { type ReactNode, useEffect, useState } from "react";
import type { EditorStore } from "../editorStore.js";
import { useEditor, useEditorState } from "../useEditor.js";
import { playtestOf } from "./gameOf.js";
import { withOverlay } from "./withOverlay.js";

/** Starts and stops play in place, as Ctrl+P does. */
export function PlayButton(): ReactNode {
  const store = useEditor();
  const isPlaying = useEditorState((state) => state.isPlaying);
  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (event.code !== "KeyP" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) store.set({ isPlaying: !store.get().isPlaying });
    }
    window.addEventListener("keydown", toggle, true);
    return () => {
      window.removeEventListener("keydown", toggle, true);
      store.set({ isPlaying: false });
    };
  }, [store]);
  return (
    <button
      type="button"
      title="Ctrl+P"
      aria-pressed={isPlaying}
      onClick={({ currentTarget }) => {
        // Left with the focus, it would take the space bar from the game.
        currentTarget.blur();
        store.set({ isPlaying: !isPlaying });
      }}
    >
      {isPlaying ? "Stop" : "Play"}
    </button>
  );
}

/** The game's own rules, solo on the unsaved document, from where the author was looking. */
export function Playtest(): ReactNode {
  const store = useEditor();
  const [made] = useState(() => makeGame(store));
  useEffect(() => {
    if (typeof made === "string") store.set({ isPlaying: false, notice: { text: made, isError: true } });
    return () => void (document.pointerLockElement && document.exitPointerLock());
  }, [store, made]);
  return <div className="jge-playtest">{typeof made !== "string" && <GameHost playable={made} />}</div>;
}

/** Gives the game, or why there is none. */
function makeGame(store: EditorStore): PlayableGame | string {
  try {
    const playable = playtestOf(store);
    const { viewport } = store;
    if (!viewport) return playable;
    const { position, target } = viewport.viewpoint();
    const start = { position: viewport.footing(), yaw: Math.atan2(target[0] - position[0], target[2] - position[2]) };
    return withOverlay(playable, () => <Start {...start} />);
  } catch (error) {
    return `The scene cannot be played: ${messageOf(error)}`;
  }
}

/** Moves the player's body, if the rules have given them one. */
function Start({ position, yaw }: { position: Vec3; yaw: number }): null {
  const { ctx, userId } = useGame();
  const controls = useControls();
  useEffect(() => {
    const body = ctx.player.possession.active(userId);
    if (ctx.scene.entity.get(body)) ctx.scene.entity.setPose(body, { position, rotationY: yaw });
    controls.turnTo(yaw);
  }, [ctx, userId, controls, position, yaw]);
  return null;
}
