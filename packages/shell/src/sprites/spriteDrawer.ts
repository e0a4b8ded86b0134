import { getOwn } from "@jgengine/core/internal";
import { advanceSpriteClip, type SpriteAtlas, type SpriteFrame, spriteFrameIndex } from "@jgengine/core/sprites";
import { Box3, Color, type Mesh, type OrthographicCamera, Vector3 } from "three";
import type { DrawerOptions } from "../models/createDrawer.js";
import type { Drawer, Drawn, Shown } from "../models/drawer.js";
import type { Instance } from "../render/instance.js";
import type { Frame } from "../render/layer.js";
import { renderFailure } from "../render/modelLookup.js";
import type { Sheet } from "./loadSheet.js";
import { type Placing, QuadMesh, snapAlong } from "./quadMesh.js";
import type { Sprite } from "./resolveSprites.js";
import { facesOfClips, movementClips, SpriteActor } from "./spriteActor.js";

const WHITE = new Color();
/** An orthographic camera draws sprites this many metres nearer, clear of the ground and of tiles in their plane. */
const FLAT_LIFT = 0.25;
/** And nearer by this for each metre down the screen, so that from straight above the lower of two is in front. */
const FLAT_SORT = 0.003;
const [origin, eye, back] = [new Vector3(), new Vector3(), new Vector3()];

/** Draws all sprites of one kind in one call. */
export class SpriteDrawer<T> implements Drawer {
  readonly object: Mesh;
  readonly bounds = new Box3();
  private readonly atlas: SpriteAtlas;
  private readonly quads: QuadMesh;
  private readonly actors = new Map<string, SpriteActor>();
  private readonly still: number;
  private readonly clipOf: ReturnType<typeof movementClips>;
  private readonly faces: ReturnType<typeof facesOfClips>;
  private readonly scale: readonly [number, number];
  private readonly placing: Placing = { left: 0, bottom: 0, scaleX: 1, scaleY: 1 };
  private readonly stopListening: () => void;

  constructor(
    private readonly sprite: Sprite<T>,
    sheet: Sheet,
    private readonly options: DrawerOptions,
  ) {
    this.atlas = sheet.atlas;
    this.still = spriteFrameIndex(sheet.atlas, sprite.frame ?? 0);
    if (typeof sprite.clip === "string") advanceSpriteClip(null, sheet.atlas, sprite.clip, 0);
    this.clipOf = movementClips(sheet.atlas);
    this.faces = facesOfClips(sheet.atlas);
    const [w, h] = sheet.atlas.frames[this.shownAtRest()].sourceSize;
    const [byWidth, byHeight] = [sprite.width && sprite.width / w, sprite.height && sprite.height / h];
    this.scale = [byWidth ?? byHeight ?? 1 / sprite.pixelsPerUnit, byHeight ?? byWidth ?? 1 / sprite.pixelsPerUnit];
    for (const frame of sprite.frame === undefined ? sheet.atlas.frames : [sheet.atlas.frames[this.still]]) {
      const { left, bottom, scaleY } = this.place(frame, false);
      const reach = Math.max(-left, left + this.scale[0] * frame.sourceSize[0]);
      this.bounds.expandByPoint(origin.set(-reach, bottom, -reach));
      this.bounds.expandByPoint(origin.set(reach, bottom + scaleY * frame.sourceSize[1], reach));
    }
    this.quads = new QuadMesh(options.kind, sheet, sprite.translucent);
    this.object = this.quads.mesh;
    this.stopListening = options.ctx.game.events.on("entity.animation", ({ instanceId, event }) => {
      const actor = options.seam === "entity" && this.actors.get(instanceId);
      if (actor && getOwn(this.atlas.clips, event)) Object.assign(actor, { cue: event, playing: null });
    });
  }

  draw({ count, instances }: Shown, { camera, seconds }: Frame): void {
    const { quads, sprite, options } = this;
    const isFlat = (camera as OrthographicCamera).isOrthographicCamera;
    camera.matrixWorld.extractBasis(quads.right, quads.up, back);
    const middle = eye.setFromMatrixPosition(camera.matrixWorld).dot(quads.up);
    quads.begin(count);
    for (let i = 0; i < count; i++) {
      const instance = instances[i];
      const actor = this.actorOf(instance);
      actor.move(options.ctx, instance.pose, seconds, quads.right, sprite.runSpeed ?? 6);
      const isMirrored = this.act(actor, instance as Instance<T>, seconds);
      origin.fromArray(instance.pose);
      snapAlong(origin, quads.right, sprite.snap);
      snapAlong(origin, quads.up, sprite.snap);
      const lift = isFlat ? Math.max(FLAT_LIFT + FLAT_SORT * (middle - origin.dot(quads.up)), FLAT_LIFT / 2) : 0.02;
      origin.addScaledVector(back, lift + (sprite.depth ?? 0));
      const frame = this.atlas.frames[actor.playing?.frame ?? this.still];
      quads.set(i, origin, frame, this.place(frame, isMirrored, instance.size), instance.tint ?? WHITE);
    }
  }

  release({ id }: Drawn): void {
    this.actors.delete(id);
  }

  dispose(): void {
    this.stopListening();
    this.quads.dispose();
  }

  private actorOf({ id, pose }: Drawn): SpriteActor {
    let actor = this.actors.get(id);
    if (!actor) {
      actor = new SpriteActor(pose);
      this.actors.set(id, actor);
    }
    return actor;
  }

  /** The frame by which `width` and `height` are measured. An atlas may hold other kinds, of other sizes. */
  private shownAtRest(): number {
    const { clip, frame } = this.sprite;
    const name = typeof clip === "string" ? clip : this.clipOf({ action: "idle", facing: "down", speed: 0 });
    return frame !== undefined || name === undefined ? this.still : this.atlas.clips[name].frames[0];
  }

  /** Moves an actor's clip on, and says whether it is mirrored. */
  private act(actor: SpriteActor, instance: Instance<T>, seconds: number): boolean {
    const { clip, flip, frame, faces: artFaces = "right" } = this.sprite;
    const { ctx, kind, noteFallback } = this.options;
    try {
      if (actor.cue !== undefined && actor.playing) {
        const totalMs = this.atlas.clips[actor.cue].durationsMs.reduce((sum, ms) => sum + ms);
        if (1000 * (actor.playing.seconds + seconds) >= totalMs - 1e-6) actor.cue = undefined;
      }
      const chosen = typeof clip === "function" ? clip(instance.item, actor, ctx) : clip;
      const name = actor.cue ?? chosen ?? (frame === undefined ? this.clipOf(actor) : undefined);
      actor.playing = name === undefined ? null : advanceSpriteClip(actor.playing, this.atlas, name, seconds);
      if (flip) return flip(instance.item, actor, ctx);
      const faces = artFaces === "none" ? artFaces : (this.faces.get(name) ?? artFaces);
      return faces !== "none" && actor.side !== undefined && actor.side !== faces;
    } catch (error) {
      noteFallback(renderFailure(`The sprite of ${kind}`, error));
      return false;
    }
  }

  /** Its edges stay on whole pixels of art, even if it is an odd number wide. */
  private place({ sourceSize }: SpriteFrame, isMirrored: boolean, size = 1): Placing {
    const { placing, scale, sprite } = this;
    const half = sprite.snap ? Math.floor(sourceSize[0] / 2) : sourceSize[0] / 2;
    const bottom = sprite.y === undefined ? 0 : size * (sprite.y - (scale[1] * sourceSize[1]) / 2);
    placing.left = size * scale[0] * (isMirrored ? sourceSize[0] - half : -half);
    placing.bottom = sprite.snap ? Math.round(bottom * sprite.snap) / sprite.snap : bottom;
    placing.scaleX = size * (isMirrored ? -scale[0] : scale[0]);
    placing.scaleY = size * scale[1];
    return placing;
  }
}
