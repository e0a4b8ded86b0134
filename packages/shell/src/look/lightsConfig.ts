import type { SceneEntity, SceneObject, Vec3 } from "@jgengine/core";
import { checkChoice, checkList, checkNumber, checkOptions, checkWhole } from "@jgengine/core/internal";
import { checkColor, checkFunction, checkVec3, entriesOf, withDefaults } from "../checks.js";

/** A point or spot light. It casts no shadow. */
export interface LightConfig {
  /** Defaults to "point". */
  readonly type?: "point" | "spot";
  /** In the world, or from the origin of what carries it, with which it turns. */
  readonly position?: Vec3;
  /** Defaults to white. */
  readonly color?: string;
  /** Candela: 2 metres off, the default of 20 is about twice as bright as the default sun. */
  readonly intensity?: number;
  /** Metres at which it has faded to nothing. Defaults to 15. */
  readonly range?: number;
  /** The way that a spot shines. Defaults to straight down. */
  readonly direction?: Vec3;
  /** Radians from a spot's axis to its edge. Defaults to 0.6. */
  readonly angle?: number;
  /** The share of a spot's cone that is its soft edge. Defaults to 0.4. */
  readonly penumbra?: number;
}

/** A light that each thing of a kind carries. */
export interface CarriedLight<T> extends LightConfig {
  /** Whether this thing's light is on. It is asked when the thing changes, other than by moving. */
  readonly when?: (thing: T) => boolean;
}

/** A game's point and spot lights. It may declare any number, of which the nearest shine. */
export interface LightsConfig {
  /** How many shine at once, up to 32. Defaults to 8. */
  readonly budget?: number;
  readonly world?: readonly LightConfig[];
  /** By kind. */
  readonly entities?: Readonly<Record<string, CarriedLight<SceneEntity> | readonly CarriedLight<SceneEntity>[]>>;
  /** By catalog id. */
  readonly objects?: Readonly<Record<string, CarriedLight<SceneObject> | readonly CarriedLight<SceneObject>[]>>;
}

const OPTIONS = ["type", "position", "color", "intensity", "range"];
const SPOT_OPTIONS = ["direction", "angle", "penumbra"];

export const LIGHT_DEFAULTS: Required<LightConfig> = {
  type: "point",
  position: [0, 0, 0],
  color: "#fff",
  intensity: 20,
  range: 15,
  direction: [0, -1, 0],
  angle: 0.6,
  penumbra: 0.4,
};

export function resolveLights(config: LightsConfig = {}): Required<LightsConfig> {
  checkOptions("lights", config, ["budget", "world", "entities", "objects"]);
  const lights = withDefaults<LightsConfig>({ budget: 8, world: [], entities: {}, objects: {} }, config);
  checkWhole("lights.budget", lights.budget, 0, 32);
  for (const [i, light] of checkList("lights.world", lights.world).entries()) checkLight(`lights.world[${i}]`, light);
  for (const group of ["entities", "objects"] as const) {
    const kinds: Readonly<Record<string, CarriedLight<never> | readonly CarriedLight<never>[]>> = lights[group];
    for (const [kind, carried] of entriesOf(`lights.${group}`, kinds)) {
      for (const [i, light] of [carried].flat().entries()) {
        checkLight(`lights.${group}.${kind}${Array.isArray(carried) ? `[${i}]` : ""}`, light, ["when"]);
      }
    }
  }
  return lights;
}

/** Throws unless it is a light. `more` names further fields that it may have. */
export function checkLight(name: string, config: CarriedLight<never>, more: readonly string[] = []): void {
  checkOptions(name, config, [...OPTIONS, ...SPOT_OPTIONS, ...more]);
  const light = withDefaults<LightConfig>(LIGHT_DEFAULTS, config);
  checkChoice(`${name}.type`, light.type, ["point", "spot"]);
  if (light.type === "point") checkOptions(`${name}, not being of type "spot",`, config, [...OPTIONS, ...more]);
  checkVec3(`${name}.position`, light.position);
  checkColor(`${name}.color`, light.color);
  checkNumber(`${name}.intensity`, light.intensity, 0);
  checkNumber(`${name}.range`, light.range, 0.01);
  checkVec3(`${name}.direction`, light.direction);
  if (!light.direction.some(Boolean)) throw new RangeError(`${name}.direction must not be zero.`);
  checkNumber(`${name}.angle`, light.angle, 0.01, Math.PI / 2);
  checkNumber(`${name}.penumbra`, light.penumbra, 0, 1);
  checkFunction(`${name}.when`, config.when);
}
