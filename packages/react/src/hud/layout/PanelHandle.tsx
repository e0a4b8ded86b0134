import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { ARROW_STEPS } from "../../arrowSteps.js";
import type { HudPlacement } from "./storedLayout.js";

interface PanelHandleProps {
  readonly label: string;
  readonly snap: number;
  /** Where the panel is during a drag, and null when that ends. */
  readonly onDrag: (placement: HudPlacement | null) => void;
  readonly onPlace: (placement: HudPlacement | null) => void;
}

/** A panel's distance from the area's corner, and the most that it can be, in pixels. */
interface Spot {
  readonly left: number;
  readonly top: number;
  readonly roomX: number;
  readonly roomY: number;
}

const LEAST_STEP = 8;

/** Covers a panel while the layout is edited. Arrows move it, further with Shift, and Home puts it back at its anchor. */
export function PanelHandle({ label, snap, onDrag, onPlace }: PanelHandleProps): ReactNode {
  const drag = useRef<{ pointerId: number; x: number; y: number; from: Spot; to?: HudPlacement }>(null);

  function start(event: PointerEvent<HTMLElement>): void {
    if (event.button !== 0 || drag.current) return;
    const { pointerId, clientX: x, clientY: y, currentTarget } = event;
    currentTarget.setPointerCapture(pointerId);
    drag.current = { pointerId, x, y, from: spotOf(currentTarget) };
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent): void {
    const held = drag.current;
    if (held?.pointerId !== pointerId) return;
    held.to = moved(held.from, clientX - held.x, clientY - held.y, snap);
    onDrag(held.to);
  }

  function end({ pointerId, type }: PointerEvent): void {
    const held = drag.current;
    if (held?.pointerId !== pointerId) return;
    drag.current = null;
    if (held.to && type === "pointerup") onPlace(held.to);
    onDrag(null);
  }

  function nudge(event: KeyboardEvent<HTMLElement>): void {
    const step = ARROW_STEPS[event.key];
    if (!step && event.key !== "Home") return;
    event.preventDefault();
    const pixels = Math.max(snap, LEAST_STEP) * (event.shiftKey ? 5 : 1);
    onPlace(step ? moved(spotOf(event.currentTarget), step[0] * pixels, step[1] * pixels, snap) : null);
  }

  return (
    <button
      type="button"
      className="jg-panel-handle"
      aria-label={label}
      aria-keyshortcuts="ArrowLeft ArrowRight ArrowUp ArrowDown Home"
      onPointerDown={start}
      onPointerMove={follow}
      onPointerUp={end}
      onPointerCancel={end}
      onKeyDown={nudge}
    />
  );
}

function spotOf(handle: HTMLElement): Spot {
  const [panel, area] = [".jg-panel", ".jg-hud-area"].map((selector) =>
    (handle.closest(selector) as HTMLElement).getBoundingClientRect(),
  );
  const [roomX, roomY] = [area.width - panel.width, area.height - panel.height];
  return { left: panel.left - area.left, top: panel.top - area.top, roomX, roomY };
}

function moved({ left, top, roomX, roomY }: Spot, dx: number, dy: number, snap: number): HudPlacement {
  function share(pixels: number, room: number): number {
    if (room <= 0 || pixels <= 0) return 0;
    if (pixels >= room) return 1;
    return Math.min((snap > 0 ? Math.round(pixels / snap) * snap : pixels) / room, 1);
  }
  return { x: share(left + dx, roomX), y: share(top + dy, roomY) };
}
