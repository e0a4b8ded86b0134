import type { GameContext } from "@jgengine/core";
import { createLabels, type LabelOptions } from "../effects/labels.js";
import type { Layer } from "./layer.js";
import { noTag } from "./nameTagConfig.js";

/** Whose tags to show, and where to put their elements. */
interface NameTagOptions<T>
  extends Pick<LabelOptions<T, string>, "layer" | "range" | "max" | "container" | "className"> {
  readonly ctx: GameContext;
  readonly textOf: (ctx: GameContext, item: T) => string | null;
  /** Gives a value that changes whenever a text may have. Defaults to the version of `ctx`. */
  readonly versionOf?: () => unknown;
}

/** Keeps a name over each nearby thing of a layer that has one. It must be updated after that layer. */
export function createNameTags<T>({
  ctx,
  textOf,
  versionOf = () => ctx.version(),
  ...options
}: NameTagOptions<T>): Layer {
  return createLabels<T, string>({
    ...options,
    max: textOf === noTag ? 0 : options.max,
    versionOf,
    valueOf: (instance) => textOf(ctx, instance.item) || null,
    show(tag, text) {
      if (tag.textContent !== text) tag.textContent = text;
    },
  });
}
