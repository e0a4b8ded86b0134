import { checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import { add, distanceBetween, subtract, type Vec3 } from "../../math/vec3.js";
import type { PartContext } from "../partContext.js";
import { type ContextVerb, contextVerb } from "./contextVerb.js";

/** What one kind of thing offers to those near it. */
export interface PromptDefinition {
  /** The first is the one for a key press, and the rest are for a menu. */
  readonly verbs: readonly ContextVerb[];
  /** Metres between the two positions. Defaults to 2.5. */
  readonly radius?: number;
  /** Among those in reach, a higher one wins over a nearer one. Defaults to 0. */
  readonly priority?: number;
}

/** Prompts by kind of entity, and by catalog id of object. */
export interface PromptsConfig {
  readonly entities?: Readonly<Record<string, PromptDefinition>>;
  readonly objects?: Readonly<Record<string, PromptDefinition>>;
}

/** A thing in reach, and what can be done to it. */
export interface ProximityPrompt {
  /** The id of the entity or object. */
  readonly target: string;
  readonly position: Vec3;
  /** Each one's `args` has `target` added, ready for `world.run(command, args)`. */
  readonly verbs: readonly Required<ContextVerb>[];
}

/** One rule of reach for the interface and the commands alike. It keeps no state, and costs only what is near. */
export interface Prompts {
  /** All that an entity can reach, the best first. */
  inReach(ctx: PartContext, actorId: string): ProximityPrompt[];
  nearest(ctx: PartContext, actorId: string): ProximityPrompt | null;
  /** For a command's `validate`: null if `target` is in reach and offers that command, and otherwise `out-of-reach`. */
  check(ctx: PartContext, actorId: string, target: string, command: string): Refusal | null;
}

const DEFAULT_RADIUS = 2.5;

/**
 * Defines what players can do to things near them. Hidden entities offer nothing.
 * @capability Show "press E" near a thing, and check its reach on the host
 */
export function definePrompts(config: PromptsConfig): Prompts {
  checkOptions("definePrompts", config, ["entities", "objects"]);
  const { entities = {}, objects = {} } = freezeValue(config, "definePrompts");
  const [entityReach, objectReach] = [checkPrompts("entities", entities), checkPrompts("objects", objects)];
  const corner: Vec3 = [objectReach, objectReach, objectReach];

  function inReach({ scene }: PartContext, actorId: string): ProximityPrompt[] {
    const from = scene.entity.get(actorId)?.position;
    if (!from) return [];
    const found: { prompt: ProximityPrompt; priority: number; distance: number }[] = [];
    const consider = (target: string, position: Vec3, definition: PromptDefinition | undefined): void => {
      const distance = distanceBetween(from, position);
      if (!definition || distance > (definition.radius ?? DEFAULT_RADIUS)) return;
      const verbs = definition.verbs.map((verb) => ({ ...verb, args: { ...verb.args, target } }));
      found.push({ prompt: { target, position, verbs }, priority: definition.priority ?? 0, distance });
    };
    for (const id of scene.entity.inRadius(actorId, entityReach)) {
      const entity = scene.entity.get(id);
      if (entity && !entity.hidden) consider(id, entity.position, getOwn(entities, entity.name));
    }
    for (const object of scene.object.inBox(subtract(from, corner), add(from, corner))) {
      consider(object.instanceId, object.position, getOwn(objects, object.catalogId));
    }
    return found.sort((a, b) => b.priority - a.priority || a.distance - b.distance).map(({ prompt }) => prompt);
  }

  return {
    inReach,
    nearest: (ctx, actorId) => inReach(ctx, actorId)[0] ?? null,
    check(ctx, actorId, target, command) {
      const offers = (prompt: ProximityPrompt): boolean =>
        prompt.target === target && prompt.verbs.some((verb) => verb.command === command);
      return inReach(ctx, actorId).some(offers) ? null : { reason: "out-of-reach" };
    },
  };
}

/** Gives the longest reach among them. */
function checkPrompts(group: string, prompts: Readonly<Record<string, PromptDefinition>>): number {
  const radii = Object.entries(prompts).map(([kind, prompt]) => {
    const path = `definePrompts: ${group}.${kind}`;
    checkOptions(path, prompt, ["verbs", "radius", "priority"]);
    checkNumber(`${path}.priority`, prompt.priority ?? 0);
    for (const verb of checkList(`${path}.verbs`, prompt.verbs, 1)) contextVerb(verb?.label, verb?.command);
    return checkNumber(`${path}.radius`, prompt.radius ?? DEFAULT_RADIUS, 0, 1000);
  });
  return Math.max(0, ...radii);
}
