import type { PlayableWorld, RenderPose, SceneEntity, SceneObject, Vec3 } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";
import { type ParticleAnchors, type ParticleBurst, ParticleField } from "@jgengine/core/vfx";
import { Group } from "three";
import { warnOnce } from "../models/warnOnce.js";
import type { InstanceLayer } from "../render/instanceLayer.js";
import type { Layer } from "../render/layer.js";
import { ParticleMesh } from "./particleMesh.js";

/** An effect at an entity is told of its feet. One this near to feet or the ground is drawn at the height of a chest. */
const GROUNDED = 0.15;
const CHEST_HEIGHT = 0.9;

/** The layers whose things carry emitters. */
export interface Things {
  readonly entities: InstanceLayer<SceneEntity>;
  readonly objects: InstanceLayer<SceneObject>;
}

/** Draws `ctx.particles`, and the `combat.vfx` cues. It must be updated after the things. */
export function createParticleLayer(
  world: PlayableWorld,
  things: Things,
  drawsVfx: boolean,
): Layer & Pick<ParticleField, "vfx"> {
  const { ctx } = world;
  const object = new Group();
  const anchors = anchorsOf(world, things);
  const focus: [number, number, number] = [0, 0, 0];
  const field = new ParticleField(0);
  let mesh = new ParticleMesh(field.pool);
  object.add(mesh);

  function lifted([x, y, z]: Vec3): Vec3 {
    const isLow =
      y - ctx.world.groundHeightAt(x, z, y) < GROUNDED || ctx.scene.entity.inRadius([x, y, z], GROUNDED).length > 0;
    return [x, isLow ? y + CHEST_HEIGHT : y, z];
  }

  const vfx: ParticleField["vfx"] = (cue) => field.vfx(cue);
  const { events } = ctx.game;
  const stops = [events.on<ParticleBurst>("particles.burst", (burst) => field.burst(burst))];
  if (drawsVfx)
    stops.push(events.on("combat.vfx", (cue) => vfx({ ...cue, from: lifted(cue.from), to: lifted(cue.to) })));
  const warn = (error: unknown): void => warnOnce(messageOf(error).replace(/\.$/, ""), "It is not drawn.");

  return {
    object,
    vfx,
    update({ seconds, graphics, focus: place }) {
      if (graphics.particleBudget !== field.budget) {
        mesh.release();
        field.setBudget(graphics.particleBudget);
        mesh = new ParticleMesh(field.pool);
        object.add(mesh);
      }
      field.follow(ctx.particles.emitters(), warn);
      field.advance(seconds, place.toArray(focus), anchors);
      mesh.upload();
    },
    dispose() {
      for (const stop of stops) stop();
      mesh.release();
    },
  };
}

function anchorsOf({ ctx, userId }: PlayableWorld, { entities, objects }: Things): ParticleAnchors {
  const byKind = new Map<string, ReturnType<ParticleAnchors["ofKind"]>>();
  const ownBody = { pose: [0, 0, 0, 0] as RenderPose };
  let groupedEntities: unknown;
  let groupedObjects: unknown;
  return {
    // In first person the player's body is not drawn, but what it gives off is.
    withId: (id) => entities.find(id) ?? (id === userId && ctx.sim.renderPose(id, ownBody.pose) ? ownBody : undefined),
    ofKind(kind) {
      if (groupedEntities !== entities.instances || groupedObjects !== objects.instances) byKind.clear();
      groupedEntities = entities.instances;
      groupedObjects = objects.instances;
      const all =
        byKind.get(kind) ?? [...entities.instances, ...objects.instances].filter(({ batch }) => batch.kind === kind);
      byKind.set(kind, all);
      return all;
    },
  };
}
