import { act } from "react";
import { mount } from "../mount.fixture.js";

/** A page whose frames are stepped by hand, with a gamepad. `leaked` has the keys that got as far as a game would listen. */
export function mountPage() {
  const page = mount();
  const { window } = page;
  const leaked = [];
  window.addEventListener("keydown", ({ code }) => leaked.push(code));
  const waiting = new Map();
  let requests = 0;
  window.requestAnimationFrame = (callback) => waiting.set(++requests, callback) && requests;
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  const frame = () =>
    act(async () => {
      for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback();
    });
  const pad = { id: "DualSense", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  window.navigator.getGamepads = () => [null, pad];
  const focused = () => window.document.activeElement;
  const named = (name) => page.find(`[aria-label^=${JSON.stringify(name)}]`);
  return {
    ...page,
    leaked,
    waiting,
    frame,
    pad,
    focused,
    named,
    texts: (selector) => [...page.container.querySelectorAll(selector)].map((element) => element.textContent),
    /** Focuses and clicks the control with this text, or whose label starts so. */
    press: (name) =>
      act(async () => {
        const all = [...page.container.querySelectorAll("button, label")];
        const found = all.find((element) => element.textContent === name) ?? named(name);
        const control = found.querySelector("input") ?? found;
        if (control.tagName === "BUTTON") control.focus();
        control.click();
      }),
    key: (code, more) =>
      page.fire(
        focused(),
        new window.KeyboardEvent("keydown", { code, key: code, bubbles: true, cancelable: true, ...more }),
      ),
    async padPress(index) {
      for (const pressed of [true, false]) {
        pad.buttons[index].pressed = pressed;
        await frame();
      }
    },
  };
}
