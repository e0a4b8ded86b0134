import { checkFlag, checkNumber, checkOptions } from "../base/checkOptions.js";
import { namedEntries } from "../codec/namedEntries.js";
import { getOwn } from "../codec/plainValue.js";

/** When a thing is left undrawn. It changes nothing in the rules, nor in what a client is sent. */
export interface VisibilityDefaults {
  /** Whether what is outside the camera's view, and casts no shadow into it, is left out. */
  readonly culling: boolean;
  /** Metres added to a model's bounds, for one that reaches beyond them as it moves. */
  readonly margin: number;
  /** A thing whose origin is nearer to the camera than this many metres is left out. */
  readonly minDistance: number;
  /** A thing is left out once all of it is farther from the camera than this many metres. */
  readonly maxDistance: number;
}

/** What one kind sets for itself. */
export interface VisibilityOverrides extends Partial<VisibilityDefaults> {
  /** Draws it at any distance and on any graphics tier, as a landmark needs. */
  readonly alwaysVisible?: boolean;
}

/** A game's settings, with overrides by entity kind and by object catalog id. */
export interface VisibilityConfig extends Partial<VisibilityDefaults> {
  readonly entities?: Readonly<Record<string, VisibilityOverrides>>;
  readonly objects?: Readonly<Record<string, VisibilityOverrides>>;
}

/** What a game gets unless it says otherwise: all that is in view is drawn, as far as the graphics tier reaches. */
export const DEFAULT_VISIBILITY_SETTINGS: Readonly<VisibilityDefaults> = Object.freeze({
  culling: true,
  margin: 0,
  minDistance: 0,
  maxDistance: Infinity,
});

const SETTINGS = ["culling", "margin", "minDistance", "maxDistance"];

/** Fills in the defaults, or throws with the path of what is wrong. */
export function resolveVisibility(config: VisibilityConfig = {}): Required<VisibilityConfig> {
  checkOptions("visibility", config, [...SETTINGS, "entities", "objects"]);
  checkSettings("visibility", config, DEFAULT_VISIBILITY_SETTINGS);
  for (const group of ["entities", "objects"] as const) {
    for (const [kind, overrides] of namedEntries(`visibility.${group}`, config[group] ?? {})) {
      const name = `visibility.${group}.${kind}`;
      checkOptions(name, overrides, [...SETTINGS, "alwaysVisible"]);
      const hasRange = overrides.minDistance !== undefined || overrides.maxDistance !== undefined;
      if (checkFlag(`${name}.alwaysVisible`, overrides.alwaysVisible) && hasRange) {
        throw new TypeError(`${name} is alwaysVisible, so it takes no minDistance or maxDistance.`);
      }
      checkSettings(name, overrides, config);
    }
  }
  return {
    ...visibilityOf({ ...config, entities: {} }, "entities", ""),
    entities: config.entities ?? {},
    objects: config.objects ?? {},
  };
}

/** One kind's settings. `tierDistance` is the graphics tier's culling distance, which caps all but `alwaysVisible`. */
export function visibilityOf(
  config: VisibilityConfig,
  group: "entities" | "objects",
  kind: string,
  tierDistance = Infinity,
): VisibilityDefaults {
  const own: VisibilityOverrides = getOwn(config[group] ?? {}, kind) ?? {};
  const pick = <K extends keyof VisibilityDefaults>(key: K): VisibilityDefaults[K] =>
    (own[key] ?? config[key] ?? DEFAULT_VISIBILITY_SETTINGS[key]) as VisibilityDefaults[K];
  return {
    culling: pick("culling"),
    margin: pick("margin"),
    minDistance: own.alwaysVisible ? 0 : pick("minDistance"),
    maxDistance: own.alwaysVisible ? Infinity : Math.min(pick("maxDistance"), tierDistance),
  };
}

function checkSettings(name: string, own: Partial<VisibilityDefaults>, base: Partial<VisibilityDefaults>): void {
  checkFlag(`${name}.culling`, own.culling);
  checkNumber(`${name}.margin`, own.margin ?? 0, 0);
  const least = checkNumber(`${name}.minDistance`, own.minDistance ?? base.minDistance ?? 0, 0);
  const most = own.maxDistance ?? base.maxDistance ?? Infinity;
  if (most !== Infinity) checkNumber(`${name}.maxDistance`, most, least);
}
