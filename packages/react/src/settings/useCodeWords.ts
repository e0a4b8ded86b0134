import { codeGlyph, codeLabel, padFamilyOf } from "@jgengine/core/input";
import { isPadCode } from "@jgengine/core/internal";
import { useEffect, useState } from "react";
import { connectedPads } from "../hud/watchPad.js";

type LayoutMap = ReadonlyMap<string, string>;
type LayoutNavigator = Navigator & { keyboard?: { getLayoutMap?(): Promise<LayoutMap> } };

/** A code in full, and as it fits on a small button. */
export type CodeWords = (code: string) => { readonly label: string; readonly short: string };

/** Names codes by the marks on the player's own gamepad, and on their keyboard where the browser tells its layout. */
export function useCodeWords(): CodeWords {
  const [layout, setLayout] = useState<LayoutMap>();
  useEffect(() => {
    // A frame may be refused the layout. Codes then have their American names.
    (window.navigator as LayoutNavigator).keyboard?.getLayoutMap?.().then(setLayout, () => {});
  }, []);
  const family = padFamilyOf(connectedPads()[0]?.id ?? "");
  return (code) => {
    const mark = code.startsWith("Digit") ? undefined : layout?.get(code)?.toUpperCase();
    const label = mark ?? codeLabel(code, family);
    return { label, short: isPadCode(code) || code.startsWith("Arrow") ? codeGlyph(code, family) : label };
  };
}
