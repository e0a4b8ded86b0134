import {
  cos,
  DEFAULT_WALK_CODES,
  defineGame,
  type GameContext,
  type GameDefinition,
  heightfield,
  sin,
} from "@jgengine/core";

/** Where the players are, and what each may be sent. */
export interface Layout {
  /** The side of the square in which players start, in metres. */
  readonly spread: number;
  readonly budgetBytesPerSecond?: number;
}

/** Ticks per second. */
export const HZ = 20;
/** The entities that are not players. */
export const ENTITIES = 10_000;
/** How far a player sees, in metres. */
export const VIEW_RADIUS = 64;

const SIDE = 1024;
const WANDERERS = 1000;
const KINDS = ["knight", "archer", "wolf", "crate"];

const heightAt = (x: number, z: number): number => 3 * sin(x / 23) + 2 * cos(z / 17);

/** The world of `replication`'s `world` workload, with avatars that the engine walks from their players' input. */
export function crowdGame({ spread, budgetBytesPerSecond }: Layout): GameDefinition {
  const ids = Array.from({ length: ENTITIES }, (_, index) => `e${index}`);
  const move = { position: [0, 0, 0] as [number, number, number], rotationY: 0 };

  function spawn(ctx: GameContext, kind: string, id: string, side: number): void {
    const [x, z] = [(ctx.rng() - 0.5) * side, (ctx.rng() - 0.5) * side];
    ctx.scene.entity.spawn(kind, { id, position: [x, heightAt(x, z), z], role: kind === "hero" ? "player" : "npc" });
  }

  function onTick(ctx: GameContext): void {
    const { entity } = ctx.scene;
    // Each wanderer has a circle of 20 m to itself, which it goes round at 5 m/s.
    for (let index = 0; index < WANDERERS; index++) {
      move.rotationY = ctx.time.now() / 4 + index;
      const x = ((index % 32) - 15.5) * 30 - 20 * cos(move.rotationY);
      const z = (Math.floor(index / 32) - 15.5) * 30 + 20 * sin(move.rotationY);
      move.position[0] = x;
      move.position[1] = heightAt(x, z);
      move.position[2] = z;
      entity.setPose(ids[index], move);
    }
    for (let hurt = 0; hurt < ENTITIES / 100; hurt++) {
      entity.stats.set(ids[Math.floor(ctx.rng() * ENTITIES)], "health", { current: Math.ceil(ctx.rng() * 100) });
    }
  }

  return defineGame({
    name: "crowd",
    simulation: { hz: HZ },
    input: DEFAULT_WALK_CODES,
    replication: { aoiRadius: VIEW_RADIUS, budgetBytesPerSecond },
    commands: { settle: { apply: (ctx) => void ctx.scene.entity.setPose(ctx.player.userId, { rotationY: 1 }) } },
    world: heightfield({ bounds: { w: SIDE, d: SIDE }, heightAt }),
    content: { entityById: () => ({ stats: { health: { max: 100 } } }) },
    loop: {
      onInit(ctx) {
        for (const [index, id] of ids.entries()) spawn(ctx, KINDS[index % KINDS.length], id, SIDE);
      },
      onNewPlayer: (ctx, { userId }) => spawn(ctx, "hero", userId, spread),
      onTick,
    },
  });
}
