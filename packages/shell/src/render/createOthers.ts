import type { GameContext, PlayableWorld, SceneEntity } from "@jgengine/core";
import type { PresenceWorld } from "@jgengine/ws";
import type { PlayableGame } from "../defineGame.js";
import { createNameTags } from "./createNameTags.js";
import { InstanceLayer, type InstanceOptions } from "./instanceLayer.js";
import { othersSource } from "./instanceSources.js";
import type { Layer } from "./layer.js";

/** The layers of a presence-only world's other players: their bodies, and their name tags. Other worlds have none. */
export function createOthers(
  playable: PlayableGame,
  world: PlayableWorld | PresenceWorld,
  container: HTMLElement,
  drawing: InstanceOptions,
): Layer[] {
  if (!("others" in world)) return [];
  const { nameTags } = playable.presentation;
  const layer = new InstanceLayer(othersSource(playable, world), drawing);
  const textOf = (ctx: GameContext, body: SceneEntity): string | null => {
    try {
      return nameTags.entity(ctx, body);
    } catch {
      // Its `meta` is another player's word, which must not stop this page.
      return null;
    }
  };
  const tagging = {
    ctx: world.ctx,
    container,
    range: nameTags.range,
    max: nameTags.max,
    className: "jg-tag jg-entity-tag",
  };
  return [layer, createNameTags({ ...tagging, layer, textOf, versionOf: () => layer.instances })];
}
