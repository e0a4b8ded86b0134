import { actionLabel } from "@jgengine/core/input";

/** The words of the settings menu. */
export interface SettingsLabels {
  readonly title: string;
  readonly close: string;
  readonly page: string;
  readonly graphics: string;
  readonly audio: string;
  readonly controls: string;
  readonly quality: string;
  readonly auto: string;
  readonly low: string;
  readonly medium: string;
  readonly high: string;
  readonly reducedMotion: string;
  readonly editLayout: string;
  readonly muted: string;
  readonly lookSensitivity: string;
  readonly invertY: string;
  readonly reset: string;
  readonly press: string;
  readonly cancel: string;
  readonly remove: string;
  readonly bus: (bus: string) => string;
  readonly action: (action: string) => string;
  /** These three are given words, not ids. */
  readonly add: (action: string) => string;
  readonly change: (action: string, code: string) => string;
  readonly conflict: (code: string, others: readonly string[]) => string;
}

const BUSES = new Map(Object.entries({ master: "Volume", sfx: "Effects", ui: "Interface" }));

export const SETTINGS_LABELS: SettingsLabels = {
  title: "Settings",
  close: "Close",
  page: "Page",
  graphics: "Graphics",
  audio: "Audio",
  controls: "Controls",
  quality: "Quality",
  auto: "Auto",
  low: "Low",
  medium: "Medium",
  high: "High",
  reducedMotion: "Reduce motion",
  editLayout: "Move panels",
  muted: "Mute",
  lookSensitivity: "Look speed",
  invertY: "Invert up and down",
  reset: "Restore defaults",
  press: "Press a key or a button…",
  cancel: "Cancel",
  remove: "Remove",
  bus: (bus) => BUSES.get(bus) ?? actionLabel(bus),
  action: actionLabel,
  add: (action) => `${action}: add a key or a button`,
  change: (action, code) => `${action}: ${code}. Press to change it, or Delete to remove it`,
  conflict: (code, others) => `${code} is also for: ${others.join(", ")}`,
};
