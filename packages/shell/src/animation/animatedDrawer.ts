// Every instance has a graph, in view or not, so that a death or a footfall behind the camera still counts. Only those
// that have come into view have a skeleton. The further away one is, the more seconds it saves up between two poses.

import type { AnimClips, AnimGraphOutput } from "@jgengine/core/anim/animGraph";
import { onAnimTriggers, ShownAnimation } from "@jgengine/core/anim/driver";
import { type Box3, type Object3D, Vector3 } from "three";
import { type Copy, CopyDrawer } from "../models/copyDrawer.js";
import { type CopyOptions, copyModel } from "../models/copyModel.js";
import type { DrawerOptions } from "../models/createDrawer.js";
import type { Drawer, Drawn, Shown } from "../models/drawer.js";
import { hashText } from "../render/hashText.js";
import type { Frame } from "../render/layer.js";
import type { Rig } from "./createRig.js";
import { PosedCopy } from "./posedCopy.js";

export { createRig } from "./createRig.js";

const DETAIL_DISTANCE = 30;
/** Seconds between two steps: beyond the detail distance, beyond twice that, and out of view. */
const PERIODS = { far: 1 / 20, further: 1 / 10, unseen: 1 / 4 };
const place = new Vector3();

interface Actor {
  readonly instance: Drawn;
  readonly animation: ShownAnimation;
  /** From 0 to 1. It spreads the steps of a crowd over the frames. */
  readonly stagger: number;
  /** Game seconds since its last step. */
  owed: number;
  /** It steps in the next frame, however far it is. */
  isUrgent: boolean;
  /** The number of the last frame in which it was in view. */
  seenIn: number;
}

/** Draws each instance as a copy of a model, posed by a graph of its own. */
export class AnimatedDrawer implements Drawer {
  readonly object: Object3D;
  private readonly copies: CopyDrawer;
  private readonly actors = new Map<string, Actor>();
  private readonly stopListening: (() => void) | undefined;
  private frames = 0;
  private clock = 0;

  constructor(
    readonly bounds: Box3,
    private readonly rig: Rig,
    model: CopyOptions,
    private readonly world: Pick<DrawerOptions, "ctx" | "seam">,
  ) {
    this.copies = new CopyDrawer(bounds, (instance) => this.createCopy(model, instance));
    this.object = this.copies.object;
    if (world.seam !== "entity") return;
    this.stopListening = onAnimTriggers(world.ctx, (id, trigger, event) => {
      const actor = this.actors.get(id);
      if (!actor) return;
      // The time that it was owed passed before the trigger.
      actor.owed = Math.min(actor.owed, PERIODS.far);
      actor.isUrgent = true;
      actor.animation.trigger(trigger, event);
    });
  }

  draw(shown: Shown, frame: Frame): void {
    const { time } = this.world.ctx;
    const dt = time.isPaused() ? 0 : frame.seconds * time.speed();
    this.frames++;
    this.clock += dt;
    for (const instance of shown.everyone) this.actorOf(instance);
    for (const actor of this.actors.values()) actor.owed += dt;
    this.copies.draw(shown, frame);
    for (const actor of this.actors.values()) {
      if (actor.seenIn !== this.frames && this.isDue(actor, PERIODS.unseen)) this.step(actor);
    }
  }

  release(instance: Drawn): void {
    this.actors.delete(instance.id);
    this.copies.release(instance);
  }

  dispose(): void {
    this.stopListening?.();
    this.copies.dispose();
  }

  private actorOf(instance: Drawn): Actor {
    const { id, size = 1 } = instance;
    const known = this.actors.get(id);
    if (known) return known;
    const { ctx } = this.world;
    const seam = this.world.seam === "entity" ? "entity" : "object";
    const { graph, clips } = this.rig;
    const animation = new ShownAnimation({ ctx, seam, id, graph, clips: size === 1 ? clips : resized(clips, size) });
    const actor = { instance, animation, stagger: hashText(id), owed: 0, isUrgent: true, seenIn: -1 };
    this.actors.set(id, actor);
    return actor;
  }

  private createCopy(model: CopyOptions, instance: Drawn): Copy {
    const { object, scene, update, dispose } = copyModel(model, instance);
    const posed = new PosedCopy(this.world.ctx, instance.id, object, scene, this.rig);
    const { detailDistance = DETAIL_DISTANCE } = this.rig.config;
    return {
      object,
      dispose,
      update: (frame) => {
        update(frame);
        const actor = this.actorOf(instance);
        const distance = object.getWorldPosition(place).distanceTo(frame.camera.position);
        const isNear = distance <= detailDistance;
        const isBack = actor.seenIn !== this.frames - 1;
        actor.seenIn = this.frames;
        const period = distance > 2 * detailDistance ? PERIODS.further : PERIODS.far;
        if (!isNear && !isBack && !this.isDue(actor, period)) return;
        const dt = actor.owed;
        posed.pose(this.step(actor), actor.animation, isNear, frame.focus, dt);
      },
    };
  }

  private isDue({ owed, stagger, isUrgent }: Actor, period: number): boolean {
    return isUrgent || Math.floor(this.clock / period + stagger) > Math.floor((this.clock - owed) / period + stagger);
  }

  private step(actor: Actor): AnimGraphOutput {
    const [x, y, z, yaw] = actor.instance.pose;
    const output = actor.animation.advance(actor.owed, [x, y, z], yaw);
    actor.owed = 0;
    actor.isUrgent = output.clips.some(({ rootMotion }) => rootMotion);
    return output;
  }
}

/** A larger instance takes longer strides. */
function resized(clips: AnimClips, size: number): AnimClips {
  const entries = Object.entries(clips).map(([name, clip]) => [name, { ...clip, speed: (clip.speed ?? 0) * size }]);
  return Object.fromEntries(entries);
}
