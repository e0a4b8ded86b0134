import { checkList, checkOptions, checkString, messageOf } from "@jgengine/core/internal";
import { type ReactNode, useContext, useEffect, useSyncExternalStore } from "react";
import { SettingsContext } from "../../settings/settingsContext.js";
import type { JgTheme } from "./deriveJgTheme.js";
import { Styles } from "./Styles.js";

/** A font file, for a theme to name by its `family`. */
export interface HudFont {
  readonly family: string;
  readonly url: string;
  /** As in CSS: `"700"`, or `"100 900"` for a variable font. */
  readonly weight?: string;
  readonly style?: "normal" | "italic";
}

/** What `HudSkin` takes. */
export interface HudSkinProps {
  /** From `deriveJgTheme`, or any CSS variables. */
  readonly theme?: JgTheme;
  /** Loaded while it is mounted. One that fails is reported with its URL, and the next font of the theme stands in. */
  readonly fonts?: readonly HudFont[];
  readonly children?: ReactNode;
}

const NO_NEWS = (): (() => void) => () => {};

/**
 * Gives the parts under it a theme, fonts, and the player's choice of reduced motion. `HudCanvas` has one of its own.
 * @capability Load a font for the HUD
 */
export function HudSkin({ theme = {}, fonts = [], children }: HudSkinProps): ReactNode {
  const stray = Object.keys(theme).find((name) => !name.startsWith("--"));
  if (stray) throw new TypeError(`A theme holds CSS variables, not "${stray}". Make one with deriveJgTheme.`);
  for (const [i, font] of checkList("fonts", fonts).entries()) {
    checkOptions(`fonts[${i}]`, font, ["family", "url", "weight", "style"]);
    for (const name of ["family", "url"] as const) checkString(`fonts[${i}].${name}`, font[name]);
  }
  const settings = useContext(SettingsContext);
  const read = (): boolean => settings?.get().reducedMotion ?? false;
  const isStill = useSyncExternalStore(settings?.subscribe ?? NO_NEWS, read, () => false);
  // By content, so that a list written in place does not load again at each render.
  const fontList = JSON.stringify(fonts);
  useEffect(() => {
    const faces = (JSON.parse(fontList) as HudFont[]).map(addFont);
    return () => {
      for (const face of faces) window.document.fonts.delete(face);
    };
  }, [fontList]);
  return (
    <div className="jg-skin" style={theme} data-reduced-motion={isStill ? "" : undefined}>
      <Styles name="skin" css="" />
      {children}
    </div>
  );
}

function addFont({ family, url, weight, style }: HudFont): FontFace {
  const face = new FontFace(family, `url(${JSON.stringify(url)})`, { weight, style, display: "swap" });
  window.document.fonts.add(face);
  face
    .load()
    .catch((error) => console.warn(`The font "${family}" could not be loaded from ${url}: ${messageOf(error)}`));
  return face;
}
