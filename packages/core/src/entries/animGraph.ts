export { ANIM_PARAMS_KEY, setAnimParams } from "../present/anim/animParams.js";
export type * from "../present/anim/animTypes.js";
export * from "../present/anim/createAnimGraphRuntime.js";
export * from "../present/anim/defineAnimator.js";
export { defineAnimGraph } from "../present/anim/defineAnimGraph.js";
export * from "../present/anim/locomotionGraph.js";
