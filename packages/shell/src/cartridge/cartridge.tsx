import type { SceneEntity } from "@jgengine/core";
import { getOwn } from "@jgengine/core/internal";
import type { ReactNode } from "react";
import { defineGame, type PlayableGame } from "../defineGame.js";
import type { Model } from "../render/model.js";
import { configProblems } from "./checkConfig.js";
import type { CartridgeConfig } from "./configTypes.js";
import type { GemMeta } from "./rules/gems.js";
import { createCartridge } from "./runtime.js";
import { throwProblems } from "./shapes.js";
import { WASD_KEYBINDS, XP_GEM_BASE_TYPE } from "./spec.js";
import { SPEC_SHAPE } from "./specShape.js";
import { CartridgeUi } from "./view/CartridgeUi.js";
import { standardCartridgePanels } from "./view/standardPanels.js";
import { WeaponFx } from "./view/WeaponFx.js";

export type * from "./configTypes.js";
export type { CartridgeAbilitySlot } from "./runTypes.js";
export { standardCartridgePanels } from "./view/standardPanels.js";

const OWN_FIELDS = [...Object.keys(SPEC_SHAPE), "panels", "hud", "screens", "theme", "fonts", "worldItem"];
/** From the default rarity upward. */
const GEM_COLORS = ["#4de3ff", "#6dff8a", "#ff7af0", "#ffd24d"];

/**
 * Makes a survivor game, with its HUD and screens, from one config. A config with problems throws, and lists them.
 * @capability Make a survivor game from one config
 */
export function cartridge(config: CartridgeConfig): PlayableGame {
  const cart = createCartridge(config);
  throwProblems(configProblems(config));
  const rest = given(config, OWN_FIELDS);
  const view = { config, cart, panels: { ...standardCartridgePanels, ...given(config.panels ?? {}) } };
  const { WorldOverlay, entitySprites = {} } = config;
  const gems = XP_GEM_BASE_TYPE in entitySprites ? undefined : { [XP_GEM_BASE_TYPE]: gemModel(config) };
  return defineGame({
    name: config.name,
    input: WASD_KEYBINDS,
    camera: { rig: "topDown" },
    pauseInSettings: true,
    ...rest,
    simulation: { hz: 30, ...config.simulation },
    content: cart.content,
    loop: cart.loop,
    commands: { ...config.commands, ...cart.commands },
    entityModels: { ...gems, ...config.entityModels },
    GameUI: (): ReactNode => <CartridgeUi {...view} />,
    WorldOverlay: (): ReactNode => (
      <>
        <WeaponFx spec={config} cart={cart} />
        {WorldOverlay && <WorldOverlay />}
      </>
    ),
  });
}

/** Without what is undefined, which would otherwise take the place of a default. */
function given(fields: object, without: readonly string[] = []): object {
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== undefined && !without.includes(key)),
  );
}

function gemModel({ xpGems, worldItem }: CartridgeConfig): (gem: SceneEntity) => Model {
  const ranks = xpGems.rarityThresholds.map(([, rarity]) => rarity).reverse();
  return ({ meta }) => {
    const rarity = (meta as GemMeta | undefined)?.rarity ?? xpGems.defaultRarity;
    const rank = Math.min(ranks.indexOf(rarity) + 1, GEM_COLORS.length - 1);
    const { color = GEM_COLORS[rank], scale = 1 + 0.3 * rank } = getOwn(worldItem?.rarityStyle ?? {}, rarity) ?? {};
    return {
      parts: [{ shape: "gem", size: [0.34, 0.56, 0.34], position: [0, 0.45, 0], color, glow: true }],
      scale,
      springSeconds: 0.4,
    };
  };
}
