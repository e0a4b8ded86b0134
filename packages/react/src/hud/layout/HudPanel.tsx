import { checkChoice, checkString } from "@jgengine/core/internal";
import { type CSSProperties, type MouseEvent, type ReactNode, useContext, useState } from "react";
import { createPortal } from "react-dom";
import { ANCHOR_ROWS, type HudAnchor, HudScopeContext } from "./hudScope.js";
import { PanelHandle } from "./PanelHandle.js";
import type { HudPlacement } from "./storedLayout.js";

/** What `HudPanel` takes. */
export interface HudPanelProps {
  /** Its name in the layout. */
  readonly id: string;
  /** Defaults to `"top-left"`. */
  readonly anchor?: HudAnchor;
  /** Panels of one anchor stack away from the screen's edge, the lowest first, and otherwise as they were mounted. */
  readonly order?: number;
  /** Makes it a region of this name for screen readers. */
  readonly label?: string;
  /** Leaves out the frame. The pointer then passes through all but its controls. */
  readonly bare?: boolean;
  /** Keeps it at its anchor, whatever the layout says. */
  readonly locked?: boolean;
  readonly className?: string;
  readonly style?: CSSProperties;
  readonly children?: ReactNode;
}

/**
 * A box at an anchor of the `HudCanvas` above it, at any depth. A click on one of its buttons leaves the keyboard with
 * the game.
 * @capability Pin a panel to a corner of the screen
 */
export function HudPanel(props: HudPanelProps): ReactNode {
  const { id, anchor = "top-left", order, label, bare, locked, className, style, children } = props;
  checkString("HudPanel's id", id);
  checkChoice("HudPanel's anchor", anchor, ANCHOR_ROWS.flat());
  const scope = useContext(HudScopeContext);
  const [dragged, setDragged] = useState<HudPlacement | null>(null);
  if (!scope) throw new Error(`The HudPanel "${id}" is outside a HUD. Put it in <HudCanvas>.`);
  const { root, layout, moveLabel } = scope;
  const isMovable = layout?.editing && !locked;
  if (dragged && !isMovable) setDragged(null);
  const placement = locked ? undefined : (dragged ?? layout?.placements.get(id));
  return createPortal(
    <section
      className={`jg-panel ${className ?? ""}`}
      style={{ order, ...style, ...(placement && styleOf(placement)) }}
      aria-label={label}
      data-panel={id}
      data-bare={bare ? "" : undefined}
      data-placed={placement ? "" : undefined}
      onMouseDownCapture={leaveFocus}
    >
      <div className="jg-panel-body" inert={layout?.editing}>
        {children}
      </div>
      {isMovable && (
        <PanelHandle
          label={moveLabel(label ?? id)}
          snap={layout.snap}
          onDrag={setDragged}
          onPlace={(to) => layout.place(id, to)}
        />
      )}
    </section>,
    root.querySelector(`.jg-hud-stack[data-anchor=${anchor}]`) as HTMLElement,
  );
}

/** Shifted back by the same share of its own size, a panel is whole on a screen of any size. */
function styleOf({ x, y }: HudPlacement): CSSProperties {
  return { left: `${x * 100}%`, top: `${y * 100}%`, translate: `${-x * 100}% ${-y * 100}%` };
}

/** A button that took the focus would be pressed again by the Space that was meant for a jump. */
function leaveFocus(event: MouseEvent<HTMLElement>): void {
  const button = (event.target as Element).closest(".jg-panel-body :is(button, summary)");
  if (button) event.preventDefault();
}
