import type { GameContext, SceneEntity } from "@jgengine/core";
import { checkChoice, checkNumber, checkOptions, checkString, checkWhole } from "@jgengine/core/internal";
import { checkFunction, withDefaults } from "../checks.js";
import type { InstanceLayer } from "../render/instanceLayer.js";
import type { Layer } from "../render/layer.js";
import { addDiv, createLabels } from "./labels.js";

/** Bars over the entities near the player that have a stat. `{}` gives the defaults. */
export interface HealthBarConfig {
  /** Defaults to `"health"`. */
  readonly stat?: string;
  /** Defaults to `"damaged"`, which leaves out those whose stat is full. */
  readonly show?: "damaged" | "always";
  /** Which entities may have one. By default all may. */
  readonly filter?: (ctx: GameContext, entity: SceneEntity) => boolean;
  /** Metres from the player. Defaults to 40. */
  readonly range?: number;
  /** The nearest this many are shown. Defaults to 32. */
  readonly max?: number;
}

const DEFAULTS: Required<HealthBarConfig> = { stat: "health", show: "damaged", filter: () => true, range: 40, max: 32 };

/** A game without `healthBars` has at most none. */
export function resolveHealthBars(config: HealthBarConfig = { max: 0 }): Required<HealthBarConfig> {
  checkOptions("healthBars", config, Object.keys(DEFAULTS));
  const bars = withDefaults(DEFAULTS, config);
  checkString("healthBars.stat", bars.stat);
  checkChoice("healthBars.show", bars.show, ["damaged", "always"]);
  checkFunction("healthBars.filter", bars.filter);
  checkNumber("healthBars.range", bars.range, 0);
  checkWhole("healthBars.max", bars.max, 0, 1000);
  return bars;
}

export function createHealthBars(
  ctx: GameContext,
  layer: InstanceLayer<SceneEntity>,
  container: HTMLElement,
  { stat, show, filter, range, max }: Required<HealthBarConfig>,
): Layer {
  container.classList.toggle("jg-has-health", max > 0);
  return createLabels<SceneEntity, { share: number; role: string }>({
    layer,
    container,
    className: "jg-health",
    range,
    max,
    versionOf: () => ctx.version(),
    valueOf(instance) {
      const value = ctx.scene.entity.stats.get(instance.id, stat);
      if (!value || (show === "damaged" && value.current >= value.max) || !filter(ctx, instance.item)) return null;
      return { share: (value.current - value.min) / (value.max - value.min || 1), role: instance.item.role };
    },
    show(bar, { share, role }) {
      if (!bar.firstChild) for (const part of ["jg-health-loss", "jg-health-fill"]) addDiv(bar, part);
      if (bar.dataset.role !== role) bar.dataset.role = role;
      const text = share.toFixed(3);
      if (bar.style.getPropertyValue("--share") !== text) bar.style.setProperty("--share", text);
    },
  });
}
