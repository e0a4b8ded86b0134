export type { InputFrame } from "../input/inputFrame.js";
export { createInputSnapshot, type InputSnapshot } from "../input/inputSnapshot.js";
