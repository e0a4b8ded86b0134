export { defineAbilities, defineProjectiles, defineTargeting } from "../game/combatParts.js";
export type { Abilities, AbilityAim, AbilityCast, AbilityDefinition } from "../gameplay/combat/abilityTypes.js";
export { type Cooldowns, defineCooldowns } from "../gameplay/combat/cooldowns.js";
export type {
  ProjectileDefinition,
  ProjectileHit,
  ProjectileShot,
  Projectiles,
} from "../gameplay/combat/projectiles.js";
export type { Targeting, TargetingDefinition } from "../gameplay/combat/targeting.js";
