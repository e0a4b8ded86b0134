import { defineDecisionGraph, defineInterestScheduler, definePerception, flee } from "@jgengine/core/ai";

/** The metres that the sound of an axe or a pick carries. */
export const WORK_NOISE = 14;
const SAFE_DISTANCE = 9;
const BOLT_SPEED = 4.5;

/** A shy animal sees little behind it, so a quiet villager can walk up to one. */
export const senses = definePerception("shy", {
  kinds: ["sheep", "rabbit"],
  sightRange: 5,
  fieldOfView: 4,
  eyeHeight: 0.6,
  memorySeconds: 3,
});

/** Has an animal run from where it last noticed a villager. Those that nobody is near do not think. */
export const wariness = defineDecisionGraph("wariness", {
  senses,
  scheduler: defineInterestScheduler({ tiers: [{ within: 2 * WORK_NOISE, every: 0.25 }] }),
  root: { type: "action", name: "bolt" },
  actions: {
    bolt(ctx, { id }) {
      const [threat] = senses.memories(ctx, id);
      if (!threat) return "failure";
      ctx.scene.entity.behave(id, flee({ from: threat.position, distance: SAFE_DISTANCE, speed: BOLT_SPEED }));
      return "running";
    },
  },
});
