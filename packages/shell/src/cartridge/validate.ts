import { defineSpawnDirector } from "@jgengine/core/gameplay";
import { draftOf, levelsOf } from "./rules/parts.js";
import { anObject, atLeast, positive, problemsOf, type Shape } from "./shapes.js";
import { type CartridgeSpec, type Leveled, leveled, XP_GEM_BASE_TYPE } from "./spec.js";
import { SPEC_SHAPE } from "./specShape.js";

const LEVELED: Readonly<Record<string, Shape>> = {
  damage: positive,
  cooldownMs: positive,
  radius: positive,
  blades: atLeast(1),
  count: atLeast(1),
};

/**
 * Lists what is wrong with a spec, each with its path, and never throws. References are followed once every value has the
 * right form. Fields beside the spec's own are passed over, so it takes a whole config too.
 * @capability Check a cartridge's references and tuning
 */
export function validateCartridge(spec: CartridgeSpec): string[] {
  const whole = anObject("A cartridge", spec);
  if (whole.length > 0) return whole;
  const malformed = Object.entries(SPEC_SHAPE).flatMap(([key, shape]) => shape(key, spec[key as keyof CartridgeSpec]));
  if (malformed.length > 0) return malformed;
  return [
    ...kindProblems(spec),
    ...waveProblems(spec),
    ...weaponProblems(spec),
    ...upgradeProblems(spec),
    ...problemsOf(() => levelsOf(spec.progression)),
    ...problemsOf(() => draftOf(spec.progression)),
    ...spec.xpGems.rarityThresholds.flatMap(([xp], i, all) =>
      i > 0 && xp >= all[i - 1][0] ? [`xpGems.rarityThresholds must descend, but ${xp} follows ${all[i - 1][0]}.`] : [],
    ),
  ];
}

function undeclared(path: string, name: string, group: string, declared: object = {}): string[] {
  return Object.hasOwn(declared, name) ? [] : [`${path} is "${name}", which is not in ${group}.`];
}

function kindProblems({ player, enemies }: CartridgeSpec): string[] {
  return [player.kind, XP_GEM_BASE_TYPE, ...Object.keys(enemies)]
    .filter((kind, i, all) => all.indexOf(kind) < i)
    .map((kind) => `The kind "${kind}" is used twice among the player, the enemies and the gems.`);
}

function waveProblems({ spawning: { director }, enemies }: CartridgeSpec): string[] {
  const problems = problemsOf(() => defineSpawnDirector("cartridge", director));
  if (problems.length > 0) return problems;
  return [
    ...(["alertBudgetPerSecond", "alertDecayPerSecond"] as const)
      .filter((key) => director[key] !== undefined)
      .map((key) => `spawning.director.${key} would do nothing, as a cartridge raises no alert.`),
    ...director.waves.flatMap(({ entries }, w) =>
      entries.flatMap(({ id }, e) =>
        undeclared(`spawning.director.waves[${w}].entries[${e}].id`, id, "enemies", enemies),
      ),
    ),
  ];
}

function weaponProblems({ weapons, progression }: CartridgeSpec): string[] {
  return Object.entries(weapons).flatMap(([id, weapon]) => {
    const levels = Array.from({ length: weapon.maxLevel }, (_, i) => i + 1);
    const problems = Object.entries(weapon).flatMap(([key, value]) => {
      if (!Object.hasOwn(LEVELED, key) || value === undefined) return [];
      const at = (level: number): string[] =>
        LEVELED[key](`weapons.${id}.${key} at level ${level}`, leveled(value as Leveled, level));
      return levels.flatMap(at).slice(0, 1);
    });
    const top = progression.draft.upgrades
      .filter(({ effect }) => effect.kind === "weaponLevel" && effect.weapon === id)
      .reduce((sum, { maxStacks = Infinity }) => sum + maxStacks, weapon.startLevel ?? 1);
    if (top > weapon.maxLevel) {
      problems.push(
        `weapons.${id} has a maxLevel of ${weapon.maxLevel}, but its upgrades' maxStacks take it to ${top}.`,
      );
    }
    if (top === 0) problems.push(`weapons.${id} starts at level 0, and no upgrade unlocks it.`);
    return problems;
  });
}

function upgradeProblems({ progression, weapons, fields }: CartridgeSpec): string[] {
  return progression.draft.upgrades.flatMap(({ id, effect }, i, all) => {
    const path = `progression.draft.upgrades[${i}]`;
    return [
      ...(all.findIndex((other) => other.id === id) < i
        ? [`${path}.id is "${id}", which an earlier upgrade has.`]
        : []),
      ...("weapon" in effect ? undeclared(`${path}.effect.weapon`, effect.weapon, "weapons", weapons) : []),
      ...("field" in effect ? undeclared(`${path}.effect.field`, effect.field, "fields", fields) : []),
    ];
  });
}
