import { createHeadlessRunner, defineGame, seededRng, type Vec3 } from "@jgengine/core";
import { defineDecisionGraph, defineInterestScheduler, definePerception, flee, wander } from "@jgengine/core/ai";
import { cpuTimed } from "../benchmark.js";

const HZ = 20;
/** Animals per square metre. There is a rock and a fiftieth of a wolf for each. */
const DENSITY = 0.02;
const STROLL = wander({ radius: 8, pauseSeconds: 0.5 });

/** Animals that stroll among rocks, look around twice a second, and flee from wolves. None of them sleeps. */
export function createHerd(count: number): { tick(): number; flights(): number } {
  let flights = 0;
  const senses = definePerception("deer", { kinds: ["deer"], notices: ["enemy"], sightRange: 12 });
  const mind = defineDecisionGraph("deer", {
    senses,
    scheduler: defineInterestScheduler({ tiers: [], beyond: 0.5 }),
    root: { type: "selector", children: ["bolt", "stroll"].map((name) => ({ type: "action", name })) },
    actions: {
      bolt(ctx, { id }) {
        const [threat] = senses.memories(ctx, id);
        if (!threat) return "failure";
        flights++;
        ctx.scene.entity.behave(id, flee({ from: threat.position, distance: 15, speed: 4 }));
        return "running";
      },
      stroll: (ctx, { id }) => void ctx.scene.entity.behave(id, STROLL),
    },
  });
  const definition = defineGame({ name: "herd", simulation: { hz: HZ }, systems: [mind.system] });
  const { ctx, step } = createHeadlessRunner({ definition });
  const [rng, side] = [seededRng("herd"), Math.sqrt(count / DENSITY)];
  const anywhere = (): Vec3 => [rng() * side, 0, rng() * side];
  for (let i = 0; i < count; i++) {
    ctx.scene.object.place("rock", ...anywhere());
    ctx.scene.entity.spawn("deer", { position: anywhere(), behaviors: [mind.behavior] });
    if (i % 50 === 0) ctx.scene.entity.spawn("wolf", { role: "enemy", position: anywhere(), behaviors: [STROLL] });
  }
  return { tick: () => cpuTimed(() => void step(1 / HZ)), flights: () => flights };
}
