import { expect, test } from "bun:test";
import { checkBindings, DEFAULT_WALK_CODES } from "./bindings.js";
import { actionLabel, codeGlyph, codeLabel, PAD_BUTTON_CODES, padFamilyOf } from "./codes.js";
import { codesOf, findConflicts, resolveBindings } from "./resolveBindings.js";

test("the player's codes replace the game's, only for actions that the game has", () => {
  const game = { fire: ["Mouse0"], use: ["KeyE"], constructor: ["KeyC"] };
  expect(resolveBindings(game, { fire: ["KeyF"], use: [], gone: ["KeyG"] })).toEqual({
    fire: ["KeyF"],
    use: [],
    constructor: ["KeyC"],
  });
});

test("a rebound action keeps its modes and its repeat", () => {
  const game = { crouch: { hold: ["ControlLeft"], toggle: ["KeyC"] }, lamp: { toggle: ["KeyL"], repeatMs: 90 } };
  expect(resolveBindings(game, { crouch: ["KeyZ", "KeyX"], lamp: ["KeyK", "PadNorth"] })).toEqual({
    crouch: { hold: ["KeyZ"], toggle: ["KeyX"] },
    lamp: { hold: [], toggle: ["KeyK", "PadNorth"], repeatMs: 90 },
  });
  expect(resolveBindings(game, { crouch: ["KeyC"] }).crouch).toEqual({ hold: [], toggle: ["KeyC"] });
});

test("walking gets the usual parts of a gamepad, unless they are taken or the game chose others", () => {
  expect(resolveBindings(DEFAULT_WALK_CODES).jump).toEqual(["Space", "PadSouth"]);
  const { jump, sprint, moveLeft } = resolveBindings({ ...DEFAULT_WALK_CODES, use: ["PadSouth"], sprint: ["PadEast"] });
  expect([jump, sprint, codesOf(moveLeft).at(-1)]).toEqual([["Space"], ["PadEast"], "PadLeftStickLeft"]);
});

test("a code of several actions is a conflict, and one that an action lists twice is not", () => {
  const bindings = { a: ["KeyE", "KeyQ", "KeyQ"], b: { toggle: ["KeyE"] }, c: ["KeyR"] };
  expect(findConflicts(bindings)).toEqual([{ code: "KeyE", actions: ["a", "b"] }]);
});

test.each([
  [{ use: "KeyE" }, "input.use must be a list"],
  [{ use: undefined }, "input.use must be a list"],
  [{ use: { toggle: "KeyE" } }, "input.use must be a list"],
  [{ use: { toggel: ["KeyE"] } }, 'The nearest is "toggle"'],
  [{ use: { hold: ["KeyE"], repeatMs: 0 } }, "input.use.repeatMs"],
])("the binding %j is refused", (bindings, message) => {
  expect(() => checkBindings("input", bindings)).toThrow(message);
});

test("codes have labels and glyphs, and a pad's follow its family", () => {
  const both = (code, family) => `${codeLabel(code, family)}/${codeGlyph(code, family)}`;
  expect(["KeyW", "Digit1", "ControlLeft", "Mouse2", "Numpad4", "F5", "toString"].map((code) => both(code))).toEqual([
    "W/W",
    "1/1",
    "Left Control/Ctrl",
    "Right click/RMB",
    "Numpad 4/Numpad 4",
    "F5/F5",
    "to String/to String",
  ]);
  const ids = [
    "Xbox Wireless Controller",
    "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
    "057e-2009-Pro Controller",
  ];
  expect(ids.map((id) => both(PAD_BUTTON_CODES[0], padFamilyOf(id)))).toEqual(["A/A", "Cross/✕", "B/B"]);
  expect(ids.map((id) => codeGlyph(PAD_BUTTON_CODES[7], padFamilyOf(id)))).toEqual(["RT", "R2", "ZR"]);
  expect(["moveForward", "use_item", "slot1"].map(actionLabel)).toEqual(["Move forward", "Use item", "Slot 1"]);
});
