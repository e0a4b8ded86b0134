import { expect, test } from "bun:test";
import { createSettingsStore } from "@jgengine/core/settings";
import { act } from "react";
import { renderToString } from "react-dom/server";
import { HudSkin, SettingsProvider } from "../../index.js";
import { mountPage } from "../page.fixture.js";

test("a skin gives its children the theme, and follows the choice of reduced motion", async () => {
  const { render, find } = mountPage();
  const store = createSettingsStore();
  await render(
    <SettingsProvider store={store}>
      <HudSkin theme={{ "--jg-accent": "red" }}>Gold</HudSkin>
    </SettingsProvider>,
  );
  expect([find(".jg-skin").style.getPropertyValue("--jg-accent"), find("[data-reduced-motion]")]).toEqual([
    "red",
    null,
  ]);
  act(() => void store.set({ reducedMotion: true }));
  expect(find("[data-reduced-motion]").textContent).toEndWith("Gold");
});

test("a theme's seed in place of a theme is refused", () => {
  expect(() => renderToString(<HudSkin theme={{ accent: "red" }} />)).toThrow("deriveJgTheme");
});
