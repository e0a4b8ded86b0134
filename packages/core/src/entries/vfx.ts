export { type ParticleAnchors, ParticleField } from "../present/effects/particleField.js";
export { PARTICLE_STRIDE } from "../present/effects/particlePool.js";
export type { ScreenEffect, ScreenEffectInput, ScreenEffectsController } from "../present/effects/screenEffects.js";
export * from "./particleDirector.js";
