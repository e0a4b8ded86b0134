import { checkOptions } from "../base/checkOptions.js";
import { refuse } from "../base/result.js";
import { localStorageSaveBackend } from "../persist/saveBackend.js";
import { outcomeOf } from "../sim/commands.js";
import { copyInput } from "../sim/copyInput.js";
import type { GameContextOptions } from "./contextOptions.js";
import type { GameCommandMap } from "./defineCommand.js";
import type { GameDefinition } from "./defineGame.js";
import { createHeadlessRunner } from "./headlessRunner.js";
import type { PlayableWorld, WorldStatus } from "./playableWorld.js";

// One for all worlds, so that a world which opens waits for the last write of one that has just closed.
const DEFAULT_BACKEND = /* @__PURE__ */ localStorageSaveBackend();

/** How a solo world starts. */
export interface SoloWorldOptions<TCommands extends GameCommandMap>
  extends Pick<GameContextOptions, "content" | "seed" | "save" | "onError"> {
  readonly game: GameDefinition<TCommands>;
  /** Defaults to `"player"`. */
  readonly userId?: string;
}

/**
 * Runs a game in this process for one player, in the form that `connectWorld` gives. With `persist`, it loads its save
 * before its first step or command, and a save that cannot be loaded is reported and kept.
 * @capability Play solo with a renderer of my own
 */
export function createSoloWorld<TCommands extends GameCommandMap>(
  options: SoloWorldOptions<TCommands>,
): PlayableWorld<TCommands> {
  checkOptions("createSoloWorld", options, ["game", "userId", "content", "seed", "save", "onError"]);
  const { game, userId = "player", ...rest } = options;
  const backend = typeof game.persist === "object" ? game.persist.backend : undefined;
  const save = game.persist || options.save ? { backend: backend ?? DEFAULT_BACKEND, ...options.save } : undefined;
  const runner = createHeadlessRunner({ ...rest, save, definition: game, player: { userId } });
  let loading: Promise<void> | undefined = runner.ctx.game.save?.load().then(() => {
    loading = undefined;
  });
  const listeners = new Set<(status: WorldStatus) => void>();
  const left = { reason: "left" };
  let open = true;
  return {
    ctx: runner.ctx,
    userId,
    get status() {
      return open ? "connected" : "closed";
    },
    get closedBy() {
      return open ? null : left;
    },
    onStatus(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async run(name, ...[input]) {
      if (loading) await loading;
      if (!open) return refuse("closed");
      // Input takes the same trip through JSON as it does to a host, so a game that works solo works hosted.
      const copy = copyInput(input);
      return copy.ok ? outcomeOf(runner.command(name, copy.input)) : copy;
    },
    setInput: runner.input,
    advance(seconds) {
      if (open && !loading) runner.step(seconds);
    },
    async close() {
      if (!open) return;
      open = false;
      runner.dispose();
      for (const listener of [...listeners]) listener("closed");
      await runner.ctx.game.save?.dispose();
    },
  };
}
