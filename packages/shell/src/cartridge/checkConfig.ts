import { ANCHOR_ROWS } from "@jgengine/react/internal";
import type { CartridgeConfig } from "./configTypes.js";
import {
  anything,
  color,
  fields,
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
import { standardCartridgePanels } from "./view/standardPanels.js";

const words = { title: text, subtitle: optional(text), buttonLabel: optional(text) };
const component: Shape = (path, value) => (Object(value) === value ? [] : [`${path} must be a component.`]);
const line: Shape = (path, value) => {
  const shown: Record<string, Shape> =
    "value" in Object(value) ? { value: anything } : { source: oneOf(["kills", "level", "time"]) };
  return fields({ label: text, accent: flag, ...shown })(path, value);
};
const ending = optional(fields({ ...words, lines: optional(listOf(line)) }));
const only = (keys: readonly string[], shape: Shape): Shape =>
  keys.length > 0 ? fields(Object.fromEntries(keys.map((key) => [key, optional(shape)]))) : recordOf(shape);

/** The problems of what a config has beyond a valid spec. The shell's `defineGame` checks its own fields. */
export function configProblems(config: CartridgeConfig): string[] {
  const { weapons, xpGems } = config;
  const item = kinds({
    vital: { stat: text, label: text, tone: optional(text), width: optional(positive) },
    xp: { width: optional(positive) },
    timer: { label: text },
    score: { source: oneOf(["kills"]), label: text, digits: optional(whole(1, 20)) },
    abilityBar: { icons: only(Object.keys(weapons), text) },
    component: { Component: component },
  });
  const panel = fields({
    id: text,
    label: optional(text),
    anchor: optional(oneOf(ANCHOR_ROWS.flat())),
    bare: flag,
    items: listOf(item),
  });
  const rarities = [xpGems.defaultRarity, ...xpGems.rarityThresholds.map(([, rarity]) => rarity)];
  const rarityStyle = only(rarities, fields({ color, scale: optional(positive) }));
  const screens = fields({
    start: optional(fields(words)),
    draft: optional(fields({ title: text })),
    win: ending,
    lose: ending,
  });
  const sound = optional(oneOf(Object.keys(config.audio?.sounds ?? {})));
  return [
    ...optional(fields({ storageKey: optional(text), panels: listOf(panel) }))("hud", config.hud),
    ...(Array.isArray(config.hud?.panels) ? config.hud.panels : [])
      .filter((one, i, all) => all.findIndex((other) => other?.id === one?.id) < i)
      .map((one) => `hud.panels has the id "${one?.id}" twice.`),
    ...optional(screens)("screens", config.screens),
    ...optional(only(Object.keys(standardCartridgePanels), component))("panels", config.panels),
    ...optional(fields({ rarityStyle }))("worldItem", config.worldItem),
    ...Object.entries(config.sounds ?? {}).flatMap(([key, name]) =>
      sound(`sounds.${key}, a name in audio.sounds,`, name),
    ),
    ...Object.entries(weapons).flatMap(([id, weapon]) =>
      sound(`weapons.${id}.sound, a name in audio.sounds,`, weapon.sound),
    ),
    ...["loop", "GameUI", "presentation"]
      .filter((key) => key in config)
      .map((key) => `${key} is the cartridge's own. Use systems and hud, or createCartridge with defineGame.`),
    ...["begin", "chooseUpgrade", "restart"]
      .filter((key) => key in (config.commands ?? {}))
      .map((key) => `commands.${key} is the cartridge's own.`),
  ];
}
