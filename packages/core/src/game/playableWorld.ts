import type { Outcome, Refusal } from "../base/result.js";
import type { InputFrame } from "../input/inputFrame.js";
import type { CommandArguments, GameCommandMap } from "./defineCommand.js";
import type { GameContext } from "./gameContextTypes.js";

/** Whether a player's world is live. While it is `"reconnecting"`, the world stands still and commands wait. */
export type WorldStatus = "connected" | "reconnecting" | "closed";

/** A world as one player has it. Solo and hosted worlds both have this form, so an interface is written once. */
export interface PlayableWorld<TCommands extends GameCommandMap = GameCommandMap> {
  /** For reading. Change the world with `run` and `setInput`. */
  readonly ctx: GameContext;
  readonly userId: string;
  readonly status: WorldStatus;
  /** Why it closed: `left` after `close`, or `displaced` when its user joined from elsewhere, say. Null while open. */
  readonly closedBy: Refusal | null;
  /** Calls `listener` when `status` changes, until the function that it gives is called. */
  onStatus(listener: (status: WorldStatus) => void): () => void;
  /** Runs a command with input that JSON can carry. When it resolves with `ok`, `ctx` shows the command's writes. */
  run<TName extends keyof TCommands & string>(
    name: TName,
    ...input: CommandArguments<TCommands[TName]>
  ): Promise<Outcome>;
  /** Replaces the player's input. What is left out is not held. */
  setInput(frame: Partial<InputFrame>): void;
  /** Moves the world on by real seconds. A renderer calls it once for each frame that it draws. */
  advance(seconds: number): void;
  /** Leaves the world. */
  close(): Promise<void>;
}
