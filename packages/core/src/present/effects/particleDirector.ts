import type { GameEvents } from "../../sim/gameEvents.js";
import type { WorldState } from "../../state/worldState.js";
import type { ParticleConfig } from "./particleConfig.js";

/** What a standing emitter rides on. With either, its `position` is an offset that turns with the thing. */
export interface EmitterAnchor {
  /** An entity's id. The emitter ends when that despawns. */
  readonly follow?: string;
  /** Every entity of this kind, and every object with this catalog id. */
  readonly kind?: string;
}

/** A standing emitter. */
export interface ParticleEmitter extends EmitterAnchor {
  readonly config: ParticleConfig;
}

/** The payload of the event `particles.burst`. */
export interface ParticleBurst {
  readonly config: ParticleConfig;
  readonly count: number;
}

/** `ctx.particles`. Configs are checked where they are drawn, or sooner by `defineParticles`. */
export interface ParticleDirector {
  /**
   * Throws out particles once, for those who can see `config.position`.
   * @capability Throw sparks, dust or debris
   */
  burst(config: ParticleConfig, count: number): void;
  /**
   * Starts or replaces an emitter, which is saved and sent to everyone. On a mirror it is that page's alone. False if
   * there is no entity to follow.
   * @capability Give a thing smoke, fire or a trail
   */
  attach(key: string, config: ParticleConfig, anchor?: EmitterAnchor): boolean;
  /** Changes part of an emitter's config. False if there is none. */
  retune(key: string, patch: ParticleConfig): boolean;
  /** Stops an emitter, and leaves its particles to live out their time. False if there is none. */
  detach(key: string): boolean;
  /** The standing emitters, with their keys. It is the same array until one changes. */
  emitters(): readonly (readonly [key: string, emitter: ParticleEmitter])[];
}

/** Makes `ctx.particles`. */
export function createParticleDirector(state: WorldState, events: GameEvents, isMirror: boolean): ParticleDirector {
  const table = state.table<ParticleEmitter>({ name: "particles", visibility: "all" });
  const local = new Map<string, ParticleEmitter>();
  const rows = isMirror ? local : table;
  state.entityTables.push({
    delete(id) {
      for (const key of table.keys()) if (table.get(key)?.follow === id) table.delete(key);
      return true;
    },
  });
  let listed: ReturnType<ParticleDirector["emitters"]> | undefined;
  table.onAssign = () => (listed = undefined);
  const attach: ParticleDirector["attach"] = (key, config, anchor = {}) => {
    const isThere = anchor.follow === undefined || state.entities.slots.has(anchor.follow);
    if (isThere) rows.set(key, { ...anchor, config });
    listed = undefined;
    return isThere;
  };
  return {
    burst: (config, count) => events.emit("particles.burst", { config, count }, { near: config.position }),
    attach,
    retune(key, patch) {
      const emitter = rows.get(key);
      if (!emitter) return false;
      const { config, ...anchor } = emitter;
      return attach(key, { ...config, ...patch }, anchor);
    },
    detach(key) {
      listed = undefined;
      return rows.delete(key);
    },
    emitters: () => (listed ??= [...table.entries(), ...local]),
  };
}
