import {
  checkCallback,
  checkChoice,
  checkFlag,
  checkList,
  checkOptions,
  checkString,
} from "../../base/checkOptions.js";
import { valuesEqual } from "../../codec/plainValue.js";
import { distanceBetween, lerpPoint } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";
import { ROLES } from "../../state/entityTraits.js";
import type { EntityRole } from "../../state/sceneTypes.js";
import { type HasState, STATE } from "../../state/worldState.js";
import { entryOf, type PartContext, partTable } from "../partContext.js";
import type { Region } from "./regions.js";

/** A place that notices who comes and goes. An entity is in it when its position, at its feet, is. */
export interface TriggerDefinition {
  readonly region: Region;
  /** Defaults to players, unless `kinds` is given. */
  readonly roles?: readonly EntityRole[];
  readonly kinds?: readonly string[];
  /** It notices only the first to enter, until it is rearmed. */
  readonly once?: boolean;
}

/** The payload of `trigger.enter` and `trigger.exit`, which the rules hear, and the player whose avatar it was. */
export interface TriggerEvent {
  readonly key: string;
  readonly trigger: string;
  readonly entityId: string;
}

/** A set of triggers. Put it in the game's `systems`. Who is inside is saved, so a restart repeats no event. */
export interface Triggers {
  readonly system: System<PartContext>;
  /** The ids in a trigger as of the last step, in order. Clients are not sent them. */
  inside(ctx: HasState, trigger: string): readonly string[];
  /** Lets a `once` trigger fire again. */
  rearm(ctx: HasState, trigger: string): void;
}

interface TriggerRow {
  readonly inside: readonly string[];
  readonly spent: boolean;
}

/**
 * Defines triggers by name. Each step costs one search of each region. An entity that despawns inside one leaves it.
 * @capability Notice a player entering or leaving a place
 */
export function defineTriggers(key: string, definitions: Readonly<Record<string, TriggerDefinition>>): Triggers {
  const label = `Triggers "${checkString("The key of triggers", key)}"`;
  const triggers = { ...definitions };
  for (const [name, trigger] of Object.entries(triggers)) checkTrigger(`${label}: ${name}`, trigger);
  const rows = partTable<TriggerRow>(`triggers:${key}`, "nobody");
  const read = (ctx: HasState, name: string): TriggerRow =>
    entryOf(label, triggers, name) && (rows(ctx).get(name) ?? { inside: [], spent: false });

  function watch(ctx: PartContext, trigger: string, definition: TriggerDefinition): void {
    const before = read(ctx, trigger);
    const mayEnter = definition.once && before.spent ? before.inside : undefined;
    let inside = mayEnter?.length === 0 ? [] : occupantsOf(ctx, definition);
    if (definition.once) inside = mayEnter ? inside.filter((id) => mayEnter.includes(id)) : inside.slice(0, 1);
    if (valuesEqual(inside, before.inside)) return;
    rows(ctx).set(trigger, { inside, spent: definition.once === true });
    const announce = (name: string, ids: readonly string[], except: ReadonlySet<string>): void => {
      for (const entityId of ids) {
        if (!except.has(entityId)) ctx.game.events.emit(name, { key, trigger, entityId }, { to: entityId });
      }
    };
    announce("trigger.exit", before.inside, new Set(inside));
    announce("trigger.enter", inside, new Set(before.inside));
  }

  return {
    system: {
      id: `triggers:${key}`,
      update(ctx) {
        for (const [name, definition] of Object.entries(triggers)) watch(ctx, name, definition);
      },
    },
    inside: (ctx, name) => read(ctx, name).inside,
    rearm: (ctx, name) => void (read(ctx, name).spent && rows(ctx).delete(name)),
  };
}

function occupantsOf(ctx: PartContext, { region, kinds, roles }: TriggerDefinition): string[] {
  const { entities } = ctx[STATE];
  const wanted = roles ?? (kinds ? undefined : ["player"]);
  const counts = (id: string): boolean => {
    const slot = entities.slots.get(id) as number;
    const { name, role } = entities.traitsAt(slot);
    return (
      (wanted?.includes(role) ?? true) && (kinds?.includes(name) ?? true) && region.contains(entities.positionAt(slot))
    );
  };
  const reach = distanceBetween(region.min, region.max) / 2 + 1e-6;
  return ctx.scene.entity.inRadius(lerpPoint(region.min, region.max, 0.5), reach, counts).sort();
}

function checkTrigger(path: string, trigger: TriggerDefinition): void {
  checkOptions(path, trigger, ["region", "roles", "kinds", "once"]);
  checkCallback(`${path}.region must come from boxRegion or the like: its contains`, trigger.region?.contains);
  checkFlag(`${path}.once`, trigger.once);
  for (const kind of checkList(`${path}.kinds`, trigger.kinds ?? [])) checkString(`Each of ${path}.kinds`, kind);
  for (const role of checkList(`${path}.roles`, trigger.roles ?? [])) checkChoice(`Each of ${path}.roles`, role, ROLES);
}
