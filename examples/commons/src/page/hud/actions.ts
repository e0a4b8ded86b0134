import type { GameContext, Outcome, PlayableWorld, SceneObject } from "@jgengine/core";
import { piles } from "../../rules/bag.js";
import { BEACON_ID, nextGift } from "../../rules/beacon.js";
import { ownerOf, suggestSite } from "../../rules/building.js";
import { type BuildingKind, RESOURCES } from "../../rules/catalog.js";
import type { Commands } from "../../rules/game.js";
import { MARKET_ID } from "../../rules/gathering.js";
import { objectsInReach } from "../../rules/nearby.js";
import { describeBundle } from "../../rules/purse.js";

/** What a key would do where the player stands. One without a label is only refused, and is not offered. */
export interface Action {
  readonly label?: string;
  run(world: PlayableWorld<Commands>): Promise<Outcome>;
}

const VERBS: Readonly<Record<string, string>> = {
  wood: "Chop wood",
  stone: "Break stone",
  berries: "Pick berries",
  fish: "Catch fish",
};

const refusal = (detail: string): Action => ({ run: async () => ({ ok: false, reason: "too-far", detail }) });

export function workTarget(ctx: GameContext): SceneObject | undefined {
  return objectsInReach(ctx).find(
    ({ catalogId, instanceId }) => RESOURCES[catalogId] || instanceId === MARKET_ID || instanceId === BEACON_ID,
  );
}

export function workAction(ctx: GameContext, kind: BuildingKind | null): Action {
  if (kind)
    return { label: `Build a ${kind}`, run: (world) => world.run("build", { kind, ...suggestSite(ctx, kind) }) };
  const target = workTarget(ctx);
  if (!target) return refusal("Walk up to a tree, a boulder, a berry bush or a shoal.");
  const resource = RESOURCES[target.catalogId];
  if (resource) return { label: VERBS[resource.good], run: (world) => world.run("gather", { id: target.instanceId }) };
  if (target.instanceId === MARKET_ID) return { label: "Sell berries and fish", run: (world) => world.run("sell") };
  return { label: `Give ${describeBundle(nextGift(ctx)) || "to the beacon"}`, run: (world) => world.run("contribute") };
}

export function pickUpAction(ctx: GameContext): Action {
  const [pile] = piles.inReach(ctx, ctx.player.userId);
  if (!pile) return refusal("Walk up to something that was put down.");
  return {
    label: `Pick up ${pile.count} ${pile.itemId}`,
    run: (world) => world.run("pickUp", { id: pile.instanceId }),
  };
}

export function removeAction(ctx: GameContext): Action {
  const buildings = objectsInReach(ctx).filter((object) => ownerOf(object) !== undefined);
  const own = buildings.find((building) => ownerOf(building) === ctx.player.userId);
  const target = own ?? buildings[0];
  if (!target) return refusal("Walk up to a building of yours to take it down.");
  return {
    label: own && `Take down your ${own.catalogId}`,
    run: (world) => world.run("demolish", { id: target.instanceId }),
  };
}
