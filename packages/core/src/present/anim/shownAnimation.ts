import { exp } from "../../math/exponential.js";
import { lengthOf, lerpPoint, type Vec3, ZERO } from "../../math/vec3.js";
import { STATE } from "../../state/worldState.js";
import {
  ANIMATORS,
  type AnimContext,
  isGrounded,
  moveByRoot,
  TRIGGER_EVENTS,
  type TriggerCue,
  velocityBetween,
} from "./animContext.js";
import { animParamsIn, motionParams, ownParamsOf } from "./animParams.js";
import type { AnimClips, AnimGraph, AnimGraphOutput, AnimGraphState, AnimParams } from "./animTypes.js";
import { armTrigger, startAnimGraph, stepAnimGraph } from "./stepAnimGraph.js";

/** Seconds in which the speed that the graph reads covers two thirds of a change. */
const SMOOTHING = 0.08;
/** Metres per second. Less is standing still. */
const STILL = 0.03;
/** What is dead when it first shows is played this far on at once. */
const LONG_DEAD = 60;

/** Calls back with the triggers that a world's events set off, until the function that it gives is called. */
export function onAnimTriggers(
  ctx: AnimContext,
  listener: (id: string, trigger: string, event: string) => void,
): () => void {
  const stops = Object.entries(TRIGGER_EVENTS).map(([event, triggerOf]) =>
    ctx.game.events.on<TriggerCue | undefined>(event, (cue) => {
      const trigger = cue && triggerOf(cue);
      if (cue && typeof trigger === "string") listener(cue.instanceId, trigger, event);
    }),
  );
  return () => {
    for (const stop of stops) stop();
  };
}

/** What a shown animation plays, and for what. The graph and its clips are taken as checked. */
export interface ShownAnimationOptions {
  readonly ctx: AnimContext;
  readonly seam: "entity" | "object";
  readonly id: string;
  readonly graph: AnimGraph;
  readonly clips: AnimClips;
}

/** For a renderer: the graph of one entity or object, fed from where it is drawn. It is no part of the world's state. */
export class ShownAnimation {
  /** What the graph last read. */
  params: AnimParams = {};
  grounded = true;
  private state: AnimGraphState;
  private at: Vec3 | undefined;
  private velocity = ZERO;
  private dead = false;

  constructor(private readonly options: ShownAnimationOptions) {
    this.state = startAnimGraph(options.graph);
  }

  /** `event` is what set it off. One that died and was healed at once is then seen to revive. */
  trigger(name: string, event?: string): void {
    this.state = armTrigger(this.state, name);
    this.dead ||= event === "entity.died";
  }

  /**
   * Plays on by `dt` game seconds, and tells this world's listeners of clip events. Root motion moves the entity only
   * in a world that is not a mirror, and whose rules run no animator for it.
   */
  advance(dt: number, at: Vec3, yaw: number): AnimGraphOutput {
    const { ctx, seam, id, graph, clips } = this.options;
    const isFirst = this.at === undefined;
    const params = seam === "entity" ? this.readEntity(dt, at, yaw) : animParamsIn(ctx.scene.object.get(id)?.state);
    this.params = params;
    if (isFirst && this.dead) this.state = stepAnimGraph(this.state, { graph, clips, params, dt: LONG_DEAD }).state;
    const { state, output } = stepAnimGraph(this.state, { graph, clips, params, dt });
    this.state = state;
    if (seam === "entity" && lengthOf(output.rootDelta) > 0 && this.mayMove())
      moveByRoot(ctx, id, output.rootDelta, dt);
    for (const event of output.events) {
      ctx.game.events.emit("animation.event", { instanceId: id, position: at, ...event }, { to: [] });
    }
    return output;
  }

  private mayMove(): boolean {
    const { ctx, id } = this.options;
    return !ctx[STATE].journal.readOnly && !ctx[STATE].table(ANIMATORS).has(id);
  }

  private readEntity(dt: number, at: Vec3, yaw: number): AnimParams {
    const { ctx, id } = this.options;
    if (this.at && dt > 0) {
      const moved = velocityBetween(this.at, at, dt);
      const smoothed = lerpPoint(moved, this.velocity, exp(-dt / SMOOTHING));
      this.velocity = lengthOf(smoothed) < STILL && lengthOf(moved) < STILL ? ZERO : smoothed;
      this.grounded = isGrounded(ctx, at, moved[1], this.grounded);
    }
    this.at = at;
    const dead = ctx.scene.entity.isDead(id);
    if (dead !== this.dead) this.state = armTrigger(this.state, dead ? "death" : "revive");
    this.dead = dead;
    return { ...motionParams(this.velocity, yaw, this.grounded), dead, ...ownParamsOf(ctx, id) };
  }
}
