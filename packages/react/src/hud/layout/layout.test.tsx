import { expect, onTestFinished, spyOn, test } from "bun:test";
import { createSettingsStore } from "@jgengine/core/settings";
import { act } from "react";
import { HudCanvas, HudPanel, SettingsButton, SettingsProvider, useHudLayout } from "../../index.js";
import { mountPage } from "../page.fixture.js";

const KEY = "jgengine:hud:a";

/** A panel of 100 by 50 pixels, at (16, 24) in an area of 500 by 250. */
async function mountHud(options, stored) {
  const page = mountPage();
  if (stored) page.window.localStorage.setItem(KEY, stored);
  page.window.HTMLElement.prototype.getBoundingClientRect = function () {
    return this.matches(".jg-panel")
      ? { left: 16, top: 24, width: 100, height: 50 }
      : { left: 0, top: 0, width: 500, height: 250 };
  };
  onTestFinished(() => delete page.window.HTMLElement.prototype.getBoundingClientRect);
  const layouts = [];
  function Hud(props) {
    layouts.push(useHudLayout(props));
    return (
      <HudCanvas layout={layouts.at(-1)}>
        <div>
          <HudPanel id="__proto__" label="Score" anchor="bottom">
            <input />
          </HudPanel>
        </div>
        <HudPanel id="fixed" locked />
      </HudCanvas>
    );
  }
  const show = (props) => page.render(<Hud {...props} />);
  await show(options);
  const edit = () => act(async () => layouts.at(-1).setEditing(true));
  return { ...page, layouts, show, edit, place: () => [...(layouts.at(-1).placements.values() ?? [])] };
}

test("a panel goes to its anchor, and arrow keys move it on the grid without reaching the game", async () => {
  const { find, named, edit, key, place, leaked, window, container } = await mountHud({ storageKey: "a", snap: 20 });
  const input = find("[data-anchor=bottom] > [aria-label=Score] input");
  await edit();
  expect(container.querySelectorAll(".jg-panel-handle").length).toBe(1);
  for (let i = 0; i < 3; i++) await key("Tab");
  await key("ArrowRight");
  expect(place()).toEqual([{ x: 40 / 400, y: 20 / 200 }]);
  expect(named("Score").style.left).toBe("10%");
  await key("ArrowUp", { shiftKey: true });
  expect(window.localStorage.getItem(KEY)).toBe('{"__proto__":{"x":0.05,"y":0}}');
  await key("Home");
  expect(place()).toEqual([]);
  await key("Escape");
  expect([named("Move Score"), leaked, find("input") === input]).toEqual([null, [], true]);
});

test("a drag renders no more than its panel until it ends, and a cancelled one changes nothing", async () => {
  const { named, edit, fire, window, layouts, place, press } = await mountHud({ snap: 0 });
  await edit();
  const point = (type, clientX) =>
    fire(named("Move Score"), new window.PointerEvent(type, { bubbles: true, pointerId: 1, clientX, clientY: 0 }));
  const before = layouts.length;
  for (const end of ["pointercancel", "pointerup"]) {
    await point("pointerdown", 0);
    await point("pointermove", 900);
    expect([named("Score").style.left, layouts.length, place()]).toEqual(["100%", before, []]);
    await point(end, 900);
  }
  expect(place()).toEqual([{ x: 1, y: 24 / 200 }]);
  await press("Reset");
  expect(named("Score").style.left).toBe("");
});

test.each(["{", "null", "7", '{"a":null,"b":{"x":9,"y":0},"c":{"x":"0","y":0}}'])(
  "%s in storage is passed over",
  async (junk) => {
    expect((await mountHud({ storageKey: "a" }, junk)).place()).toEqual([]);
  },
);

test("a stored layout follows its key, a locked one cannot be edited, and a locked panel stays", async () => {
  const stored = '{"__proto__":{"x":0.5,"y":1},"fixed":{"x":1,"y":1},"bad":3}';
  const { named, find, edit, show, layouts } = await mountHud({ storageKey: "a", locked: true }, stored);
  await edit();
  expect([named("Score").style.left, find("[data-panel=fixed]").style.left]).toEqual(["50%", ""]);
  expect(layouts.at(-1).editing).toBe(false);
  await show({ storageKey: "b" });
  expect([named("Score").style.left, layouts.at(-1).editing]).toEqual(["", false]);
});

test("a skin sets its variables, follows reduced motion, and loads each font once or says which failed", async () => {
  const { render, find, window, root } = mountPage();
  const fonts = new Set();
  window.document.fonts = fonts;
  globalThis.FontFace = class {
    constructor(_, source) {
      this.source = source;
    }
    load = () => Promise.reject(new Error("404"));
  };
  const warn = spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => delete globalThis.FontFace && warn.mockRestore());
  const store = createSettingsStore();
  for (const accent of ["red", "blue"]) {
    const hud = <HudCanvas theme={{ "--jg-accent": accent }} fonts={[{ family: "Rune", url: '/a").woff2' }]} />;
    await render(<SettingsProvider store={store}>{hud}</SettingsProvider>);
  }
  expect(find(".jg-skin").style.getPropertyValue("--jg-accent")).toBe("blue");
  expect([...fonts].map(({ source }) => source)).toEqual(['url("/a\\").woff2")']);
  expect(warn.mock.calls).toEqual([['The font "Rune" could not be loaded from /a").woff2: 404']]);
  expect(find("[data-reduced-motion]")).toBeNull();
  act(() => store.set({ reducedMotion: true }));
  expect(find("[data-reduced-motion]")).not.toBeNull();
  act(() => root.render(null));
  expect(fonts.size).toBe(0);
});

test("each misuse names its fix", async () => {
  const { render } = mountPage();
  const Typo = () => useHudLayout({ storage: "a" }) && null;
  await expect(render(<HudPanel id="a" />)).rejects.toThrow("Put it in <HudCanvas>");
  await expect(render(<HudPanel id="a" anchor="middle" />)).rejects.toThrow('not "middle"');
  await expect(render(<HudCanvas theme={{ accent: "#fff" }} />)).rejects.toThrow("deriveJgTheme");
  await expect(render(<Typo />)).rejects.toThrow('nearest is "storageKey"');
});

test("the focus comes back to the settings button from editing that its menu began", async () => {
  const { render, press, focused } = mountPage();
  const Hud = () => (
    <HudCanvas layout={useHudLayout()}>
      <HudPanel id="menu">
        <SettingsButton />
      </HudPanel>
    </HudCanvas>
  );
  await render(
    <SettingsProvider game="a">
      <Hud />
    </SettingsProvider>,
  );
  for (const name of ["Settings", "Move panels", "Done"]) await press(name);
  expect(focused().getAttribute("aria-label")).toBe("Settings");
});

test("a document's layout wins over a stored one, and is what a reset goes back to", async () => {
  const options = (x) => ({ storageKey: "a", documentUi: { panels: { map: { x, y: 0.5 } } } });
  const { layouts, show } = await mountHud(options(1), '{"map":{"x":0,"y":0},"own":{"x":0,"y":1}}');
  const placed = () => Object.fromEntries(layouts.at(-1).placements);
  expect(placed()).toEqual({ map: { x: 1, y: 0.5 }, own: { x: 0, y: 1 } });
  await act(async () => layouts.at(-1).place("map", { x: 0.2, y: 0.2 }));
  await show(options(1));
  expect(placed().map).toEqual({ x: 0.2, y: 0.2 });
  await act(async () => layouts.at(-1).place("map", null));
  expect(placed().map).toEqual({ x: 1, y: 0.5 });
  await act(async () => layouts.at(-1).reset());
  expect(placed()).toEqual({ map: { x: 1, y: 0.5 } });
  await show(options(0.25));
  expect(placed()).toEqual({ map: { x: 0.25, y: 0.5 } });
});
