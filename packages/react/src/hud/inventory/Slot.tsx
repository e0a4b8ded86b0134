import { type ComponentProps, type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";

interface SlotProps extends Omit<ComponentProps<"button">, "onClick"> {
  readonly isDraggable: boolean;
  readonly onPress: () => void;
  readonly onLift: () => void;
  /** Ends each drag, after any slot under the pointer has been pressed. */
  readonly onLetGo: () => void;
}

/** A press that strays fewer pixels than this is a click. */
const DRAG_PIXELS = 6;

/** A slot's button. Dragging it is a lift here and a press of the slot where it is let go. */
export function Slot({ isDraggable, onPress, onLift, onLetGo, children, ...button }: SlotProps): ReactNode {
  const press = useRef<{ pointerId: number; x: number; y: number }>(null);
  const hasDragged = useRef(false);
  const [offset, setOffset] = useState<string>();

  function start({ pointerId, clientX: x, clientY: y, currentTarget, button }: PointerEvent<HTMLElement>): void {
    hasDragged.current = false;
    if (!isDraggable || button !== 0) return;
    currentTarget.setPointerCapture(pointerId);
    press.current = { pointerId, x, y };
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent): void {
    if (press.current?.pointerId !== pointerId) return;
    const [dx, dy] = [clientX - press.current.x, clientY - press.current.y];
    if (!hasDragged.current && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    if (!hasDragged.current) onLift();
    hasDragged.current = true;
    setOffset(`${dx}px ${dy}px`);
  }

  function end({ pointerId, type, clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): void {
    if (press.current?.pointerId !== pointerId) return;
    press.current = null;
    if (!hasDragged.current) return;
    setOffset(undefined);
    const under = type === "pointerup" ? currentTarget.ownerDocument.elementFromPoint(clientX, clientY) : null;
    // Escape, or the loss of the stack, may have emptied the hand during the drag.
    if (currentTarget.hasAttribute("data-held")) under?.closest<HTMLElement>(".jg-slot")?.click();
    onLetGo();
  }

  function click({ detail }: MouseEvent): void {
    // The click that ends a drag is not a press. One by keyboard has no count.
    if (detail === 0 || !hasDragged.current) onPress();
  }

  return (
    <button
      {...button}
      type="button"
      className="jg-slot"
      data-draggable={isDraggable ? "" : undefined}
      onClick={click}
      onPointerDown={start}
      onPointerMove={follow}
      onPointerUp={end}
      onPointerCancel={end}
    >
      <span className="jg-stack" data-dragged={offset && ""} style={{ translate: offset }}>
        {children}
      </span>
    </button>
  );
}
