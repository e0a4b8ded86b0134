import type { Vec3 } from "../../math/vec3.js";
import type { GameEvents } from "../../sim/gameEvents.js";
import type { AbilityCast } from "./abilityTypes.js";
import type { FloatTextInput, HitReactionInput, TelegraphInput, VfxInput } from "./cues.js";
import type { EffectResult } from "./effects.js";
import type { ProjectileHit } from "./projectiles.js";

/** What every event about one entity says. */
export interface EntityEvent {
  readonly instanceId: string;
  /** Where it stood. */
  readonly position: Vec3;
}

interface ClipEvent {
  readonly name: string;
  readonly clip: string;
  readonly layer: string;
}

/** The payloads of the engine's events, by name. One about a hidden entity reaches only the player whose avatar it is. */
export interface GameEventMap {
  /** An effect has changed an entity's stats. It stays on the host, for threat, scores and the like. */
  "entity.effect": EffectResult & { readonly from: string | null };
  /** An effect has emptied an entity's vital stat. `catalogId` is its kind, and `by` is the effect's `from`. */
  "entity.died": EntityEvent & { readonly catalogId: string; readonly effect: string; readonly by: string | null };
  /** From `entity.animate`: `event` names a trigger of the entity's animation. */
  "entity.animation": EntityEvent & { readonly event: string };
  /** A renderer has played past a clip event. Only the listeners of its own world hear of it. */
  "animation.event": EntityEvent & ClipEvent;
  /** A graph that the rules run has played past a clip event. It stays on the host. */
  "animator.event": Pick<EntityEvent, "instanceId"> & ClipEvent;
  /** A cast that takes time has begun. */
  "ability.started": AbilityCast;
  /** An ability has taken effect. */
  "ability.cast": AbilityCast;
  "ability.interrupted": AbilityCast & { readonly reason: string };
  "projectile.hit": ProjectileHit;
  "entity.floatText": FloatTextInput & { readonly position: Vec3; readonly kind: string };
  "combat.telegraph": TelegraphInput & { readonly rotationY: number };
  "combat.hitReaction": EntityEvent & Omit<HitReactionInput, "to"> & { readonly strength: number };
  "combat.vfx": Omit<VfxInput, "from" | "to"> & { readonly from: Vec3; readonly to: Vec3; readonly durationMs: number };
}

interface TypedListening {
  /** Listens to one of the engine's events, whose payload has a known type. */
  on<K extends keyof GameEventMap>(name: K, listener: (payload: GameEventMap[K]) => void): () => void;
}

/** `ctx.game.events`. */
export type GameContextEvents = TypedListening & GameEvents;
