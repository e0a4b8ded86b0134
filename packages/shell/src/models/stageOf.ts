import type { WebGLRenderer } from "three";
import type { Frame } from "../render/layer.js";
import { ContentStore } from "./contentStore.js";

/** What a view shares with the React components in its canvas. */
interface Stage {
  readonly content: ContentStore;
  /** Undefined until a view is made. */
  frame?: Frame;
}

const stages = new WeakMap<WebGLRenderer, Stage>();

export function stageOf(renderer: WebGLRenderer): Stage {
  const stage = stages.get(renderer) ?? { content: new ContentStore() };
  stages.set(renderer, stage);
  return stage;
}
