import { checkNumber, checkOptions, checkString } from "@jgengine/core/internal";

/** CSS variables by name, such as `--jg-accent`. */
export type JgTheme = Readonly<Record<string, string>>;

/** What a theme is derived from. Colours are written as `#rgb` or `#rrggbb`. */
export interface JgThemeSeed {
  /** Panels and menus, light or dark. A mid-tone is moved to the nearer end, as nothing can be read on it. */
  readonly surface?: string;
  /** Bars, main buttons and whatever is chosen. */
  readonly accent?: string;
  readonly text?: string;
  readonly danger?: string;
  readonly warning?: string;
  readonly success?: string;
  /** A CSS `font-family`. The system's font stands in while it loads. */
  readonly font?: string;
  /** For titles. Defaults to `font`. */
  readonly displayFont?: string;
  /** Of a panel's corners, in pixels. Defaults to 12. */
  readonly radius?: number;
}

type Rgb = readonly number[];

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
const COLORS = { surface: "#161b2b", accent: "#ffc857", danger: "#ff6b6b", warning: "#ffb04a", success: "#5fd39a" };
/** WCAG's least contrast for small text. */
const READABLE = 4.5;
/** How much of the scene shows through a panel. */
const SEE_THROUGH = 0.12;

/**
 * The `--jg-*` variables for a few colours. Each colour of text is moved towards black or white until it has a contrast
 * of 4.5 on a panel, whatever scene is behind it.
 * @capability Give the HUD my game's colours
 */
export function deriveJgTheme(seed: JgThemeSeed = {}): JgTheme {
  checkOptions("deriveJgTheme", seed, [...Object.keys(COLORS), "text", "font", "displayFont", "radius"]);
  const given = (name: keyof typeof COLORS): Rgb => parse(name, seed[name] ?? COLORS[name]);
  const ink = inkFor(given("surface"));
  const paper = ink === WHITE ? BLACK : WHITE;
  const surface = moveUntil(given("surface"), paper, ink, 9);
  const worstPanel = mix(surface, ink, SEE_THROUGH);
  const readable = (color: Rgb): string => hex(moveUntil(color, ink, worstPanel, READABLE));
  const text = seed.text === undefined ? mix(ink, surface, 0.05) : parse("text", seed.text);
  const accent = moveUntil(given("accent"), ink, surface, 3);
  const font = seed.font === undefined ? "" : `${checkString("deriveJgTheme's font", seed.font)}, `;
  const display =
    seed.displayFont === undefined ? "" : `${checkString("deriveJgTheme's displayFont", seed.displayFont)}, `;
  return {
    "--jg-scheme": ink === WHITE ? "dark" : "light",
    "--jg-surface": hex(surface),
    "--jg-panel": hex([...surface, Math.ceil(255 * (1 - SEE_THROUGH))]),
    "--jg-raised": hex(mix(surface, ink, 0.1)),
    "--jg-border": hex(mix(surface, ink, 0.22)),
    "--jg-text": readable(text),
    "--jg-text-dim": readable(mix(text, surface, 0.32)),
    "--jg-accent": hex(accent),
    "--jg-on-accent": hex(moveUntil(surface, inkFor(accent), accent, READABLE)),
    "--jg-accent-text": readable(accent),
    "--jg-danger": readable(given("danger")),
    "--jg-warning": readable(given("warning")),
    "--jg-success": readable(given("success")),
    "--jg-font": `${font}system-ui, sans-serif`,
    "--jg-font-display": `${display}${font}system-ui, sans-serif`,
    "--jg-radius": `${checkNumber("deriveJgTheme's radius", seed.radius ?? 12, 0)}px`,
  };
}

function parse(name: string, color: string): Rgb {
  if (!/^#([0-9a-f]{3}){1,2}$/i.test(color)) {
    throw new TypeError(`deriveJgTheme's ${name} must be a colour such as "#ffc857", not ${JSON.stringify(color)}.`);
  }
  const digits = color.length === 4 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  return [0, 2, 4].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
}

function hex(color: Rgb): string {
  return `#${color.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return from.map((channel, i) => Math.round(channel + (to[i] - channel) * share));
}

function luminance(color: Rgb): number {
  const [r, g, b] = color.map((c) => (c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(a: Rgb, b: Rgb): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function inkFor(ground: Rgb): Rgb {
  return contrast(WHITE, ground) > contrast(BLACK, ground) ? WHITE : BLACK;
}

/** The first colour on the way from `color` to `goal` that has a contrast of `least` with `other`. */
function moveUntil(color: Rgb, goal: Rgb, other: Rgb, least: number): Rgb {
  for (let share = 0; share < 1; share += 0.02) {
    const moved = mix(color, goal, share);
    if (contrast(moved, other) >= least) return moved;
  }
  return goal;
}
