import type { SettingsStore } from "@jgengine/core/settings";
import { type Context, createContext } from "react";

export const SettingsContext: Context<SettingsStore | null> = createContext<SettingsStore | null>(null);
