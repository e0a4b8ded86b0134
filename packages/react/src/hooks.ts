import type {
  GameCommandMap,
  GameContext,
  InventorySlot,
  LoopPlayer,
  PlayableWorld,
  Refusal,
  StatValue,
  WorldStatus,
} from "@jgengine/core";
import type { CurrencyDefinition } from "@jgengine/core/economy/currency";
import { type GamePhase, gamePhase, setGamePhase } from "@jgengine/core/game/gamePhase";
import { checkNumber } from "@jgengine/core/internal";
import { useCallback, useSyncExternalStore } from "react";
import { useSyncExternalStoreWithSelector } from "use-sync-external-store/with-selector";
import { useGameScope } from "./gameScope.js";
import { sameData } from "./sameData.js";

/**
 * The world, for `run` and `setInput`. Write `useGame<typeof game.commands>()` to have commands type-checked. It throws
 * under a provider that has only a context.
 * @capability Run a command from a button
 */
export function useGame<TCommands extends GameCommandMap = GameCommandMap>(): PlayableWorld<TCommands> {
  const { world } = useGameScope();
  if (!world) throw new Error("useGame needs <GameProvider world>. With only a context, use useGameContext.");
  return world as PlayableWorld<TCommands>;
}

/**
 * Runs `selector` after each commit, and re-renders when its result changes. By default arrays and plain objects are
 * compared by content, so a selector may build new ones.
 * @capability Show anything that can be read from the world
 */
export function useGameStore<T>(selector: (ctx: GameContext) => T, isEqual: (a: T, b: T) => boolean = sameData): T {
  const { ctx } = useGameScope();
  return useSyncExternalStoreWithSelector(ctx.subscribe, ctx.version, ctx.version, () => selector(ctx), isEqual);
}

/** The local player. */
export function usePlayer(): LoopPlayer {
  return useGameStore(({ player }) => ({ userId: player.userId, isNew: player.isNew }));
}

/**
 * The local player's balance of a currency.
 * @capability Show the player's money
 */
export function useCurrency(currency: CurrencyDefinition | string): number {
  return useGameStore((ctx) => ctx.game.economy.balance(ctx.player.userId, currency));
}

/**
 * The slots of one of the local player's inventories, or of another owner's if it is sent. An empty slot is null.
 * @capability Show the player's items
 */
export function useInventory(inventoryId: string, ownerId?: string): readonly InventorySlot[] {
  return useGameStore((ctx) => ctx.game.inventories.of(ownerId ?? ctx.player.userId).state(inventoryId).slots);
}

/**
 * One stat of an entity, or null if it has no such stat or is out of view.
 * @capability Show a health bar
 */
export function useEntityStat(entityId: string, stat: string): StatValue | null {
  return useGameStore((ctx) => ctx.scene.entity.stats.get(entityId, stat));
}

/** A reading of game time. */
export interface GameClock {
  /** Game seconds, rounded down to the hook's step. */
  readonly now: number;
  readonly paused: boolean;
  /** Game seconds per real second. */
  readonly speed: number;
}

/**
 * Game time in steps of `stepSeconds`, so that a clock on the screen does not re-render at every tick.
 * @capability Show a timer
 */
export function useGameClock(stepSeconds = 1): GameClock {
  checkNumber("The step of useGameClock", stepSeconds, 0.001);
  return useGameStore(({ time }) => ({
    // A sum of ticks can fall a few bits short of the step that it has reached.
    now: Math.floor(time.now() / stepSeconds + 1e-9) * stepSeconds,
    paused: time.isPaused(),
    speed: time.speed(),
  }));
}

/** Whether a world is live, and if it has closed, why. */
export interface ConnectionStatus {
  readonly status: WorldStatus;
  readonly closedBy: Refusal | null;
}

/**
 * The state of the link to the world. A bare context, like an open solo world, is always connected.
 * @capability Show whether the player is connected
 */
export function useConnectionStatus(): ConnectionStatus {
  const { world } = useGameScope();
  const subscribe = useCallback((notify: () => void) => world?.onStatus(notify) ?? (() => {}), [world]);
  const read = (): WorldStatus => world?.status ?? "connected";
  return { status: useSyncExternalStore(subscribe, read, read), closedBy: world?.closedBy ?? null };
}

/** A world's phase, and a way to set it. */
export interface GamePhaseState {
  readonly phase: GamePhase;
  /** For a solo game. A hosted world's phase is set by its rules, so there this throws: run a command. */
  setPhase(phase: GamePhase): void;
}

/**
 * The phase that `setGamePhase` set.
 * @capability Show a menu or a result screen
 */
export function useGamePhase(): GamePhaseState {
  const { ctx } = useGameScope();
  const setPhase = useCallback((phase: GamePhase) => setGamePhase(ctx, phase), [ctx]);
  return { phase: useGameStore(gamePhase), setPhase };
}
