import { Color } from "three";
import type { PlayableGame } from "../defineGame.js";
import { hashText } from "./hashText.js";
import type { Model } from "./model.js";

/** An entity kind's model, or else a figure 0.7 m wide and 1.8 m tall, as a walker is, with a visor on its front. */
export function entityModel({ presentation: { entityModels } }: PlayableGame, kind: string): Model {
  if (Object.hasOwn(entityModels, kind)) return entityModels[kind];
  const color = colorOf(kind);
  return {
    parts: [
      { shape: "cylinder", size: [0.7, 1.2, 0.7], color },
      { shape: "sphere", size: [0.6, 0.6, 0.6], position: [0, 1.5, 0], color },
      { shape: "box", size: [0.36, 0.12, 0.2], position: [0, 1.54, 0.22], color: "#223" },
    ],
  };
}

/** An object kind's model, or else its collider. */
export function objectModel({ game, presentation: { objectModels } }: PlayableGame, kind: string): Model {
  if (Object.hasOwn(objectModels, kind)) return objectModels[kind];
  const size = game.content.objectById?.(kind)?.size ?? [1, 1, 1];
  return { parts: [{ shape: "box", size, color: colorOf(kind) }] };
}

function colorOf(kind: string): string {
  return `#${new Color().setHSL(hashText(kind), 0.6, 0.4).getHexString()}`;
}
