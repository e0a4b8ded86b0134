import { expect, jest, onTestFinished, test } from "bun:test";
import { createEditorSession } from "@jgengine/core/scene";
import { act, createElement } from "react";
import { mount } from "../../react/src/mount.fixture.js";
import { createEditorStore, SceneEditor } from "./index.js";

test("where the scene cannot be drawn, the editor says so and keeps its panels and its way out", async () => {
  const { window, render, container, find } = mount();
  const globals = {
    document: window.document,
    IntersectionObserver: window.IntersectionObserver,
    ResizeObserver: window.ResizeObserver,
  };
  Object.assign(globalThis, globals);
  // This page cannot hold a canvas, and React logs what the boundary catches.
  const logged = jest.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => {
    logged.mockRestore();
    for (const name of Object.keys(globals)) delete globalThis[name];
  });
  const onClose = jest.fn();
  const markers = [{ id: "well", kind: "spawn", position: [0, 0, 0] }];
  const store = createEditorStore({ session: createEditorSession({ version: 1, markers }) });
  await render(createElement(SceneEditor, { store, onClose }));
  expect(find(".jge-failure").textContent).toStartWith("The scene could not be shown");
  expect(find(".jge-left").textContent).toContain("well");
  act(() => [...container.querySelectorAll("button")].find((one) => one.textContent === "Back to the game").click());
  expect(onClose).toHaveBeenCalledTimes(1);
});
