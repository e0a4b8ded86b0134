export * from "../input/actionContexts.js";
export * from "../input/actionTracker.js";
export type { ActionCodes, ActionCodesMap, ActionModes } from "../input/bindings.js";
export { actionLabel, codeGlyph, codeLabel, type InputDevice, type PadFamily, padFamilyOf } from "../input/codes.js";
export { type GamepadSnapshot, type GamepadTuning, readGamepads } from "../input/gamepad.js";
export type { PointerState } from "../input/inputFrame.js";
export { type BindingConflict, findConflicts, resolveBindings } from "../input/resolveBindings.js";
export type { RumbleOptions } from "../input/rumble.js";
export {
  createTouchGestures,
  type TouchGestures,
  type TouchListener,
  type TouchStick,
} from "../input/touchGestures.js";
export { pickGround } from "../present/pickGround.js";
