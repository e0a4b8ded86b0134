import type { PoseHistory, RenderPose } from "../sim/poseInterpolation.js";
import type { Pacer } from "../sim/simContext.js";
import type { EntityTable } from "../state/entityTable.js";
import type { FrameInfo } from "./frameDecoder.js";

/** A glide lasts a little longer than a frame, so that a frame that is slightly late finds it still moving. */
const GLIDE_SLACK = 1.25;
const MAX_GLIDE_SECONDS = 1;

/** Gives a mirror's entities their motion: a velocity from their last move, and a drawn pose that glides to each frame. */
export class MirrorMotion implements Pacer {
  private elapsed = 0;
  private glideSeconds = 0;
  /** The entities that the last frame of the running world moved. */
  private moving = new Set<string>();

  constructor(
    private readonly entities: EntityTable,
    private readonly history: PoseHistory,
    private readonly world: { tick(): number; speed(): number; readonly snapDistance: number },
  ) {}

  readonly alpha = (): number => (this.elapsed < this.glideSeconds ? this.elapsed / this.glideSeconds : 1);

  readonly advance: Pacer["advance"] = (seconds) => {
    this.elapsed += seconds;
    return { steps: 0, dropped: 0, tick: this.world.tick(), alpha: this.alpha() };
  };

  draw(id: string, pose: RenderPose): RenderPose {
    return this.history.sample(id, pose, this.alpha());
  }

  /** Call at the end of a frame's transaction. */
  follow({ isBaseline, steps, seconds, avatarId }: FrameInfo): void {
    const { entities, history } = this;
    // A frame between steps carries a command's writes, and must not disturb the glides that are under way.
    if (steps === 0 && !isBaseline) return;
    const former = new Map<string, RenderPose>();
    if (!isBaseline) entities.eachFormerPose((id, x, y, z, yaw) => void former.set(id, [x, y, z, yaw]));

    for (const id of this.moving) if (!former.has(id) && id !== avatarId) this.setVelocity(id, undefined, seconds);
    this.moving = new Set(former.keys());
    for (const [id, pose] of former) {
      if (id !== avatarId) this.setVelocity(id, pose, seconds);
      // The next glide starts from where the entity is drawn, so an early frame causes no jump.
      history.sample(id, pose, this.alpha());
    }
    history.beginStep();
    for (const [id, pose] of former) history.record(id, ...pose);
    this.elapsed = 0;
    this.glideSeconds = Math.min((GLIDE_SLACK * seconds) / (this.world.speed() || 1), MAX_GLIDE_SECONDS);
  }

  private setVelocity(id: string, from: RenderPose | undefined, seconds: number): void {
    const slot = this.entities.slots.get(id);
    if (slot === undefined) return;
    const [x, y, z] = this.entities.positionAt(slot);
    const [dx, dy, dz] = from ? [x - from[0], y - from[1], z - from[2]] : [0, 0, 0];
    const { snapDistance } = this.world;
    const rate = seconds > 0 && dx * dx + dy * dy + dz * dz <= snapDistance * snapDistance ? 1 / seconds : 0;
    this.entities.setVelocity(slot, dx * rate, dy * rate, dz * rate);
  }
}
