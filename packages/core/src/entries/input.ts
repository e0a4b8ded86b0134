export type { ActionCodes, ActionCodesMap, ActionModes } from "../input/bindings.js";
export * from "../input/codes.js";
export { type BindingConflict, codesOf, findConflicts, resolveBindings } from "../input/resolveBindings.js";
