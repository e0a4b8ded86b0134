import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useContext,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { OfferContext } from "../../settings/settingsContext.js";
import { moveFocus } from "../moveFocus.js";
import { HudSkin, type HudSkinProps } from "../skin/HudSkin.js";
import { Styles } from "../skin/Styles.js";
import { useBorrowedFocus } from "../useBorrowedFocus.js";
import { usePadFocus } from "../usePadFocus.js";
import { ANCHOR_ROWS, HudScopeContext } from "./hudScope.js";
import { LAYOUT_STYLES } from "./layoutStyles.js";
import type { HudLayout } from "./useHudLayout.js";

/** The words of layout editing. */
export interface HudCanvasLabels {
  readonly hint: string;
  readonly reset: string;
  readonly done: string;
  readonly move: (panel: string) => string;
}

/** What `HudCanvas` takes. */
export interface HudCanvasProps extends HudSkinProps {
  /** From `useHudLayout`. Without it, panels stay at their anchors. */
  readonly layout?: HudLayout;
  readonly labels?: Partial<HudCanvasLabels>;
  readonly className?: string;
  readonly style?: CSSProperties;
}

const LABELS: HudCanvasLabels = {
  hint: "Drag a panel, or pick it with Tab and use the arrow keys.",
  reset: "Reset",
  done: "Done",
  move: (panel) => `Move ${panel}`,
};

/** `GameHost` gives the pointer to each element at the top of `GameUI`, and this one covers the screen. */
const UNTOUCHABLE: CSSProperties = { pointerEvents: "none" };

const EDITING = { "data-editing": "", role: "dialog", "aria-modal": true, tabIndex: -1 };

/**
 * Covers its nearest positioned ancestor, and lays out the `HudPanel`s under it inside the screen's safe area. It is HTML,
 * and the pointer reaches the scene between the panels.
 * @capability Lay out a HUD that fits any screen
 */
export function HudCanvas({ layout, theme, fonts, labels, className, style, children }: HudCanvasProps): ReactNode {
  const words = { ...LABELS, ...labels };
  const [root, setRoot] = useState<HTMLElement | null>(null);
  const scope = useMemo(() => root && { root, layout, moveLabel: words.move }, [root, layout, words.move]);
  const editing = layout?.editing ?? false;

  function takeKey(event: KeyboardEvent<HTMLElement>): void {
    event.stopPropagation();
    if (event.key === "Escape") layout?.setEditing(false);
    if (event.key !== "Tab") return;
    event.preventDefault();
    moveFocus(event.currentTarget, event.shiftKey ? -1 : 1);
  }

  return (
    <HudSkin theme={theme} fonts={fonts}>
      <Styles name="layout" css={LAYOUT_STYLES} />
      <div
        ref={setRoot}
        className={`jg-part jg-hud ${className ?? ""}`}
        style={editing ? style : { ...UNTOUCHABLE, ...style }}
        {...(editing && { ...EDITING, "aria-label": words.hint, onKeyDown: takeKey })}
      >
        <div className="jg-hud-area">
          {ANCHOR_ROWS.map((anchors) => (
            <div key={anchors[0]} className="jg-hud-row">
              {anchors.map((anchor) => (
                <div key={anchor} className="jg-hud-stack" data-anchor={anchor} />
              ))}
            </div>
          ))}
        </div>
        {scope && <HudScopeContext value={scope}>{children}</HudScopeContext>}
        {layout && editing && <Editor layout={layout} words={words} />}
      </div>
    </HudSkin>
  );
}

function Editor({ layout, words }: { layout: HudLayout; words: HudCanvasLabels }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const { onOpen } = useContext(OfferContext);
  useEffect(() => onOpen?.(), [onOpen]);
  useBorrowedFocus(box);
  usePadFocus(box, () => layout.setEditing(false));
  return (
    <div ref={box} className="jg-hud-editor" tabIndex={-1}>
      <p>{words.hint}</p>
      <button type="button" className="jg-button" onClick={layout.reset}>
        {words.reset}
      </button>
      <button type="button" className="jg-button jg-primary" onClick={() => layout.setEditing(false)}>
        {words.done}
      </button>
    </div>
  );
}
