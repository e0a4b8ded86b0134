import type { PlayableWorld } from "@jgengine/core";
import type { Aim } from "@jgengine/shell";
import { Vector3 } from "three";
import type { Viewpoint } from "../editorStore.js";

/** Metres behind and above the player. */
const [BACK, UP] = [14, 11];

/** A view from above of the player's body, or of the ground under a game's camera, facing as that does. */
export function viewpointOver({ ctx, userId }: PlayableWorld, { origin: [x, , z], direction }: Aim): Viewpoint {
  const target = ctx.scene.entity.get(ctx.player.possession.active(userId))?.position ?? [
    x,
    ctx.world.groundHeightAt(x, z),
    z,
  ];
  const yaw = Math.atan2(direction[0], direction[2]);
  const position = new Vector3().setFromCylindricalCoords(BACK, yaw + Math.PI, UP).add(new Vector3(...target));
  position.y = Math.max(position.y, ctx.world.groundHeightAt(position.x, position.z) + 2);
  return { position: position.toArray(), target };
}
