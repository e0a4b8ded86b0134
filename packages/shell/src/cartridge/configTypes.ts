import type { GameDefinitionConfig } from "@jgengine/core";
import type { HudAnchor, HudFont } from "@jgengine/react";
import type { ComponentType } from "react";
import type { Presentation } from "../defineGame.js";
import type { CartridgeAbilitySlot, CartridgeSpec, CartridgeUpgrade } from "./spec.js";

/** One thing in a panel. A `tone` is `"danger"`, `"warning"`, `"success"`, `"accent"` or a CSS colour; a `width` is pixels. */
export type CartridgePanelItem =
  | { kind: "vital"; stat: string; label: string; tone?: string; width?: number }
  | { kind: "xp"; width?: number }
  | { kind: "timer"; label: string }
  | { kind: "score"; source: "kills"; label: string; digits?: number }
  | { kind: "abilityBar"; icons: Record<string, string> }
  | { kind: "component"; Component: ComponentType };

/** A panel that the player can move. */
export interface CartridgeHudPanelSpec {
  readonly id: string;
  /** For screen readers. */
  readonly label?: string;
  readonly anchor?: HudAnchor;
  /** No frame. */
  readonly bare?: boolean;
  readonly items: readonly CartridgePanelItem[];
}

/** A row of an end screen. */
export type CartridgeResultLine = { label: string; accent?: boolean } & (
  | { source: "kills" | "level" | "time" }
  | { value: string | number }
);

/** The words of a screen. */
export interface CartridgeScreenText {
  readonly title: string;
  readonly subtitle?: string;
  readonly buttonLabel?: string;
}

/** The words of each screen. One that is left out has plain ones. */
export interface CartridgeScreens {
  readonly start?: CartridgeScreenText;
  readonly draft?: { readonly title: string };
  readonly win?: CartridgeScreenText & { readonly lines?: readonly CartridgeResultLine[] };
  readonly lose?: CartridgeScreenText & { readonly lines?: readonly CartridgeResultLine[] };
}

/** What the start screen and the end screens are given. An end screen has an `onPress` only with `flow.restart`. */
export interface CartridgeScreenProps extends CartridgeScreenText {
  readonly lines: readonly { label: string; value: string | number; accent?: boolean }[];
  readonly onPress?: () => void;
}

/** The components that draw the HUD and the screens. Each is given plain values. */
export interface CartridgePanels {
  readonly Vital: ComponentType<{ label: string; value: number; max: number; tone?: string; width?: number }>;
  readonly Xp: ComponentType<{ level: number; xp: number; xpToNext: number | null; width?: number }>;
  readonly Timer: ComponentType<{ label: string; seconds: number }>;
  readonly Score: ComponentType<{ label: string; value: number; digits?: number }>;
  readonly AbilityBar: ComponentType<{ slots: readonly (CartridgeAbilitySlot & { icon: string; color?: string })[] }>;
  readonly Countdown: ComponentType<{ seconds: number }>;
  readonly Draft: ComponentType<{
    title: string;
    offers: readonly (CartridgeUpgrade & { stacks: number })[];
    onChoose(offerId: string): void;
  }>;
  readonly StartScreen: ComponentType<CartridgeScreenProps>;
  readonly WinScreen: ComponentType<CartridgeScreenProps>;
  readonly LoseScreen: ComponentType<CartridgeScreenProps>;
}

/** A whole game: a spec, its HUD and screens, and any field of the shell's `defineGame` that the cartridge does not fill. */
export type CartridgeConfig = CartridgeSpec &
  Omit<GameDefinitionConfig, "content" | "loop" | "systems"> &
  Omit<Presentation, "GameUI" | "presentation"> & {
    /** In place of any of the standard components. */
    readonly panels?: Partial<CartridgePanels>;
    /** Defaults to health, experience, time, kills, weapons and the settings button. */
    readonly hud?: { readonly storageKey?: string; readonly panels: readonly CartridgeHudPanelSpec[] };
    readonly screens?: CartridgeScreens;
    /** `--jg-*` variables, as `deriveJgTheme` gives. */
    readonly theme?: Readonly<Record<`--${string}`, string>>;
    readonly fonts?: readonly HudFont[];
    /** The look of gems, by rarity. A model or sprite for `xp_gem` takes its place. */
    readonly worldItem?: { readonly rarityStyle: Readonly<Record<string, { color: string; scale?: number }>> };
  };
