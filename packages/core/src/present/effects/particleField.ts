import { checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import { type ParticleStyle, resolveParticles } from "./particleConfig.js";
import type { ParticleBurst, ParticleEmitter } from "./particleDirector.js";
import { ParticlePool } from "./particlePool.js";
import { type DelayedBurst, type VfxCue, vfxBursts } from "./vfxBursts.js";

/** The pool holds this many full effects, and the emitter of a kind may fill half of it. */
const EFFECTS_IN_POOL = 8;
const MAX_WAITING = 1024;
/** Metres from the focus beyond which an emitter rests. */
const RANGE = 80;

/** Something drawn: its position and its yaw, in that order. */
interface Posed {
  readonly pose: ArrayLike<number>;
}

/** Where the things that carry emitters are drawn. */
export interface ParticleAnchors {
  withId(id: string): Posed | undefined;
  ofKind(kind: string): readonly Posed[];
}

interface Standing {
  readonly emitter: ParticleEmitter;
  /** Absent if the emitter is wrong. */
  readonly style: ParticleStyle | undefined;
  /** The part of a particle that it has yet to make. */
  owed: number;
}

const ORIGIN: Posed = { pose: [0, 0, 0, 0] };

/**
 * All the particles of one view. `budget` is the most that one effect may have alive: one that asks for more is thinned.
 * @capability Draw particles in my own renderer
 */
export class ParticleField {
  pool = new ParticlePool(0);
  budget = 0;
  private readonly waiting: DelayedBurst[] = [];
  private listed: unknown;
  private standing: Standing[] = [];
  private readonly carriers: Posed[] = [];

  constructor(budget: number) {
    this.setBudget(budget);
  }

  /** Starts a new, empty pool. */
  setBudget(budget: number): void {
    this.budget = budget;
    this.pool = new ParticlePool(EFFECTS_IN_POOL * budget);
  }

  /** Takes the payload of `particles.burst`. A wrong one throws. */
  burst({ config, count }: ParticleBurst): void {
    const style = resolveParticles(config, "particles.burst");
    this.wait({ style, count: checkWhole("particles.burst's count", count, 0), delay: 0 });
  }

  /** Takes the payload of `combat.vfx`. */
  vfx(cue: VfxCue): void {
    for (const burst of vfxBursts(cue)) this.wait(burst);
  }

  /** Takes `ctx.particles.emitters()`. Each wrong emitter is given to `onError` once. */
  follow(emitters: readonly (readonly [string, ParticleEmitter])[], onError: (error: unknown) => void): void {
    if (emitters === this.listed) return;
    this.listed = emitters;
    const known = new Map(this.standing.map((standing) => [standing.emitter, standing]));
    this.standing = emitters.map(([key, emitter]) => {
      try {
        return known.get(emitter) ?? { emitter, style: styleOf(key, emitter), owed: this.pool.random() };
      } catch (error) {
        onError(error);
        return { emitter, style: undefined, owed: 0 };
      }
    });
  }

  advance(seconds: number, focus: Vec3, anchors: ParticleAnchors): void {
    const { waiting, standing, pool } = this;
    let kept = 0;
    for (let i = 0; i < waiting.length; i++) {
      const burst = waiting[i];
      burst.delay -= seconds;
      if (burst.delay > 0) waiting[kept++] = burst;
      else this.emit(burst.style, ORIGIN, Math.min(burst.count, this.budget));
    }
    waiting.length = kept;
    for (let i = 0; i < standing.length; i++) this.run(standing[i], seconds, focus, anchors);
    pool.advance(seconds);
  }

  private wait(burst: DelayedBurst): void {
    if (this.waiting.length < MAX_WAITING) this.waiting.push(burst);
  }

  private run(standing: Standing, seconds: number, focus: Vec3, anchors: ParticleAnchors): void {
    const { emitter, style } = standing;
    if (!style) return;
    const { carriers, budget, pool } = this;
    let count = 0;
    if (emitter.kind !== undefined) {
      const all = anchors.ofKind(emitter.kind);
      for (let i = 0; i < all.length; i++) if (isNear(all[i].pose, focus)) carriers[count++] = all[i];
    } else {
      const one = emitter.follow === undefined ? ORIGIN : anchors.withId(emitter.follow);
      if (one && isNear(one === ORIGIN ? style.position : one.pose, focus)) carriers[count++] = one;
    }
    if (count === 0) return;
    const most = Math.min(count, EFFECTS_IN_POOL / 2) * budget;
    standing.owed += seconds * Math.min(count * style.rate, most / Math.max(style.lifetime[0], style.lifetime[1]));
    const due = Math.min(Math.floor(standing.owed), most);
    standing.owed %= 1;
    const first = Math.floor(pool.random() * count);
    for (let i = 0; i < due; i++) this.emit(style, carriers[(first + i) % count], 1);
  }

  private emit(style: ParticleStyle, { pose }: Posed, count: number): void {
    const { position } = style;
    const yaw = pose[3];
    const x = pose[0] + position[0] * cos(yaw) + position[2] * sin(yaw);
    const z = pose[2] + position[2] * cos(yaw) - position[0] * sin(yaw);
    for (let i = 0; i < count; i++) this.pool.emit(style, x, pose[1] + position[1], z, yaw);
  }
}

function styleOf(key: string, { config, ...anchor }: ParticleEmitter): ParticleStyle {
  const name = `The emitter ${JSON.stringify(key)}`;
  checkOptions(name, anchor, ["follow", "kind"]);
  if (anchor.kind !== undefined) checkString(`${name}: kind`, anchor.kind);
  if (anchor.kind !== undefined && anchor.follow !== undefined)
    throw new TypeError(`${name} takes follow or kind, not both.`);
  return resolveParticles(config, `${name}: config`);
}

function isNear(place: ArrayLike<number>, focus: Vec3): boolean {
  return Math.abs(place[0] - focus[0]) < RANGE && Math.abs(place[2] - focus[2]) < RANGE;
}
