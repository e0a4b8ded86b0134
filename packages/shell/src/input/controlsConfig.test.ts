import { expect, test } from "bun:test";
import { DEFAULT_WALK_CODES } from "@jgengine/core";
import { resolveControls } from "./controlsConfig.js";

const input = { ...DEFAULT_WALK_CODES, useItem: ["KeyE"] };
const buttonsOf = (touch) => Object.fromEntries(resolveControls(input, { touch }).buttons);

test("each action that the stick lacks has a labelled button, unless the game says otherwise", () => {
  expect(buttonsOf()).toEqual({ sprint: "Sprint", jump: "Jump", useItem: "Use item" });
  expect(buttonsOf({ buttons: { sprint: false, jump: "Hop" } })).toEqual({ jump: "Hop", useItem: "Use item" });
  expect(Object.keys(buttonsOf({ stick: false }))).toEqual(Object.keys(input));
  expect(resolveControls(input, { touch: false })).toMatchObject({ stick: {}, buttons: { size: 0 } });
});

test.each([
  [{ axes: { throttle: { positive: "gas" } } }, "controls.axes.throttle.positive"],
  [{ axes: { jump: {} } }, "has the name of an action"],
  [{ touch: { buttons: { jmup: "Hop" } } }, '"jmup"'],
  [{ touch: { stick: { up: "fly" } } }, "controls.touch.stick.up"],
  [{ touch: true }, "controls.touch"],
  [{ gamepad: { deadzone: 0.2 } }, 'The nearest is "deadZone"'],
  [{ pointer: { send: true } }, "controls.pointer.send"],
])("the controls %j are refused", (config, message) => {
  expect(() => resolveControls(input, config)).toThrow(message);
});
