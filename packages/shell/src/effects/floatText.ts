import type { GameContext, SceneEntity, Vec3 } from "@jgengine/core";
import type { InstanceLayer } from "../render/instanceLayer.js";
import type { Layer } from "../render/layer.js";
import { addDiv, pinLabel, topOf } from "./labels.js";

/** With more than this many at once, a new text takes the place of the oldest. */
const MAX_TEXTS = 48;
const SECONDS = 1;
const RISE_PIXELS = 46;
/** Texts drift sideways by these pixels in turn, so that a flurry can be read. */
const DRIFTS = [0, 26, -26, 12, -12, 36, -36];

interface Floating {
  readonly element: HTMLElement;
  readonly drift: number;
  position: Vec3;
  age: number;
}

/** Draws the `entity.floatText` cues, from a pool of elements. */
export function createFloatText(ctx: GameContext, entities: InstanceLayer<SceneEntity>, container: HTMLElement): Layer {
  const pool: Floating[] = [];
  let shown = 0;

  const stop = ctx.game.events.on("entity.floatText", ({ instanceId, position, text, kind, color }) => {
    const index = shown++ % MAX_TEXTS;
    pool[index] ??= { element: addDiv(container, "jg-float"), drift: DRIFTS[index % DRIFTS.length], position, age: 0 };
    const floating = pool[index];
    // One that was given no place of its own is at its entity's feet. That entity may have just died.
    const instance = instanceId === undefined ? undefined : entities.find(instanceId);
    const feet = instanceId === undefined ? undefined : (ctx.scene.entity.get(instanceId)?.position ?? position);
    const isAtFeet = instance && feet && Math.abs(feet[1] - position[1]) < 0.5;
    const height = isAtFeet ? topOf(instance) - instance.pose[1] : 0;
    floating.position = [position[0], position[1] + height, position[2]];
    floating.age = 0;
    const { element } = floating;
    element.textContent = text;
    element.dataset.kind = kind;
    element.style.color = color === undefined ? "" : cssColor(color);
  });

  return {
    update(frame) {
      for (const floating of pool) {
        if (floating.age >= SECONDS) continue;
        const { element, position, drift } = floating;
        floating.age += frame.seconds;
        const t = floating.age / SECONDS;
        const eased = frame.reducedMotion ? 0.5 : 1 - (1 - t) ** 3;
        const pop = frame.reducedMotion ? 1 : 1 + 0.5 * Math.max(0, 1 - t * 6);
        const motion = `translate(${drift * eased}px, ${-8 - RISE_PIXELS * eased}px) scale(${pop})`;
        element.style.opacity = String(Math.min(1, (1 - t) * 3));
        if (t < 1) pinLabel(element, frame, position[0], position[1], position[2], motion);
        else element.hidden = true;
      }
    },
    dispose() {
      stop();
      for (const { element } of pool) element.remove();
    },
  };
}

/** `0xRRGGBB` as CSS has it. */
export function cssColor(color: number): string {
  return `#${Math.round(color).toString(16).padStart(6, "0")}`;
}
