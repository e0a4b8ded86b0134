import { checkOptions } from "../base/checkOptions.js";
import { checkInputFrame, type InputFrame } from "../input/inputFrame.js";
import type { CommandResult } from "../sim/commandRegistry.js";
import type { SimContextState } from "../sim/simContext.js";
import type { SimAdvanceResult } from "../sim/simLoop.js";
import { CONTEXT_OPTIONS, type GameContextOptions } from "./contextOptions.js";
import type { GameContext } from "./gameContextTypes.js";
import { SoloSimulation } from "./soloSimulation.js";

/** A player's input for a headless step. What is left out is not held. */
export type HeadlessInput = Partial<InputFrame>;

/** How a headless game starts. `player.userId` defaults to `"player"`. */
export type HeadlessRunnerOptions = GameContextOptions;

/** A game with one player and no renderer, stepped by its caller. */
export interface HeadlessRunner {
  readonly ctx: GameContext;
  readonly userId: string;
  /** Advances by real seconds. Input stays in force until other input is given. One call takes at most the game's `maxCatchUpSteps`. */
  step(seconds: number, input?: HeadlessInput): SimAdvanceResult;
  /** Gives input without advancing. */
  input(input: HeadlessInput): void;
  /** Runs a command as the player, through the checks that a client's command gets. */
  command(name: string, input?: unknown): CommandResult<GameContext>;
  /** The number of steps taken. */
  tick(): number;
  snapshot(): SimContextState;
  restore(state: SimContextState): void;
  /** Frees the memory of its physics backend, if it has one. */
  dispose(): void;
}

/**
 * Starts a game: runs `onInit`, and joins its one player.
 * @capability Test rules with one player
 */
export function createHeadlessRunner(options: HeadlessRunnerOptions): HeadlessRunner {
  checkOptions("createHeadlessRunner", options, CONTEXT_OPTIONS);
  const player = options.player ?? { userId: "player" };
  const { userId } = player;
  const simulation = new SoloSimulation({ ...options, player });
  const { ctx } = simulation;
  simulation.boot();
  const joined = simulation.join(userId, player.isNew);
  if (!joined.ok) throw new Error(`Player "${userId}" could not join: ${joined.reason}. ${joined.detail ?? ""}`.trim());

  const input = (frame: HeadlessInput): void => simulation.input(userId, checkInputFrame(frame));
  return {
    ctx,
    userId,
    step(seconds, frame) {
      if (frame) input(frame);
      return ctx.sim.advance(seconds);
    },
    input,
    command: (name, payload) => simulation.command(userId, name, payload),
    tick: ctx.sim.tick,
    snapshot: ctx.sim.snapshot,
    restore: ctx.sim.restore,
    dispose: () => simulation.physics?.release(),
  };
}
