import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { Styles } from "./skin/Styles.js";
import type { Toast, ToastQueue } from "./useToasts.js";

/** What `Toasts` takes. */
export interface ToastsProps {
  /** From `useToasts`. */
  readonly queue: ToastQueue;
  readonly label?: string;
}

const CSS = `
.jg-toasts { display: grid; justify-items: center; gap: 6px; max-width: 26em; pointer-events: none; }
.jg-toast { display: flex; align-items: baseline; gap: 9px; margin: 0; padding: 7px 14px; border: 1px solid var(--jg-border); border-radius: var(--jg-radius); background: var(--jg-panel); box-shadow: 0 4px 16px #0004; overflow-wrap: anywhere; animation: jg-appear calc(var(--jg-motion) * 200ms) ease-out; }
.jg-toast::before { content: ""; flex: none; width: 0.6em; height: 0.6em; border-radius: 50%; background: var(--jg-tone, var(--jg-accent)); }
.jg-toast[data-tone=success] { --jg-tone: var(--jg-success); }
.jg-toast[data-tone=warning] { --jg-tone: var(--jg-warning); }
.jg-toast[data-tone=danger] { --jg-tone: var(--jg-danger); }
.jg-toast b { color: var(--jg-text-dim); white-space: nowrap; }`;

/** Shows each toast of a queue for its time, and has screen readers say it. Put it in a bare `HudPanel`. */
export function Toasts({ queue, label = "Messages" }: ToastsProps): ReactNode {
  const toasts = useSyncExternalStore(queue.subscribe, queue.list, queue.list);
  return (
    <div className="jg-part jg-toasts" role="log" aria-label={label}>
      <Styles name="toasts" css={CSS} />
      {toasts.map((toast) => (
        <TimedToast key={toast.id} toast={toast} queue={queue} />
      ))}
    </div>
  );
}

function TimedToast({ toast, queue }: { toast: Toast; queue: ToastQueue }): ReactNode {
  useEffect(() => {
    const timer = setTimeout(() => queue.dismiss(toast.id), toast.durationMs);
    return () => clearTimeout(timer);
  }, [toast, queue]);
  return (
    <p className="jg-toast" data-tone={toast.tone}>
      <span>{toast.text}</span>
      {toast.count > 1 && <b>×{toast.count}</b>}
    </p>
  );
}
