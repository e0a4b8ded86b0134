import { onTestFinished } from "bun:test";
import { Window } from "happy-dom";
import { act, createElement } from "react";
import { createRoot } from "react-dom/client";
import { GameProvider } from "./provider.js";

/** Mounts a hook under a provider until the test ends. `renders` has its result from each render. */
export function renderHook(providerProps, useHook) {
  const window = new Window();
  // Every test file shares these globals, so they last only as long as the test.
  const globals = { window, IS_REACT_ACT_ENVIRONMENT: true };
  Object.assign(globalThis, globals);
  const root = createRoot(window.document.createElement("div"));
  const renders = [];
  function Probe({ argument }) {
    renders.push(useHook(argument));
    return null;
  }
  const render = (props, argument) =>
    act(() => root.render(createElement(GameProvider, props, createElement(Probe, { argument }))));
  const unmount = () => act(() => root.unmount());
  onTestFinished(async () => {
    await act(async () => root.unmount());
    for (const name of Object.keys(globals)) delete globalThis[name];
  });
  render(providerProps);
  return { renders, render, unmount };
}
