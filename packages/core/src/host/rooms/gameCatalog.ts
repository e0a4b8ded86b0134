import type { ErrorReporter } from "../../base/errors.js";
import { refuse } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { HostOutcome } from "../hostRefusal.js";
import type { Room } from "../room.js";
import type { RoomKeeper } from "../roomKeeper.js";
import { withDeadline } from "../withDeadline.js";
import { type GameRooms, type RoomPolicy, type RoomRules, resolveRoomRules } from "./roomRules.js";

/** What a catalog takes from its host. */
export interface GameCatalogOptions extends RoomPolicy {
  readonly keeper: RoomKeeper;
  readonly scheduler: Scheduler;
  readonly storeTimeoutMs: number;
  readonly onError: ErrorReporter;
  /** What a game says of rooms, or null if it is not hosted. */
  describeGame?(gameId: string): Promise<GameRooms | null>;
}

const MAX_LEARNT = 1000;

/** Finds a game's rules for a request that names none of its worlds. */
export class GameCatalog {
  /** Without `describeGame`: the rules of games with rooms, as their default worlds gave them. */
  private readonly learnt = new Map<string, RoomRules>();

  constructor(private readonly options: GameCatalogOptions) {}

  /** A default world that had to be loaded to tell stays loaded while `use` runs, and is not saved for that. */
  async withRules<T>(gameId: string, use: (rules: RoomRules) => Promise<HostOutcome<T>>): Promise<HostOutcome<T>> {
    const { keeper, describeGame } = this.options;
    const address = { gameId, serverId: gameId };
    const known = keeper.loadedAt(address)?.door.rules ?? this.learnt.get(gameId);
    if (known) return use(known);
    if (describeGame) {
      const described = await this.describe(gameId, describeGame);
      return described.ok ? use(described.rules) : described;
    }
    const found = await keeper.roomAt(address);
    return found.ok ? use(this.learn(found.room)).finally(() => found.room.closeIfUnused()) : found;
  }

  private learn({ gameId, door: { rules } }: Room): RoomRules {
    if (this.learnt.size >= MAX_LEARNT) this.learnt.clear();
    if (rules.isListed) this.learnt.set(gameId, rules);
    return rules;
  }

  private async describe(
    gameId: string,
    describeGame: (gameId: string) => Promise<GameRooms | null>,
  ): Promise<HostOutcome<{ rules: RoomRules }>> {
    const { scheduler, storeTimeoutMs, onError } = this.options;
    const name = JSON.stringify(gameId);
    try {
      const game = await withDeadline<GameRooms | null | undefined>(
        scheduler,
        storeTimeoutMs,
        describeGame(gameId),
        () => undefined,
      );
      if (game === undefined) throw new Error(`No answer came within storeTimeoutMs, ${storeTimeoutMs} ms.`);
      if (!game) return refuse("unknown-game", `This server has no game ${name}.`);
      return { ok: true, rules: resolveRoomRules(game, this.options) };
    } catch (error) {
      onError(error, `looking up game ${name}`);
      return refuse("world-unavailable", "The game could not be loaded. The server's log has the cause.");
    }
  }
}
