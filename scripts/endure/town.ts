import { cos, DEFAULT_WALK_CODES, defineGame, defineKeyedStore, sin } from "@jgengine/core";

const WANDERERS = 100;

/** How many of each player's commands have applied. */
export const chores = defineKeyedStore("chores", 0, { private: true });

/** A game that is always changing, and whose state has a bound: what a chore makes, a timer takes away. */
export const town = defineGame({
  name: "town",
  simulation: { hz: 20 },
  input: DEFAULT_WALK_CODES,
  replication: { aoiRadius: 32 },
  commands: {
    chore: {
      apply(ctx) {
        const { userId } = ctx.player;
        const [x, y, z] = ctx.scene.entity.get(userId)?.position ?? [0, 0, 0];
        chores.update(ctx, userId, (count) => count + 1);
        const made = [
          ctx.scene.object.place("crate", x + 3, y, z),
          ctx.scene.entity.spawn("spark", { position: [x, y, z] }),
        ];
        ctx.time.schedule(2, "tidy", made);
        ctx.game.events.emit("chore", { userId });
      },
    },
    tidy: {
      serverOnly: true,
      apply(ctx, made) {
        const [object, entity] = made as string[];
        ctx.scene.object.remove(object);
        ctx.scene.entity.despawn(entity);
      },
    },
  },
  loop: {
    onInit(ctx) {
      for (let index = 0; index < WANDERERS; index++) ctx.scene.entity.spawn("goat", { id: `goat${index}` });
    },
    onNewPlayer(ctx, { userId }) {
      ctx.scene.entity.spawn("hero", { id: userId, role: "player", position: [ctx.rng() * 200 - 100, 0, 0] });
    },
    onPlayerLeave: (ctx, { userId }) => void ctx.scene.entity.despawn(userId),
    onTick(ctx) {
      for (let index = 0; index < WANDERERS; index++) {
        const [radius, angle] = [20 + index, index + (3 * ctx.time.now()) / (20 + index)];
        ctx.scene.entity.setPose(`goat${index}`, { position: [radius * sin(angle), 0, radius * cos(angle)] });
      }
    },
  },
});
