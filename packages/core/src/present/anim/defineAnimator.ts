import { checkOptions, checkString } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { Table } from "../../state/table.js";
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
import { motionParams, ownParamsOf } from "./animParams.js";
import type { AnimClips, AnimGraph, AnimGraphState } from "./animTypes.js";
import { checkAnimClips, defineAnimGraph } from "./defineAnimGraph.js";
import { armTrigger, currentOf, startAnimGraph, stepAnimGraph } from "./stepAnimGraph.js";

/** A system that runs a graph for each entity of a kind. */
export interface Animator {
  /** For the game's `systems`. */
  readonly system: System<AnimContext>;
  /** The state that an entity is in on a layer, by default the first. Null before its first step, and on a client. */
  stateOf(ctx: AnimContext, id: string, layerId?: string): string | null;
}

interface Row {
  readonly state: AnimGraphState;
  readonly at: Vec3;
  readonly grounded: boolean;
  readonly dead: boolean;
}

/**
 * Runs a graph in the rules, where it is saved and undone. Root motion moves the entity, and each clip event is told to
 * the rules alone as `animator.event`.
 * @capability Have root motion or a hit frame count on a host
 */
export function defineAnimator(
  kind: string,
  config: { readonly graph: AnimGraph; readonly clips: AnimClips },
): Animator {
  const name = `Animator "${checkString("An animator's kind", kind)}"`;
  checkOptions(name, config, ["graph", "clips"]);
  const graph = defineAnimGraph(config.graph, `${name}: graph`);
  const clips = checkAnimClips(`${name}: clips`, config.clips, graph);
  const rows = (ctx: AnimContext): Table<Row> => ctx[STATE].table<Row>(ANIMATORS);
  const fits = ({ layers }: AnimGraphState): boolean =>
    layers.length === graph.layers.length &&
    layers.every(({ plays }, i) => plays.every(({ state }) => Object.hasOwn(graph.layers[i].states, state)));

  /** One that was saved under another graph starts again. */
  function rowOf(ctx: AnimContext, { id, position }: SceneEntity): Row {
    const row = rows(ctx).get(id);
    return row && fits(row.state) ? row : { state: startAnimGraph(graph), at: position, grounded: true, dead: false };
  }

  function step(ctx: AnimContext, entity: SceneEntity, dt: number): void {
    const { id, position: at } = entity;
    const row = rowOf(ctx, entity);
    const velocity = velocityBetween(row.at, at, dt);
    const grounded = isGrounded(ctx, at, velocity[1], row.grounded);
    const dead = ctx.scene.entity.isDead(id);
    const params = { ...motionParams(velocity, entity.rotationY, grounded), dead, ...ownParamsOf(ctx, id) };
    const armed = dead === row.dead ? row.state : armTrigger(row.state, dead ? "death" : "revive");
    const { state, output } = stepAnimGraph(armed, { graph, clips, params, dt });
    rows(ctx).set(id, { state, at, grounded, dead });
    moveByRoot(ctx, id, output.rootDelta, dt);
    for (const event of output.events) ctx.game.events.emit("animator.event", { instanceId: id, ...event }, { to: [] });
  }

  const listen = (event: string) => (ctx: AnimContext, cue: TriggerCue | undefined) => {
    const entity = cue && ctx.scene.entity.get(cue.instanceId);
    if (!cue || entity?.name !== kind) return;
    const row = rowOf(ctx, entity);
    const trigger = checkString(`The trigger of ${event}`, TRIGGER_EVENTS[event](cue));
    const dead = row.dead || event === "entity.died";
    rows(ctx).set(entity.id, { ...row, dead, state: armTrigger(row.state, trigger) });
  };

  return {
    system: {
      id: `animator:${kind}`,
      events: Object.fromEntries(Object.keys(TRIGGER_EVENTS).map((event) => [event, listen(event)])),
      update(ctx, dt) {
        if (dt > 0) for (const entity of ctx.scene.entity.list()) if (entity.name === kind) step(ctx, entity, dt);
      },
    },
    stateOf(ctx, id, layerId = graph.layers[0].id) {
      const index = graph.layers.findIndex((layer) => layer.id === layerId);
      if (index < 0) throw new RangeError(`${name} has no layer "${layerId}".`);
      const row = ctx.scene.entity.get(id)?.name === kind ? rows(ctx).get(id) : undefined;
      return row && fits(row.state) ? currentOf(row.state.layers[index]).state : null;
    },
  };
}
