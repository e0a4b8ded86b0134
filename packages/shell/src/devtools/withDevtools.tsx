import type { GameCommandMap } from "@jgengine/core";
import { devtools, formatLogMessage, type ScanMeta } from "@jgengine/core/devtools/devtools";
import { navMeshesOf, navMeshLines } from "@jgengine/core/devtools/inspect";
import { checkFlag, checkList, checkOptions, checkString } from "@jgengine/core/internal";
import type { NavMesh } from "@jgengine/core/nav/navMesh";
import type { PlayableGame } from "../defineGame.js";
import { DevtoolsOverlay } from "./DevtoolsOverlay.js";
import { loadOverrides } from "./savedOverrides.js";
import { SceneProbe } from "./scene/SceneProbe.js";
import type { DevtoolsSession } from "./session.js";

/** What the overlay is given beyond the game. */
export interface DevtoolsOptions {
  /** The `KeyboardEvent.code` that opens and closes it. Defaults to `"F3"`. */
  readonly key?: string;
  /** Whether it starts open. */
  readonly open?: boolean;
  /** The exports of a module, from `import * as tuning`. Each field of each table gets a control. */
  readonly tuning?: object;
  /** Ranges, kinds and labels for some of those fields, by paths such as `"HERO.speed"`. */
  readonly meta?: ScanMeta;
  /** Meshes to draw besides those of the game's scene and its `defineNavAgents` systems. */
  readonly navMeshes?: readonly NavMesh[];
  /** Where `editorHostPlugin` answers, if not on this page's own server. */
  readonly saveUrl?: string;
}

let isListening = false;

/**
 * Gives a game with the devtools overlay, and applies its saved overrides. Call it once, outside any component, and
 * import it dynamically behind `import.meta.env.DEV`, so that a production bundle has none of it.
 * @capability See why a frame is slow, inspect entities and draw colliders
 */
export function withDevtools<TCommands extends GameCommandMap>(
  playable: PlayableGame<TCommands>,
  options: DevtoolsOptions = {},
): PlayableGame<TCommands> {
  if (!playable?.presentation) throw new TypeError("withDevtools takes a game from the shell's defineGame.");
  checkOptions("withDevtools", options, ["key", "open", "tuning", "meta", "navMeshes", "saveUrl"]);
  const { game, hasScene, presentation } = playable;
  const key = checkString("withDevtools: key", options.key ?? "F3");
  const startsOpen = checkFlag("withDevtools: open", options.open);
  const saveUrl = options.saveUrl === undefined ? undefined : checkString("withDevtools: saveUrl", options.saveUrl);
  const given = checkList("withDevtools: navMeshes", options.navMeshes ?? []);
  const navMeshes = [...new Set([...navMeshesOf(game), ...given])].map(navMeshLines);
  listenToPage();
  devtools.discover.scanModule(options.tuning ?? {}, options.meta);
  const drawn = { colliders: false, navMesh: false, viewCells: false, selectedId: null };
  const session: DevtoolsSession = { game, hasScene, key, saveUrl, navMeshes, drawn, loaded: loadOverrides(game.name) };
  const { GameUI, WorldOverlay } = presentation;
  return {
    ...playable,
    presentation: {
      ...presentation,
      GameUI: () => (
        <>
          {GameUI && <GameUI />}
          <DevtoolsOverlay session={session} startsOpen={startsOpen} />
        </>
      ),
      WorldOverlay: () => (
        <>
          {WorldOverlay && <WorldOverlay />}
          <SceneProbe session={session} />
        </>
      ),
    },
  };
}

/** It starts before the world does, so that what `onInit` prints is kept. */
function listenToPage(): void {
  if (isListening || typeof window === "undefined") return;
  isListening = true;
  const note = (error: unknown): void => devtools.logs.push("error", formatLogMessage(["Uncaught", error]));
  devtools.logs.captureConsole(console);
  window.addEventListener("error", (event) => note(event.error ?? event.message));
  window.addEventListener("unhandledrejection", (event) => note(event.reason));
}
