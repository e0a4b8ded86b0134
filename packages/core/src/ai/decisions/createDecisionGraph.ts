import { checkCallback, checkCallbacks, checkOptions, checkString } from "../../base/checkOptions.js";
import { partTable } from "../../gameplay/partContext.js";
import { STATE } from "../../state/worldState.js";
import type { AiContext } from "../aiContext.js";
import { decisionTable } from "../behaviors/entityBehaviors.js";
import { compileGraph, type Running, type Thinking } from "./compileGraph.js";
import type { DecisionGraph, DecisionGraphConfig } from "./decisionTypes.js";
import { defineInterestScheduler } from "./defineInterestScheduler.js";

const OPTIONS = ["root", "nodes", "conditions", "actions", "scores", "onInterrupt", "scheduler", "senses"];

/** `defineDecisionGraph`, for any context. */
export function createDecisionGraph<C extends AiContext>(
  key: string,
  config: DecisionGraphConfig<C>,
): DecisionGraph<C> {
  const label = `Decision graph "${checkString("A decision graph's key", key)}"`;
  checkOptions(label, config, OPTIONS);
  checkCallbacks(`${label}: `, config, ["onInterrupt"]);
  const { senses, scheduler = defineInterestScheduler({ tiers: [], beyond: 0 }) } = config;
  checkCallback(`${label}: scheduler must come from defineInterestScheduler: its eachDue`, scheduler.eachDue);
  if (senses) checkCallback(`${label}: senses must come from definePerception: its look`, senses.look);
  const root = compileGraph(label, config);
  const minds = partTable<Running | null>(decisionTable(key), "nobody");

  function think(ctx: C, id: string, dt: number): void {
    senses?.look(ctx, id);
    const thinking: Thinking<C> = {
      ctx,
      id,
      dt,
      now: ctx.time.now(),
      former: minds(ctx).get(id) ?? null,
      running: null,
      interrupt() {
        if (thinking.former) config.onInterrupt?.(ctx, id, thinking.former.action);
      },
    };
    root(thinking);
    thinking.interrupt();
    // An action may have despawned or released its own entity.
    if (minds(ctx).has(id)) minds(ctx).put(id, thinking.running);
  }

  return {
    behavior: Object.freeze({ kind: "decide", graph: key }),
    system: {
      id: `decisions:${key}`,
      create: (ctx) => void minds(ctx),
      update(ctx, dt) {
        const table = minds(ctx);
        scheduler.eachDue(ctx, table.keys(), dt, (id, seconds) => {
          if (table.has(id) && !ctx.scene.entity.isDead(id))
            ctx[STATE].journal.attempt(label, () => think(ctx, id, seconds));
        });
      },
    },
    running: (ctx, id) => minds(ctx).get(id)?.action ?? null,
    release: (ctx, id) => void minds(ctx).delete(id),
  };
}
