import type { PlayableWorld, SceneEntity, Vec3 } from "@jgengine/core";
import type { ParticleField } from "@jgengine/core/vfx";
import type { Rig } from "../camera/rig.js";
import type { InstanceLayer } from "../render/instanceLayer.js";
import type { Layer } from "../render/layer.js";

const MAX_STRENGTH = 2;

/** Draws the `combat.hitReaction` cues: a flinch and sparks, and for the player's own body a jolt and red edges. */
export function createHitReactions(
  { ctx, userId }: PlayableWorld,
  entities: InstanceLayer<SceneEntity>,
  rig: Rig,
  vfx: ParticleField["vfx"],
): Layer {
  const stop = ctx.game.events.on("combat.hitReaction", ({ instanceId, position: [x, y, z], strength: given }) => {
    const strength = Math.min(given, MAX_STRENGTH);
    if (strength === 0) return;
    if (instanceId === ctx.player.possession.active(userId)) {
      rig.shake(0.3 * strength);
      rig.screen.add({ kind: "vignette", label: "hit", opacity: 0.4 * strength, durationMs: 400 });
    }
    const instance = entities.find(instanceId);
    if (!instance) return;
    instance.flinch(strength);
    const at: Vec3 = [x, y + 0.6 * instance.batch.height * instance.size, z];
    vfx({ kind: "spark", from: at, to: at, radius: 0.4 + 0.4 * strength, durationMs: 180 });
  });
  return { update() {}, dispose: stop };
}
