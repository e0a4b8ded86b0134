export type { EffectColor } from "../present/effects/effectColor.js";
export { defineParticles, type ParticleConfig } from "../present/effects/particleConfig.js";
export type {
  EmitterAnchor,
  ParticleBurst,
  ParticleDirector,
  ParticleEmitter,
} from "../present/effects/particleDirector.js";
