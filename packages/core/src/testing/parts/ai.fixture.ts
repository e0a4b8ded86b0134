import { patrol, wander } from "../../ai/behaviors/behaviors.js";
import { defineInterestScheduler } from "../../ai/decisions/defineInterestScheduler.js";
import { definePerception } from "../../ai/perception/definePerception.js";
import { defineDecisionGraph, defineOrders } from "../../game/defineAi.js";
import type { PartCase } from "./partCase.fixture.js";

const senses = definePerception("deer", { kinds: ["deer"] });
const mind = defineDecisionGraph("deer", {
  root: {
    type: "sequence",
    children: [
      { type: "wait", seconds: 0.7 },
      { type: "action", name: "graze" },
    ],
  },
  actions: { graze: (ctx, { id }) => ctx.game.economy.grant(id, "grass", ctx.rng()) },
  scheduler: defineInterestScheduler({ tiers: [{ within: 9, every: 0.2 }] }),
});
const orders = defineOrders("army", { speed: 4 });
const onHostAlone = (host, mirror) => ({ host, ann: mirror, bob: mirror });

export const cases: PartCase[] = [
  {
    name: "walking behaviours",
    tables: { "entity:walks": "nobody" },
    act(ctx) {
      ctx.scene.entity.spawn("deer", { id: "deer", behaviors: [wander({ radius: 1, pauseSeconds: 0.2 })] });
      ctx.scene.entity.spawn("guard", {
        id: "guard",
        behaviors: [
          patrol({
            waypoints: [
              [0, 0, 0],
              [0, 0, 1],
            ],
          }),
        ],
      });
    },
    more: (ctx) => ctx.scene.entity.halt("guard"),
    read: (ctx) => ctx.scene.entity.walking("guard")?.kind ?? null,
    sees: onHostAlone("patrol", null),
    secrets: ["waypoints"],
  },
  {
    name: "perception",
    tables: { "entity:memories:deer": "nobody" },
    act: (ctx) => void senses.look(ctx, ctx.scene.entity.spawn("deer", { id: "deer", position: [0, 0, -3] })),
    more: (ctx) => void senses.noise(ctx, { position: [0, 0, 0], range: 9 }),
    read: (ctx) => senses.memories(ctx, "deer").map(({ id }) => id),
    sees: onHostAlone(["ann", "bob"], []),
  },
  {
    name: "a decision graph",
    game: { systems: [mind.system] },
    tables: { "entity:decisions:deer": "nobody" },
    act: (ctx) => void ctx.scene.entity.spawn("deer", { id: "deer", behaviors: [mind.behavior] }),
    more: (ctx) => void ctx.scene.entity.spawn("deer", { behaviors: [mind.behavior] }),
    read: (ctx) => mind.running(ctx, "deer"),
    sees: onHostAlone("wait", null),
  },
  {
    name: "orders",
    game: { systems: [orders.system] },
    tables: { "entity:orders:army": "nobody" },
    act(ctx) {
      const id = ctx.scene.entity.spawn("knight", { id: "knight" });
      orders.issue(ctx, id, {
        kind: "patrol",
        payload: {
          waypoints: [
            [0, 0, 0.5],
            [0, 0, 3],
          ],
        },
      });
    },
    more: (ctx) => void orders.issue(ctx, "knight", { kind: "move", payload: { to: [2, 0, 0] }, policy: "front" }),
    read: (ctx) => orders.list(ctx, "knight").map(({ kind, state }) => `${kind} ${state}`),
    sees: onHostAlone(["patrol 1"], []),
    secrets: ["patrol"],
  },
];
