import { createHeadlessRunner, defineGame, type GameContext, type GameDefinitionConfig } from "@jgengine/core";
import { checkNumber, checkOptions } from "@jgengine/core/internal";
import { type CartridgeRuntime, createCartridge } from "./runtime.js";
import { type CartridgeSpec, WASD_KEYBINDS, XP_GEM_BASE_TYPE } from "./spec.js";
import { testOfRunner } from "./testOfRunner.js";

type BootSpec = CartridgeSpec &
  Partial<
    Pick<
      GameDefinitionConfig,
      "name" | "world" | "physics" | "input" | "commands" | "assets" | "inventories" | "movement" | "stores"
    >
  >;

/** What `cartridgeSmokeTest` takes. */
export interface CartridgeSmokeOptions {
  /** How long a player who stands still may take to make a kill that leaves a gem. Defaults to 60. */
  readonly seconds?: number;
}

/**
 * Starts a cartridge headless, with one player, `"player"`. A gated run waits for `cart.begin(ctx)`. An error in the rules
 * is thrown from the step in which it happens.
 * @capability Test a cartridge headless
 */
export function bootCartridge(spec: BootSpec): { ctx: GameContext; cart: CartridgeRuntime } {
  const cart = createCartridge(spec);
  const { name = "cartridge", world, physics, input = WASD_KEYBINDS, assets, inventories, movement, stores } = spec;
  const { content, loop } = cart;
  const commands = { ...cart.commands, ...spec.commands };
  const definition = defineGame({
    name,
    world,
    physics,
    input,
    content,
    loop,
    commands,
    assets,
    inventories,
    movement,
    stores,
  });
  const errors: unknown[] = [];
  const { ctx } = createHeadlessRunner({ definition, onError: (error) => void errors.push(error) });
  ERRORS.set(ctx, errors);
  return { ctx, cart };
}

const ERRORS = new WeakMap<GameContext, unknown[]>();

/** Plays for some seconds, in steps of `step`, and takes the first offer of each draft. */
export function tickCartridge(ctx: GameContext, cart: CartridgeRuntime, seconds: number, step = 0.1): void {
  checkNumber("tickCartridge's step", step, 1e-4);
  const run = cart.run(ctx);
  const takeOffers = (): void => {
    while (run.offers.length > 0) {
      const { id } = run.offers[0];
      const refusal = cart.chooseUpgrade(ctx, id);
      if (refusal) throw ERRORS.get(ctx)?.shift() ?? new Error(`The upgrade "${id}" was refused: ${refusal.reason}.`);
    }
  };
  takeOffers();
  for (let left = checkNumber("tickCartridge's seconds", seconds, 0); left > 1e-9; left -= step) {
    ctx.sim.advance(Math.min(step, left));
    const errors = ERRORS.get(ctx)?.splice(0) ?? [];
    if (errors.length > 0) throw errors[0];
    takeOffers();
  }
}

/**
 * Adds tests to the file that calls it, under Vitest, `bun test` or `node --test`: the spec is valid, its world boots with
 * an avatar, and a run spawns an enemy, kills it and drops a gem.
 */
export function cartridgeSmokeTest(spec: BootSpec, options: CartridgeSmokeOptions = {}): void {
  checkOptions("cartridgeSmokeTest", options, ["seconds"]);
  const seconds = checkNumber("cartridgeSmokeTest's seconds", options.seconds ?? 60, 0);
  const name = spec.name ?? "The cartridge";

  testOfRunner(`${name} is valid, and boots with an avatar`, () => {
    const { ctx, cart } = bootCartridge(spec);
    if (!ctx.scene.entity.get(cart.run(ctx).playerId)) throw new Error("The player has no avatar in the world.");
  });

  testOfRunner(`${name} spawns an enemy, kills it and drops a gem`, () => {
    const { ctx, cart } = bootCartridge(spec);
    const run = cart.run(ctx);
    const has = (holds: (kind: string) => boolean): boolean => ctx.scene.entity.list().some(({ name }) => holds(name));
    cart.begin(ctx);
    tickCartridge(ctx, cart, run.countdown);
    let hasSpawned = false;
    for (let step = 0; step < seconds * 10 && !run.outcome; step++) {
      tickCartridge(ctx, cart, 0.1);
      hasSpawned ||= run.kills > 0 || has((kind) => Object.hasOwn(spec.enemies, kind));
      if (run.kills > 0 && has((kind) => kind === XP_GEM_BASE_TYPE)) return;
    }
    const missing = !hasSpawned ? "enemy spawned" : run.kills === 0 ? "enemy was killed" : "gem was dropped";
    throw new Error(`No ${missing} in ${Math.round(run.playingSeconds)} seconds, and the run is "${run.phase}".`);
  });
}
