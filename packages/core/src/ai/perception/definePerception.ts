import { checkChoice, checkList, checkNumber, checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import { freezeValue, valuesEqual } from "../../codec/plainValue.js";
import { atomically, partTable } from "../../gameplay/partContext.js";
import { wrapAngle } from "../../math/scalar.js";
import { atan2 } from "../../math/trig.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import { SURROUNDINGS } from "../../movement/slideWalker.js";
import { checkPosition } from "../../state/checkPosition.js";
import { ROLES } from "../../state/entityTraits.js";
import type { EntityRole, SceneEntity } from "../../state/sceneTypes.js";
import { ENTITY_PREFIX } from "../../state/worldState.js";
import type { AiContext } from "../aiContext.js";
import { isClear } from "./isClear.js";

/** The senses of some kinds of entity. */
export interface PerceptionConfig {
  /** The kinds that have them. */
  readonly kinds: readonly string[];
  /** The roles that they notice by sight. Defaults to players. */
  readonly notices?: readonly EntityRole[];
  /** Metres. Defaults to 20. */
  readonly sightRange?: number;
  /** The whole angle that they see, in radians. Defaults to 2.1, which is 120°. */
  readonly fieldOfView?: number;
  /** Sight goes from this height above their feet to the same above the target's. Defaults to 1.5. */
  readonly eyeHeight?: number;
  /** Multiplies how far a noise carries to them. Defaults to 1. */
  readonly hearing?: number;
  /** The share of that which is left behind a wall or hill. Defaults to 0.5. */
  readonly muffling?: number;
  /** How long they remember. Defaults to 5. */
  readonly memorySeconds?: number;
  /** How many things they remember. The latest and then the nearest stay. Defaults to 4. */
  readonly memoryLimit?: number;
}

/** What was last noticed of something. */
export interface Observation {
  /** The entity, or null for a noise with no source. */
  readonly id: string | null;
  readonly sense: "sight" | "hearing";
  /** Where it was then, which need not be where it is. */
  readonly position: Vec3;
  /** Game seconds. */
  readonly at: number;
}

/** A sound for creatures to hear. It plays nothing. */
export interface Noise {
  readonly position: Vec3;
  /** The metres that it carries in the open. */
  readonly range: number;
  readonly source?: string;
}

/** Senses and memory. Memories are saved, sent to no client, and go with their entity. The dead notice nothing. */
export interface Perception {
  /** Whether a target is in range, in the field of view, not hidden, and behind neither an object nor the ground. */
  canSee(ctx: AiContext, id: string, target: string): boolean;
  /** Has an entity look around, and gives its memories. A decision graph with `senses` does so before it thinks. */
  look(ctx: AiContext, id: string): readonly Observation[];
  /** Makes a noise, and gives the ids of those who heard it. */
  noise(ctx: AiContext, noise: Noise): string[];
  /** The latest first, and of those as late the nearest. */
  memories(ctx: AiContext, id: string): readonly Observation[];
  forget(ctx: AiContext, id: string): void;
}

/**
 * Defines sight, hearing and bounded memory. A look costs only what is within its range.
 * @capability Have creatures see, hear and remember
 */
export function definePerception(key: string, given: PerceptionConfig): Perception {
  const label = `Perception "${checkString("A perception's key", key)}"`;
  const config = checkPerception(label, given);
  const rows = partTable<readonly Observation[]>(`${ENTITY_PREFIX}memories:${key}`, "nobody");
  const raised = ([x, y, z]: Vec3): Vec3 => [x, y + config.eyeHeight, z];
  const memories: Perception["memories"] = (ctx, id) =>
    (rows(ctx).get(id) ?? []).filter(({ at }) => ctx.time.now() - at < config.memorySeconds);

  function sees(ctx: AiContext, { id, position, rotationY }: SceneEntity, target: SceneEntity): boolean {
    const [x, z] = [target.position[0] - position[0], target.position[2] - position[2]];
    if (target.hidden || distanceBetween(position, target.position) > config.sightRange) return false;
    if ((x || z) && 2 * Math.abs(wrapAngle(atan2(x, z) - rotationY)) > config.fieldOfView) return false;
    return !ctx.scene.entity.isDead(id) && isClear(ctx[SURROUNDINGS], raised(position), raised(target.position));
  }

  function remember(ctx: AiContext, id: string, news: readonly Observation[]): readonly Observation[] {
    const older = memories(ctx, id).filter((memory) => !news.some((each) => each.id === memory.id));
    const kept = [...news, ...older].slice(0, config.memoryLimit);
    if (kept.length === 0) rows(ctx).delete(id);
    else if (!valuesEqual(kept, rows(ctx).get(id))) rows(ctx).set(id, kept);
    return kept;
  }

  function look(ctx: AiContext, id: string): readonly Observation[] {
    const entities = ctx.scene.entity;
    const observer = entities.get(id);
    if (!observer) return [];
    checkChoice(`${label}: the kind that looks`, observer.name, config.kinds);
    const seen: Observation[] = [];
    for (const other of entities.inRadius(id, config.sightRange)) {
      const target = entities.get(other) as SceneEntity;
      if (!config.notices.includes(target.role) || !sees(ctx, observer, target)) continue;
      if (
        seen.push({ id: other, sense: "sight", position: target.position, at: ctx.time.now() }) === config.memoryLimit
      )
        break;
    }
    return remember(ctx, id, seen);
  }

  function hear(ctx: AiContext, noise: Noise): string[] {
    checkOptions("A noise", noise, ["position", "range", "source"]);
    const position = checkPosition("a noise", noise.position);
    const range = checkNumber("A noise's range", noise.range, 0) * config.hearing;
    const source = noise.source === undefined ? null : checkString("A noise's source", noise.source);
    const hearers = ctx.scene.entity.inRadius(position, range, (id) => {
      const { name, position: ears } = ctx.scene.entity.get(id) as SceneEntity;
      if (id === source || !config.kinds.includes(name) || ctx.scene.entity.isDead(id)) return false;
      return (
        distanceBetween(ears, position) <= range * config.muffling ||
        isClear(ctx[SURROUNDINGS], raised(ears), raised(position))
      );
    });
    for (const id of hearers) remember(ctx, id, [{ id: source, sense: "hearing", position, at: ctx.time.now() }]);
    return hearers;
  }

  return {
    canSee(ctx, id, other) {
      const [observer, target] = [ctx.scene.entity.get(id), ctx.scene.entity.get(other)];
      return observer !== null && target !== null && sees(ctx, observer, target);
    },
    look,
    noise: (ctx, noise) => atomically(ctx, () => hear(ctx, noise)),
    memories,
    forget: (ctx, id) => void rows(ctx).delete(id),
  };
}

function checkPerception(label: string, config: PerceptionConfig): Required<PerceptionConfig> {
  const numbers = ["sightRange", "fieldOfView", "eyeHeight", "hearing", "muffling", "memorySeconds", "memoryLimit"];
  checkOptions(label, config, ["kinds", "notices", ...numbers]);
  const checked: Required<PerceptionConfig> = {
    kinds: checkList(`${label}: kinds`, config.kinds, 1).map((kind) => checkString(`${label}: each of kinds`, kind)),
    notices: checkList<EntityRole>(`${label}: notices`, config.notices ?? ["player"]).map((role) =>
      checkChoice(`${label}: each of notices`, role, ROLES),
    ),
    sightRange: checkNumber(`${label}: sightRange`, config.sightRange ?? 20, 0),
    fieldOfView: checkNumber(`${label}: fieldOfView, in radians,`, config.fieldOfView ?? 2.1, 0, 2 * Math.PI),
    eyeHeight: checkNumber(`${label}: eyeHeight`, config.eyeHeight ?? 1.5, 0),
    hearing: checkNumber(`${label}: hearing`, config.hearing ?? 1, 0),
    muffling: checkNumber(`${label}: muffling`, config.muffling ?? 0.5, 0, 1),
    memorySeconds: checkNumber(`${label}: memorySeconds`, config.memorySeconds ?? 5, 0.001),
    memoryLimit: checkWhole(`${label}: memoryLimit`, config.memoryLimit ?? 4, 1, 256),
  };
  return freezeValue(checked, label);
}
