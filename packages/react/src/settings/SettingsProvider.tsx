import { createSettingsStore, type PlayerSettings, type SettingsStore } from "@jgengine/core/settings";
import { type ReactNode, useContext, useMemo } from "react";
import { useSyncExternalStoreWithSelector } from "use-sync-external-store/with-selector";
import { pageStorage } from "../pageStorage.js";
import { sameData } from "../sameData.js";
import { OfferContext, SettingsContext, type SettingsOffer } from "./settingsContext.js";

const NO_OFFER: SettingsOffer = {};

/** A game's name, under which settings are kept in `localStorage`, or a store of your own. */
export type SettingsProviderProps = { readonly offer?: SettingsOffer; readonly children?: ReactNode } & (
  | { readonly game: string; readonly store?: never }
  | { readonly store: SettingsStore; readonly game?: never }
);

/**
 * Gives the components under it the player's settings. `GameHost` has one. Given a `game`, it defers to any provider
 * above it, and `reducedMotion` starts from the system's preference.
 */
export function SettingsProvider({ game, store, offer = NO_OFFER, children }: SettingsProviderProps): ReactNode {
  if ((game === undefined) === (store === undefined)) {
    throw new TypeError("SettingsProvider takes either a game's name or a store.");
  }
  const outer = useContext(SettingsContext);
  const value = useMemo(() => store ?? outer ?? createPageStore(game), [store, outer, game]);
  return (
    <SettingsContext value={value}>
      <OfferContext value={offer}>{children}</OfferContext>
    </SettingsContext>
  );
}

/** The store of the player's settings, to change them or to read them in a callback. It does not re-render. */
export function useSettingsStore(): SettingsStore {
  const store = useContext(SettingsContext);
  if (!store) throw new Error("Settings were used outside a game. Put the component in <SettingsProvider> or GameUI.");
  return store;
}

/**
 * Part of the player's settings. It re-renders when that part changes.
 * @capability Read the player's settings
 */
export function useSettings<T>(selector: (settings: PlayerSettings) => T): T {
  const { subscribe, get } = useSettingsStore();
  return useSyncExternalStoreWithSelector(subscribe, get, get, selector, sameData);
}

function createPageStore(game: string | undefined): SettingsStore {
  const reducedMotion = globalThis.window?.matchMedia?.("(prefers-reduced-motion: reduce)").matches ?? false;
  return createSettingsStore({ game, storage: pageStorage(), defaults: { reducedMotion } });
}
