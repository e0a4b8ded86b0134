import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";

const count = (name) => ({ apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, name, 1) });

export const game = defineGame({
  name: "pads",
  simulation: { hz: 20 },
  input: {
    ...DEFAULT_WALK_CODES,
    fire: { hold: ["KeyF", "PadWest", "Mouse0"], repeatMs: 200 },
    crouch: { toggle: ["KeyC", "PadEast"] },
    gas: ["KeyG", "PadRightTrigger"],
    bag: ["KeyB", "PadStart"],
  },
  commands: {
    fire: count("shots"),
    shake: { apply: (ctx) => ctx.input.rumble({ strong: 0.5, durationMs: 80 }) },
    order: { apply: (ctx, hit) => ctx.game.store.set("orders", [...(ctx.game.store.get("orders") ?? []), hit]) },
  },
  loop: {
    onInit(ctx) {
      for (const x of [-3, 3]) ctx.scene.object.place("crate", x, 0, 0, { instanceId: `crate${x}` });
      ctx.scene.entity.spawn("wolf", { id: "wolf", position: [0, 0, 4] });
    },
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
  },
});
