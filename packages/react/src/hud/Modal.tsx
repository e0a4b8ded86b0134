import { type KeyboardEvent, type ReactNode, useContext, useEffect, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { HudScopeContext } from "./layout/hudScope.js";
import { moveFocus } from "./moveFocus.js";
import { Styles } from "./skin/Styles.js";
import { useBorrowedFocus } from "./useBorrowedFocus.js";
import { usePadFocus } from "./usePadFocus.js";

/** What `Modal` takes. */
export interface ModalProps {
  readonly title: string;
  /** Called by Escape, a press outside, and the close button. Without it there is none, and the player must choose. */
  readonly onClose?: () => void;
  /** Handlers by `KeyboardEvent.code`, as no key reaches the game or `useKeyPress` while it is open. */
  readonly keys?: Readonly<Record<string, () => void>>;
  readonly closeLabel?: string;
  readonly className?: string;
  readonly children?: ReactNode;
}

const CSS = `
.jg-modal-veil { position: absolute; inset: 0; z-index: 10; display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); place-items: center; padding: max(12px, env(safe-area-inset-top)) max(12px, env(safe-area-inset-right)) max(12px, env(safe-area-inset-bottom)) max(12px, env(safe-area-inset-left)); background: #0009; pointer-events: auto; }
.jg-modal { display: flex; flex-direction: column; min-width: min(20em, 100%); max-width: min(var(--jg-modal-width, 44em), 100%); max-height: 100%; border: 1px solid var(--jg-border); border-radius: calc(var(--jg-radius) * 1.4); background: var(--jg-surface); box-shadow: 0 18px 60px #0008; overflow-wrap: anywhere; animation: jg-appear calc(var(--jg-motion) * 160ms) ease-out; }
.jg-modal-veil .jg-modal:focus-visible { outline: none; }
.jg-modal > header { display: flex; align-items: center; justify-content: space-between; gap: 16px; padding: 14px 18px 6px; }
.jg-modal > header h2 { font-size: 1.35em; }
.jg-modal > header h2:only-child { flex: 1; padding-top: 6px; text-align: center; }
.jg-modal-body { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; padding: 6px 18px 18px; overflow: auto; overscroll-behavior: contain; }
.jg-modal-body > :where(p) { margin: 0; }`;

/**
 * A dialog over the game, not over the whole page, for as long as it is mounted. It frees the mouse, keeps the focus and
 * gives it back, and takes all keys. A gamepad moves through it with the d-pad, and presses with its bottom face button.
 * @capability Show a menu or a choice over the game
 */
export function Modal({ title, onClose, keys = {}, closeLabel = "Close", className, children }: ModalProps): ReactNode {
  const scope = useContext(HudScopeContext);
  const box = useRef<HTMLDivElement>(null);
  /** A drag that only ends outside is no press there. */
  const pressed = useRef<EventTarget>(null);
  const titleId = useId();
  useLayoutEffect(() => shutOutSiblings(box.current?.parentElement as HTMLElement), []);
  useBorrowedFocus(box);
  usePadFocus(box, onClose);

  useEffect(() => {
    // The focus falls to the body when its button goes or is disabled, and from there keys would reach the game.
    function recover(event: globalThis.KeyboardEvent): void {
      const dialog = box.current;
      if (!dialog || event.target !== dialog.ownerDocument.body || dialog.closest("[inert]")) return;
      event.stopImmediatePropagation();
      dialog.focus();
      if (!dialog.dispatchEvent(new window.KeyboardEvent(event.type, event))) event.preventDefault();
    }
    window.addEventListener("keydown", recover, true);
    return () => window.removeEventListener("keydown", recover, true);
  }, []);

  function takeKey(event: KeyboardEvent<HTMLElement>): void {
    event.stopPropagation();
    const isTyping = (event.target as Element).matches(
      "textarea, input:not([type=checkbox], [type=radio], [type=range])",
    );
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === "Tab") {
      event.preventDefault();
      moveFocus(event.currentTarget, event.shiftKey ? -1 : 1);
    } else if (Object.hasOwn(keys, event.code) && !isTyping && !isShortcut) {
      event.preventDefault();
      if (!event.repeat) keys[event.code]();
    } else if (event.key === "Escape" && !event.repeat) onClose?.();
  }

  const modal = (
    // biome-ignore lint/a11y: a press outside only does what Escape and the close button do
    <div
      className="jg-part jg-modal-veil"
      onPointerDown={({ target }) => {
        pressed.current = target;
      }}
      onClick={({ target, currentTarget }) => target === currentTarget && pressed.current === target && onClose?.()}
    >
      <Styles name="modal" css={CSS} />
      <div
        ref={box}
        className={`jg-modal ${className ?? ""}`}
        role="dialog"
        aria-modal="true"
        aria-labelledby={titleId}
        tabIndex={-1}
        onKeyDown={takeKey}
      >
        <header>
          <h2 id={titleId}>{title}</h2>
          {onClose && (
            <button type="button" className="jg-button jg-icon" aria-label={closeLabel} onClick={onClose}>
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d="M6 6l12 12M18 6L6 18" />
              </svg>
            </button>
          )}
        </header>
        <div className="jg-modal-body">{children}</div>
      </div>
    </div>
  );
  return scope ? createPortal(modal, scope.root) : modal;
}

/** How many open modals keep each element inert. */
const shutOut = new WeakMap<Element, number>();

/** Makes what is behind a veil inert, and gives the function that undoes that. */
function shutOutSiblings(veil: HTMLElement): () => void {
  const isBehind = (other: Element): boolean =>
    other.matches(".jg-modal-veil")
      ? (other.compareDocumentPosition(veil) & veil.DOCUMENT_POSITION_FOLLOWING) !== 0
      : shutOut.has(other) || !other.hasAttribute("inert");
  const behind = [...(veil.parentElement?.children ?? [])].filter(isBehind);
  function count(change: number): void {
    for (const other of behind) {
      const modals = (shutOut.get(other) ?? 0) + change;
      if (other.toggleAttribute("inert", modals > 0)) shutOut.set(other, modals);
      else shutOut.delete(other);
    }
  }
  count(1);
  return () => count(-1);
}
