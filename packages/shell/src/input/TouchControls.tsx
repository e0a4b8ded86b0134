import { TOUCH_STICK_RADIUS } from "@jgengine/core/internal";
import { type PointerEvent, type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { hasStick } from "./bindTouch.js";
import { fitToHud } from "./fitToHud.js";
import { TOUCH_STYLES } from "./touchStyles.js";
import { useInputDevice } from "./useActions.js";
import { usePlayerControls } from "./useControls.js";

/** The stick and the buttons, while the player is using a touch screen. */
export function TouchControls(): ReactNode {
  const { actions, config } = usePlayerControls();
  const active = useSyncExternalStore(actions.changes.add, () => actions.active);
  if (useInputDevice().device !== "touch") return null;
  const buttons = [...config.buttons].filter(([action]) => Object.hasOwn(active, action));
  // The first is nearest to the thumb.
  buttons.sort(([a], [b]) => Number(b === "jump") - Number(a === "jump"));
  return (
    <div className="jg-touch" ref={fitToHud}>
      <style>{TOUCH_STYLES}</style>
      {hasStick(config.stick, actions) && <Stick />}
      <div className="jg-touch-buttons">
        {buttons.map(([action, label]) => (
          <ActionButton key={action} action={action} label={label} />
        ))}
      </div>
    </div>
  );
}

/** Only a picture: the fingers are followed on the scene beneath it. */
function Stick(): ReactNode {
  const { sticks } = usePlayerControls().devices;
  const base = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      sticks.add((stick) => {
        const { centerX = 0, centerY = 0, x = 0, y = 0 } = stick ?? {};
        const pixels = { x: centerX, y: centerY, right: x * TOUCH_STICK_RADIUS, down: y * TOUCH_STICK_RADIUS };
        for (const [name, value] of Object.entries(pixels)) base.current?.style.setProperty(`--${name}`, `${value}px`);
        base.current?.toggleAttribute("data-held", stick !== null);
      }),
    [sticks],
  );
  return <div className="jg-touch-stick" ref={base} aria-hidden />;
}

function ActionButton({ action, label }: { readonly action: string; readonly label: string }): ReactNode {
  const { tracker, changes } = usePlayerControls().actions;
  const isHeld = useSyncExternalStore(changes.add, () => tracker.state().held.includes(action));
  const fingers = useRef(new Set<number>());
  useEffect(() => () => tracker.hold({ [action]: 0 }), [tracker, action]);

  function press(event: PointerEvent): void {
    event.preventDefault();
    fingers.current.add(event.pointerId);
    tracker.hold({ [action]: 1 });
  }

  function release({ pointerId }: PointerEvent): void {
    if (fingers.current.delete(pointerId) && fingers.current.size === 0) tracker.hold({ [action]: 0 });
  }

  /** A screen reader clicks without a finger. */
  function click({ detail }: { detail: number }): void {
    if (detail === 0) for (const value of [1, 0]) tracker.hold({ [action]: value });
  }

  return (
    <button
      type="button"
      className="jg-touch-button"
      data-action={action}
      aria-pressed={isHeld}
      onPointerDown={press}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerLeave={release}
      onClick={click}
      onContextMenu={(event) => event.preventDefault()}
    >
      {label}
    </button>
  );
}
