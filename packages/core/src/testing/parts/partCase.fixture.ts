import type { GameDefinitionConfig } from "../../game/defineGame.js";
import type { GameContext } from "../../game/gameContextTypes.js";

/**
 * One stateful part, for `statefulParts.test.ts`. Any other `*.fixture.ts` here exports a list of them as `cases`.
 * The game runs at 20 Hz. "ann" and "bob" are in it, each with an avatar of kind "hero" at the origin, which is
 * spawned before the game's own `onNewPlayer`.
 */
export interface PartCase {
  readonly name: string;
  /** What a game adds to use the part: systems, content, hooks and so on. */
  readonly game?: Partial<GameDefinitionConfig>;
  /** Every table that the part adds, and who may see it. It is empty if the part keeps to those that all games have. */
  readonly tables: Readonly<Record<string, "all" | "owner" | "nobody">>;
  /** Uses the part, in a command of ann's. A quarter of a second then passes before the world is saved or looked at. */
  act(ctx: GameContext): void;
  /** Uses it further, in a later command of ann's. Two seconds then pass. */
  more(ctx: GameContext): void;
  /** What the part's own methods say of it, as plain data. It must work on a mirror too. */
  read(ctx: GameContext): unknown;
  /** What `read` gives after `act`, on the host and on each player's mirror. A mirror defaults to the host's. */
  readonly sees: { readonly host: unknown; readonly ann?: unknown; readonly bob?: unknown };
  /** Texts of the part's state that must be in no byte that bob is sent. */
  readonly secrets?: readonly string[];
}
