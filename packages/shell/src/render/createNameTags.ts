import type { GameContext } from "@jgengine/core";
import { Vector3 } from "three";
import type { Instance, InstanceLayer } from "./instanceLayer.js";
import type { Frame, Layer } from "./layer.js";
import { noTag } from "./nameTagConfig.js";

/** Metres between the top of a model and its tag. */
const GAP = 0.25;

/** Whose tags to show, and where to put their elements. */
interface NameTagOptions<T> {
  readonly ctx: GameContext;
  readonly layer: InstanceLayer<T>;
  readonly textOf: (ctx: GameContext, item: T) => string | null;
  /** Gives a value that changes whenever a text may have. Defaults to the version of `ctx`. */
  readonly versionOf?: () => unknown;
  readonly range: number;
  readonly container: HTMLElement;
  readonly className: string;
}

/** Keeps an HTML label over each nearby thing of a layer that has one. It must be updated after that layer. */
export function createNameTags<T>(options: NameTagOptions<T>): Layer {
  const { ctx, layer, textOf, versionOf = () => ctx.version(), range, container, className } = options;
  const tags = new Map<Instance<T>, HTMLElement>();
  const point = new Vector3();
  let version: unknown;

  function relabel(focus: Vector3): void {
    const stale = new Map(tags);
    for (const instance of layer.instances) {
      const text = point.fromArray(instance.pose).distanceTo(focus) <= range && textOf(ctx, instance.item);
      if (!text) continue;
      const tag =
        tags.get(instance) ?? container.appendChild(Object.assign(document.createElement("div"), { className }));
      if (tag.textContent !== text) tag.textContent = text;
      tags.set(instance, tag);
      stale.delete(instance);
    }
    for (const [instance, tag] of stale) {
      tag.remove();
      tags.delete(instance);
    }
  }

  function place(tag: HTMLElement, { pose, batch, size }: Instance<T>, frame: Frame): void {
    point.set(pose[0], pose[1] + batch.height * size + GAP, pose[2]).project(frame.camera);
    tag.hidden = !(Math.abs(point.x) < 1.2 && Math.abs(point.y) < 1.2 && Math.abs(point.z) < 1);
    if (tag.hidden) return;
    const x = ((1 + point.x) / 2) * frame.size.width;
    const y = ((1 - point.y) / 2) * frame.size.height;
    tag.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -100%)`;
  }

  return {
    update(frame) {
      if (textOf !== noTag && version !== versionOf()) relabel(frame.focus);
      version = versionOf();
      for (const [instance, tag] of tags) place(tag, instance, frame);
    },
    dispose() {
      for (const tag of tags.values()) tag.remove();
    },
  };
}
