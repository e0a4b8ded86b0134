import { clamp } from "@jgengine/core";
import { checkChoice, checkNumber, checkOptions, checkString, checkWhole, MAX_DELAY_MS } from "@jgengine/core/internal";
import { useState } from "react";
import { Listeners } from "../listeners.js";

/** How one toast is shown. */
export interface ToastOptions {
  /** Defaults to `"info"`. */
  readonly tone?: "info" | "success" | "warning" | "danger";
  /** Defaults to 4 seconds, and longer for a long text. */
  readonly durationMs?: number;
}

/** A message that is showing. */
export interface Toast extends Required<ToastOptions> {
  readonly id: number;
  readonly text: string;
  /** How many times it was shown while it was up. */
  readonly count: number;
}

/** Messages for `Toasts` to show. Its methods may be passed around unbound. */
export interface ToastQueue {
  /** Gives the toast's id. One that is up already is counted and starts its time again. */
  show(text: string, options?: ToastOptions): number;
  dismiss(id: number): void;
  /** Oldest first, and the same list until it changes. */
  list(): readonly Toast[];
  subscribe(listener: () => void): () => void;
}

/**
 * A queue of at most `limit` toasts, from which the oldest drop out. Showing one renders `Toasts`, and not the caller.
 * It is the same queue, with its first limit, at each render.
 * @capability Show a passing message
 */
export function useToasts(limit = 4): ToastQueue {
  const [queue] = useState(() => createToastQueue(checkWhole("The limit of useToasts", limit, 1)));
  return queue;
}

function createToastQueue(limit: number): ToastQueue {
  const listeners = new Listeners();
  let toasts: readonly Toast[] = [];
  let nextId = 1;

  function change(next: readonly Toast[]): void {
    toasts = next.slice(-limit);
    listeners.tell();
  }

  return {
    show(text, options = {}) {
      checkString("A toast's text", text);
      checkOptions("A toast", options, ["tone", "durationMs"]);
      const { tone = "info", durationMs = clamp(70 * text.length, 4000, 20_000) } = options;
      checkChoice("A toast's tone", tone, ["info", "success", "warning", "danger"]);
      checkNumber("A toast's durationMs", durationMs, 1, MAX_DELAY_MS);
      const twin = toasts.find((toast) => toast.text === text && toast.tone === tone);
      const shown = { id: twin?.id ?? nextId++, text, tone, durationMs, count: (twin?.count ?? 0) + 1 };
      change(twin ? toasts.map((toast) => (toast === twin ? shown : toast)) : [...toasts, shown]);
      return shown.id;
    },
    dismiss: (id) => change(toasts.filter((toast) => toast.id !== id)),
    list: () => toasts,
    subscribe: listeners.add,
  };
}
