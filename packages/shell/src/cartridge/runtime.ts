import {
  type GameCommandMap,
  type GameContext,
  type GameContextContent,
  type GameContextEntityEntry,
  type GameLoop,
  perContext,
  type Refusal,
} from "@jgengine/core";
import { admitPlayer, advanceRun, beginRun, releasePlayer, resetRun, takeUpgrade } from "./rules/flow.js";
import { diceOf, type Play, partsOf } from "./rules/parts.js";
import { viewRun } from "./rules/viewRun.js";
import { weaponSlots } from "./rules/weapons.js";
import { throwProblems } from "./shapes.js";
import {
  type CartridgeAbilitySlot,
  type CartridgeRun,
  type CartridgeSpec,
  HIT_EFFECT,
  XP_GEM_BASE_TYPE,
} from "./spec.js";
import { validateCartridge } from "./validate.js";

/** A spec as the `content`, `loop` and `commands` of a game. It holds no state, so it serves any number of worlds. */
export interface CartridgeRuntime {
  readonly content: GameContextContent;
  readonly loop: Required<GameLoop>;
  /** `begin`, `chooseUpgrade` with `{ offerId }`, and with `flow.restart`, `restart`. Others get `not-your-run`. */
  readonly commands: GameCommandMap;
  run(ctx: GameContext): CartridgeRun;
  /** Every weapon, in the spec's order. */
  weaponKit(ctx: GameContext): readonly CartridgeAbilitySlot[];
  /** Leaves the start screen. Gives null, or `already-begun`. */
  begin(ctx: GameContext): Refusal | null;
  /** Takes one of the run's `offers`. Gives null, or `not-offered`. */
  chooseUpgrade(ctx: GameContext, offerId: string): Refusal | null;
}

/**
 * Makes the rules of a survivor game, with no React or three. A spec with problems throws, and lists them.
 * @capability Run a cartridge's rules without its screens
 */
export function createCartridge(spec: CartridgeSpec): CartridgeRuntime {
  throwProblems(validateCartridge(spec));
  const parts = partsOf(spec);
  const playOf = perContext(
    (ctx: GameContext): Play => ({ ...parts, ctx, dice: diceOf(ctx, spec.seed), run: viewRun(ctx, parts) }),
  );
  const command = (apply: (play: Play, input: unknown) => Refusal | null): GameCommandMap[string] => ({
    apply: (ctx: GameContext, input: unknown) =>
      ctx.player.userId === playOf(ctx).run.playerId ? apply(playOf(ctx), input) : { reason: "not-your-run" },
  });
  const restart = command((play) => {
    resetRun(play, play.run.playerId);
    return beginRun(play);
  });
  const commands: GameCommandMap = {
    begin: command(beginRun),
    chooseUpgrade: command((play, input) => takeUpgrade(play, (input as { offerId: string } | null)?.offerId ?? "")),
    ...(spec.flow?.restart && { restart }),
  };
  const asActor = (ctx: GameContext, name: string, input?: unknown): Refusal | null => {
    const result = ctx.game.commands.runAs(playOf(ctx).run.playerId, name, input);
    return result.status === "rejected" ? { reason: result.reason } : null;
  };

  return {
    content: contentOf(spec),
    commands,
    loop: {
      onInit(ctx) {
        for (const [name, definition] of Object.entries(commands)) {
          if (!ctx.game.commands.has(name)) ctx.game.commands.define(name, definition);
        }
      },
      onNewPlayer: (ctx, { userId } = ctx.player) => admitPlayer(playOf(ctx), userId),
      onPlayerLeave: (ctx, { userId } = ctx.player) => releasePlayer(playOf(ctx), userId),
      onTick: (ctx, dt) => advanceRun(playOf(ctx), dt),
    },
    run: (ctx) => playOf(ctx).run,
    weaponKit: (ctx) => weaponSlots(playOf(ctx)),
    begin: (ctx) => asActor(ctx, "begin"),
    chooseUpgrade: (ctx, offerId) => asActor(ctx, "chooseUpgrade", { offerId }),
  };
}

function contentOf({ player, enemies, content }: CartridgeSpec): GameContextContent {
  const fighter = (role: "player" | "enemy", health: number, walkSpeed: number): GameContextEntityEntry => ({
    role,
    movement: { walkSpeed },
    stats: { health: { max: health } },
    receive: { [HIT_EFFECT]: { order: ["health"] }, heal: { order: ["health"], restores: true } },
  });
  const entries = new Map<string, GameContextEntityEntry>([
    [player.kind, fighter("player", player.health, player.walkSpeed)],
    [XP_GEM_BASE_TYPE, { role: "prop" }],
  ]);
  for (const [kind, enemy] of Object.entries(enemies))
    entries.set(kind, fighter("enemy", enemy.health, enemy.walkSpeed));
  return { ...content, entityById: (kind) => entries.get(kind) ?? content?.entityById?.(kind) };
}
