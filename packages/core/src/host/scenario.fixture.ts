import { cos, DEFAULT_WALK_CODES, defineKeyedStore, heightfield, seededRng, sin } from "../index.js";

export const TICKS = 600;

const catches = defineKeyedStore("catches", 0, { private: true });

function hunt(ctx) {
  const { userId } = ctx.player;
  const [prey] = ctx.scene.entity.inRadius(userId, 12);
  if (prey === undefined) return { reason: "nothing-near" };
  ctx.scene.entity.stats.delta(prey, "hp", -4 * ctx.rng());
  if (ctx.scene.entity.stats.get(prey, "hp").current > 1) return null;
  ctx.scene.entity.despawn(prey);
  ctx.game.events.emit("caught", userId);
  ctx.time.schedule(2 + ctx.rng(), "breed");
  return null;
}

const breed = (ctx) => void ctx.scene.entity.spawn("hare", { position: [20 * ctx.rng(), 0, 20 * ctx.rng()] });

/** A small game that uses every kind of state, and one player's part in it, tick by tick. */
export const scenario = {
  game: {
    name: "scenario",
    simulation: { hz: 20 },
    input: { ...DEFAULT_WALK_CODES, hunt: ["KeyE"] },
    replication: { aoiRadius: 16 },
    world: heightfield({ bounds: { w: 60, d: 60 }, heightAt: (x, z) => sin(x / 5) + cos(z / 7) }),
    content: { entityById: () => ({ stats: { hp: { max: 4 } } }), objectById: () => ({ size: [3, 1, 2] }) },
    commands: {
      hunt: { apply: hunt },
      breed: { serverOnly: true, apply: breed },
      build: {
        apply(ctx, rotation) {
          const [x, y, z] = ctx.scene.entity.get(ctx.player.userId).position;
          ctx.scene.object.place("hut", x + ctx.rng(), y, z + 2, { rotation });
          return ctx.game.economy.charge(ctx.player.userId, "gold", 3);
        },
      },
    },
    systems: [
      {
        id: "hares",
        tick: { type: "fixed", rate: 7 },
        update({ scene: { entity }, rng }, dt) {
          for (const id of entity.ids().filter((each) => each !== "ann")) {
            if (!entity.blackboard.has(id, "goal") || rng() < 0.1)
              entity.blackboard.set(id, "goal", [20 * rng(), 0, 20 * rng()]);
            entity.moveTowardCommit(id, entity.blackboard.get(id, "goal"), { speed: 3, dt, face: true });
          }
        },
        events: {
          caught: (ctx, userId) =>
            ctx.game.economy.grant(
              userId,
              "gold",
              catches.update(ctx, userId, (n) => n + 1),
            ),
        },
      },
    ],
    loop: {
      onInit(ctx) {
        const count = (key) => () => ctx.game.store.set(key, (ctx.game.store.get(key) ?? 0) + 1);
        for (let i = 0; i < 30; i++) breed(ctx);
        for (let i = 0; i < 8; i++) ctx.scene.object.place("rock", 3 * i, 0, 20 * ctx.rng(), { rotation: i });
        ctx.time.every(0.7, count("beats"));
        ctx.time.after(6, count("dawn"));
      },
      onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
    },
  },

  act(tick, player) {
    const rng = seededRng(tick);
    const actions = ["moveForward", "moveForward", "moveLeft", "sprint", "jump", "hunt"];
    if (rng() < 0.3) player.input({ held: actions.filter(() => rng() < 0.5), look: { yaw: tick / 15, pitch: 0 } });
    if (rng() < 0.05) player.command("build", rng());
  },
};
