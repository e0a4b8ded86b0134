// The parts whose callbacks take a context, bound to `GameContext`, which their own layer cannot name.

import { createAbilities } from "../gameplay/combat/abilities.js";
import type { Abilities, AbilityDefinition } from "../gameplay/combat/abilityTypes.js";
import { createProjectiles, type ProjectileDefinition, type Projectiles } from "../gameplay/combat/projectiles.js";
import { createTargeting, type Targeting, type TargetingDefinition } from "../gameplay/combat/targeting.js";
import type { ItemCatalog } from "../gameplay/items/itemCatalog.js";
import { createItemUse, type ItemUse, type ItemUseRule } from "../gameplay/items/itemUse.js";
import type { GameContext } from "./gameContextTypes.js";

/**
 * Says what using each item does, by its id. An unknown item or a wrong field throws, with its path.
 * @capability Drink a potion or use a tool
 */
export function defineItemUse(
  rules: Readonly<Record<string, ItemUseRule<GameContext>>>,
  catalog: ItemCatalog,
): ItemUse<GameContext> {
  return createItemUse(rules, catalog);
}

/**
 * Defines all of a game's abilities, by id. A wrong field throws, with its path.
 * @capability Cast spells with costs, cooldowns and cast times
 */
export function defineAbilities(
  abilities: Readonly<Record<string, AbilityDefinition<GameContext>>>,
): Abilities<GameContext> {
  return createAbilities(abilities);
}

/**
 * Defines all of a game's projectiles, by kind. Each step's whole path is tested, so none passes through a thin wall.
 * @capability Shoot arrows, bullets or grenades
 */
export function defineProjectiles(
  projectiles: Readonly<Record<string, ProjectileDefinition<GameContext>>>,
): Projectiles<GameContext> {
  return createProjectiles(projectiles);
}

/**
 * Defines whom an entity may target, and which is best.
 * @capability Aim at the nearest enemy, or tab through targets
 */
export function defineTargeting(definition: TargetingDefinition<GameContext>): Targeting<GameContext> {
  return createTargeting(definition);
}
