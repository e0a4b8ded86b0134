import type { PlayableWorld } from "@jgengine/core";
import { checkFlag, checkOptions } from "@jgengine/core/internal";
import type { Rig } from "../camera/rig.js";
import type { PlayableGame } from "../defineGame.js";
import type { Layer } from "../render/layer.js";
import { createFloatText } from "./floatText.js";
import { createHealthBars } from "./healthBars.js";
import { createHitReactions } from "./hitReactions.js";
import { createParticleLayer, type Things } from "./particleLayer.js";
import { createScreenOverlay } from "./screenOverlay.js";
import { createTelegraphs } from "./telegraphs.js";

/** Which of core's cues the shell draws. Each defaults to true: turn off those that the game draws for itself. */
export interface CueConfig {
  readonly floatText?: boolean;
  readonly telegraph?: boolean;
  readonly vfx?: boolean;
  readonly hitReaction?: boolean;
}

const CUES = ["floatText", "telegraph", "vfx", "hitReaction"] as const;

export function resolveCues(config: CueConfig = {}): Required<CueConfig> {
  checkOptions("cues", config, CUES);
  const [floatText, telegraph, vfx, hitReaction] = CUES.map((cue) => checkFlag(`cues.${cue}`, config[cue] ?? true));
  return { floatText, telegraph, vfx, hitReaction };
}

/** The layers of particles, cues, health bars and screen effects. They must be updated after the things. */
export function createEffects(
  { presentation }: PlayableGame,
  world: PlayableWorld,
  { rig, container, ...things }: Things & { readonly rig: Rig; readonly container: HTMLElement },
): Layer[] {
  const { ctx } = world;
  const { cues, healthBars } = presentation;
  const particles = createParticleLayer(world, things, cues.vfx);
  return [
    cues.hitReaction && createHitReactions(world, things.entities, rig, particles.vfx),
    particles,
    cues.telegraph && createTelegraphs(ctx),
    createHealthBars(ctx, things.entities, container, healthBars),
    cues.floatText && createFloatText(ctx, things.entities, container),
    createScreenOverlay(rig.screen, container),
  ].filter((layer) => layer !== false);
}
