import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { defineScene } from "@jgengine/core/scene";

/** A marker of this kind stands for three posts. */
const fence = ({ position: [x, , z] }) => ({
  objects: [-1, 0, 1].map((aside) => ({ catalogId: "post", position: [x + aside, 0, z + 1.5], grounded: true })),
});

/** The rules of the browser tests, over a scene's text. They place a well and a sheep of their own. */
export function gameOver(json) {
  return defineGame({
    name: "keep",
    input: DEFAULT_WALK_CODES,
    persist: true,
    scene: defineScene(json ?? { version: 1 }, { kinds: { fence } }),
    loop: {
      onInit(ctx) {
        ctx.scene.object.place("well", 8, 0, 0, { instanceId: "well" });
        ctx.scene.entity.spawn("sheep", { id: "sheep", position: [8, 0, 3] });
      },
      onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
    },
  });
}
