export { type AnimContext, floorUnder } from "../present/anim/animContext.js";
export { clipNamesOf } from "../present/anim/defineAnimGraph.js";
export * from "../present/anim/guessLocomotion.js";
export * from "../present/anim/shownAnimation.js";
