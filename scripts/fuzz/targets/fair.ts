import { DEFAULT_WALK_CODES, defineGame, defineKeyedStore, type GameContext } from "@jgengine/core";
import { createHostedWorldSession, type HostedWorldSession } from "@jgengine/core/runtime/hostedWorldSession";
import type { WorldSnapshot } from "@jgengine/core/runtime/worldSnapshot";

const tickets = defineKeyedStore("tickets", { left: 3, seats: ["a"] }, { private: true });

function play(ctx: GameContext): void {
  const { userId } = ctx.player;
  tickets.update(ctx, userId, ({ left }) => ({ left: left - 1, seats: ["é😀"] }));
  ctx.game.economy.grant(userId, "gold", 2.5);
  ctx.game.events.emit("played", { userId, far: 1e300 });
  ctx.scene.object.place("stall", 9 * ctx.rng(), 0, 2, { rotation: 1 });
  ctx.scene.entity.stats.delta("goat", "hp", -0.5);
  ctx.scene.entity.despawn("kid");
  ctx.time.schedule(0.2, "ring", [1, null]);
}

/** A small game whose frames, saves and recordings have every kind of record in them. */
export const fair = defineGame({
  name: "fair",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  replication: { aoiRadius: 16 },
  content: { entityById: () => ({ stats: { hp: { max: 4 } } }), objectById: () => ({ size: [1, 1, 1] }) },
  commands: {
    play: { apply: play },
    ring: { serverOnly: true, apply: (ctx, bell) => void ctx.game.store.set("rang", bell ?? null) },
  },
  loop: {
    onInit(ctx) {
      ctx.scene.entity.spawn("goat", { id: "goat", meta: { tame: true }, movement: { walkSpeed: 2 } });
      ctx.scene.entity.spawn("goat", { id: "kid", position: [3, 0, 1] });
    },
    onTick(ctx) {
      const tick = ctx.sim.tick();
      if (ctx.scene.entity.get("goat")) ctx.scene.entity.setPose("goat", { position: [(tick % 7) ** 2, 0, tick % 2] });
    },
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
    onPlayerLeave: (ctx, { userId }) => void ctx.scene.entity.despawn(userId),
  },
});

/** A new world of that game. */
export function openFair(): HostedWorldSession {
  return createHostedWorldSession({ definition: fair, seed: "fair" });
}

/** Has two players do a little of everything. */
export function visit(session: HostedWorldSession): void {
  for (const userId of ["ann", "bo"]) session.join(userId);
  session.input("ann", { held: ["moveForward"], look: { yaw: 1, pitch: 0 } });
  session.tick(0.05);
  session.command("ann", "play", {});
  session.leave("bo");
  session.tick(0.05);
}

/** The fair's saved state after a visit. */
export function savedFair(): WorldSnapshot {
  const session = openFair();
  visit(session);
  return session.runner().context().snapshot();
}
