import { act, createElement } from "react";
import { mount } from "./mount.fixture.js";
import { GameProvider } from "./provider.js";

/** Mounts a hook under a provider until the test ends. `renders` has its result from each render. */
export function renderHook(providerProps, useHook) {
  const { root } = mount();
  const renders = [];
  function Probe({ argument }) {
    renders.push(useHook(argument));
    return null;
  }
  const render = (props, argument) =>
    act(() => root.render(createElement(GameProvider, props, createElement(Probe, { argument }))));
  const unmount = () => act(() => root.unmount());
  render(providerProps);
  return { renders, render, unmount };
}
