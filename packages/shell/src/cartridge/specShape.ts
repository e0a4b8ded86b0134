import {
  anObject,
  atLeast,
  callback,
  color,
  fields,
  finite,
  flag,
  kinds,
  listOf,
  oneOf,
  optional,
  positive,
  recordOf,
  type Shape,
  text,
  whole,
} from "./shapes.js";
import type { CartridgeSpec } from "./spec.js";

const leveled: Shape = (path, value) => {
  if (typeof value !== "object" || value === null) return finite(path, value);
  if ("table" in value) return fields({ table: listOf(finite, 1) })(path, value);
  return fields({ base: finite, perLevel: finite, min: optional(finite), max: optional(finite) })(path, value);
};

const threshold: Shape = (path, value) =>
  Array.isArray(value) && value.length === 2
    ? [...atLeast(0)(`${path}[0]`, value[0]), ...text(`${path}[1]`, value[1])]
    : [`${path} must be [xp, rarity].`];

const name = optional(text);

const enemy = fields({
  label: name,
  health: positive,
  walkSpeed: atLeast(0),
  xp: atLeast(0),
  contact: fields({ damage: atLeast(0), intervalSeconds: positive }),
  behavior: optional(oneOf(["chase", "none"])),
  color: optional(color),
});

const weapon = kinds(
  {
    projectile: { range: positive, speed: positive, count: optional(leveled) },
    orbit: { blades: leveled, radius: leveled, hitRadius: positive, angularSpeed: positive },
    pulse: { radius: leveled, durationSeconds: positive },
    custom: { fire: callback },
  },
  {
    label: name,
    damage: leveled,
    cooldownMs: leveled,
    maxLevel: whole(1, 1000),
    startLevel: optional(whole(0)),
    fxColor: optional(color),
    fxEmissive: optional(color),
    sound: name,
  },
);

const upgrade = fields({
  id: text,
  label: text,
  description: name,
  icon: name,
  weight: optional(positive),
  maxStacks: optional(whole(1)),
  requires: optional(listOf(text)),
  effect: kinds({
    weaponLevel: { weapon: text },
    statBonus: { stat: text, amount: positive },
    fieldAdd: { field: text, amount: finite },
    fieldMultiply: { field: text, factor: positive },
    custom: { apply: callback },
  }),
});

/** The form of each field of a spec. Curves and waves are checked by the parts that take them. */
export const SPEC_SHAPE: Record<keyof CartridgeSpec, Shape> = {
  seed: optional((path, value) => (typeof value === "number" ? finite : text)(path, value)),
  flow: optional(
    fields({
      start: optional(oneOf(["gate", "auto"])),
      countdownSeconds: optional(atLeast(0)),
      restart: flag,
      onReset: optional(callback),
    }),
  ),
  player: fields({ kind: text, health: positive, walkSpeed: positive }),
  enemies: recordOf(enemy),
  combat: fields({ contactRadius: positive }),
  spawning: fields({
    director: anObject,
    placement: kinds({ ring: { radius: positive }, custom: { position: callback } }),
  }),
  weapons: recordOf(weapon),
  progression: fields({
    xp: anObject,
    maxLevel: whole(1),
    draft: fields({ choices: whole(1), upgrades: listOf(upgrade) }),
  }),
  fields: optional(recordOf(finite)),
  xpGems: fields({
    collectRadius: positive,
    pullSpeed: positive,
    rarityThresholds: listOf(threshold),
    defaultRarity: text,
  }),
  rules: fields({
    win: optional(kinds({ survive: { seconds: positive }, custom: { check: callback } })),
    lose: optional(kinds({ playerDeath: {}, custom: { check: callback } })),
    killLeaderboardStat: name,
  }),
  sounds: optional(fields({ kill: name, pickup: name, levelUp: name, hurt: name, won: name, lost: name })),
  content: optional(anObject),
  systems: optional(listOf(callback)),
};
