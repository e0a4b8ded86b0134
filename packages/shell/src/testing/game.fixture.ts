import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";

export const game = defineGame({
  name: "yard",
  simulation: { hz: 20 },
  input: { ...DEFAULT_WALK_CODES, tap: ["KeyT", "Mouse2"], fire: ["Mouse0"] },
  // So long that only leaving the page can cause a save.
  persist: { autosaveMs: 3_600_000 },
  commands: {
    tap: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "taps", 1) },
    paint: { apply: (ctx, text) => ctx.game.store.set("wall", text.repeat(20)) },
  },
  loop: {
    onInit: (ctx) => void ctx.scene.object.place("crate", 3, 0, 0),
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
  },
});
