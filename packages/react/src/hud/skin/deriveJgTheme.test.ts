import { expect, test } from "bun:test";
import { deriveJgTheme } from "./deriveJgTheme.js";

const channels = (hex) => hex.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16) / 255);

/** As WCAG 2 defines it. */
function contrast(a, b) {
  const [dark, light] = [a, b]
    .map((color) => color.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)))
    .map(([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b)
    .sort((x, y) => x - y);
  return (light + 0.05) / (dark + 0.05);
}

test("whatever the seeds, text can be read on a button, and on a panel over a black or a white scene", () => {
  const colors = ["#000", "#fff", "#777", "#f00", "#0f0", "#00f", "#ff0", "#0a8", "#f4e9d0", "#3a1c5c"];
  for (const [surface, seed] of colors.flatMap((one) => colors.map((other) => [one, other]))) {
    const theme = deriveJgTheme({ surface, accent: seed, text: seed, danger: seed });
    const of = (name) => channels(theme[`--jg-${name}`]);
    const [r, g, b, alpha] = of("panel");
    const over = (scene) => [r, g, b].map((c) => Math.round(255 * (c * alpha + scene * (1 - alpha))) / 255);
    const contrasts = ["text", "text-dim", "accent-text", "danger", "warning", "success"].flatMap((name) =>
      [of("surface"), of("raised"), over(0), over(1)].map((ground) => contrast(of(name), ground)),
    );
    expect(Math.min(...contrasts, contrast(of("on-accent"), of("accent")))).toBeGreaterThanOrEqual(4.5);
    expect(contrast(of("accent"), of("surface"))).toBeGreaterThanOrEqual(3);
  }
});

test("seeds that can be read are kept, and a wrong one is named", () => {
  expect(
    deriveJgTheme({ surface: "#fed", accent: "#036", font: "Inter", displayFont: "Cinzel", radius: 0 }),
  ).toMatchObject({
    "--jg-scheme": "light",
    "--jg-surface": "#ffeedd",
    "--jg-accent": "#003366",
    "--jg-font-display": "Cinzel, Inter, system-ui, sans-serif",
    "--jg-radius": "0px",
  });
  expect(() => deriveJgTheme({ accent: "gold" })).toThrow('accent must be a colour such as "#ffc857", not "gold"');
  expect(() => deriveJgTheme({ acent: "#fff" })).toThrow('nearest is "accent"');
});
