import { onTestFinished } from "bun:test";
import { Window } from "happy-dom";
import { act } from "react";
import { createRoot } from "react-dom/client";

/** A root in a page of its own, until the test ends. */
export function mount() {
  const window = new Window();
  // Every test file shares these globals, so they last only as long as the test.
  const globals = { window, IS_REACT_ACT_ENVIRONMENT: true };
  Object.assign(globalThis, globals);
  const container = window.document.body.appendChild(window.document.createElement("div"));
  const root = createRoot(container);
  onTestFinished(async () => {
    await act(async () => root.unmount());
    for (const name of Object.keys(globals)) delete globalThis[name];
  });
  const find = (selector) => container.querySelector(selector);
  const fire = (target, event) => act(async () => void target.dispatchEvent(event));
  return {
    window,
    root,
    container,
    find,
    fire,
    render: async (element) => await act(async () => root.render(element)),
    click: (selector) => act(async () => find(selector).click()),
    submit: (selector) => fire(find(selector), new window.Event("submit", { bubbles: true, cancelable: true })),
    /** React was loaded without a DOM, and so does not listen for `input`. */
    type(selector, value) {
      const [, props] = Object.entries(find(selector)).find(([key]) => key.startsWith("__reactProps"));
      act(() => props.onChange({ target: { value } }));
    },
    /** Lets real timers run until a condition holds. */
    async until(holds) {
      while (!holds()) await act(() => new Promise((resolve) => setTimeout(resolve, 1)));
    },
  };
}
