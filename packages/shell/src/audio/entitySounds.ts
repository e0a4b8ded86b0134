import type { AudioPlayEvent, GameContext, RenderTransform, SceneEntity, Vec3 } from "@jgengine/core";
import { advanceStepCadence, type StepCadenceState } from "@jgengine/core/audio/stepCadence";
import { type EntityWatch, watchEntities } from "@jgengine/core/scene/watchEntities";
import { warnOnce } from "../models/warnOnce.js";
import { seemsGrounded } from "../render/seemsGrounded.js";
import type { FootstepsConfig } from "./audioConfig.js";
import type { PlacedLoop } from "./audioEngine.js";
import { checkLoop, type ResolvedAudio } from "./resolveAudio.js";

/** An entity whose kind has a loop or footsteps. */
interface Sounder {
  readonly kind: string;
  readonly slot: number;
  at?: Vec3;
  cadence?: StepCadenceState;
  stillSeconds?: number;
}

/** Metres in one frame beyond which a move is a teleport. */
const MAX_WALKED = 3;
/** A pause shorter than this, as between two frames from a host, is not rest. */
const REST_SECONDS = 0.15;

/** Follows the entities that make sounds of their own. */
export class EntitySounds {
  private readonly watch: EntityWatch | undefined;
  private readonly sounders = new Map<string, Sounder>();
  private readonly pose: RenderTransform = [0, 0, 0, 0, 0, 0];

  constructor(
    private readonly ctx: GameContext,
    private readonly userId: string,
    private readonly audio: ResolvedAudio,
    private readonly play: (event: AudioPlayEvent) => void,
  ) {
    if (audio.entityLoops.size + audio.footsteps.size > 0) this.watch = watchEntities(ctx);
  }

  /** Plays the steps that have landed, and gives the loops that should be playing. */
  update(seconds: number): PlacedLoop[] {
    const { ctx, audio, sounders, pose, watch } = this;
    watch?.follow((id, entity, slot) => this.refresh(id, entity, slot));
    const loops: PlacedLoop[] = [];
    for (const [id, sounder] of sounders) {
      watch?.readPose(sounder.slot, pose);
      const at: Vec3 = [pose[0], pose[1], pose[2]];
      const from = sounder.at ?? at;
      sounder.at = at;
      try {
        const steps = audio.footsteps.get(sounder.kind);
        if (steps) this.walk(id, sounder, steps, from, seconds);
        const entry = audio.entityLoops.get(sounder.kind);
        const loop = typeof entry === "function" ? entry(this.entityOf(id), ctx) : entry;
        if (loop) loops.push({ id, at, ...checkLoop("The loop", loop, audio.sounds) });
      } catch (error) {
        warnOnce(`The audio of ${sounder.kind} failed`, error);
      }
    }
    return loops;
  }

  dispose(): void {
    this.watch?.close();
  }

  private refresh(id: string, entity: SceneEntity | undefined, slot: number): void {
    const { audio, sounders } = this;
    const hasSound = entity && (audio.entityLoops.has(entity.name) || audio.footsteps.has(entity.name));
    // A solo world has the hidden entities that a host would not have sent.
    if (!hasSound || (entity.hidden && id !== this.userId)) sounders.delete(id);
    else sounders.set(id, { ...sounders.get(id), kind: entity.name, slot });
  }

  private walk(id: string, sounder: Sounder, steps: FootstepsConfig, from: Vec3, seconds: number): void {
    const { ctx } = this;
    const at = sounder.at as Vec3;
    const moved = Math.hypot(at[0] - from[0], at[2] - from[2]);
    const isWalking =
      moved > 1e-4 &&
      moved < MAX_WALKED &&
      (steps.isGrounded?.(this.entityOf(id), ctx) ?? seemsGrounded(ctx, at, at[1] - from[1]));
    sounder.stillSeconds = isWalking ? 0 : (sounder.stillSeconds ?? 0) + seconds;
    if (!isWalking && sounder.stillSeconds < REST_SECONDS) return;
    const { state, foot } = advanceStepCadence(sounder.cadence ?? null, isWalking ? moved : 0, {
      stride: steps.stride,
    });
    sounder.cadence = state;
    const sound = foot && (typeof steps.sound === "string" ? steps.sound : steps.sound(this.entityOf(id), ctx, foot));
    if (sound) this.play({ sound, at });
  }

  private entityOf(id: string): SceneEntity {
    return this.ctx.scene.entity.get(id) as SceneEntity;
  }
}
