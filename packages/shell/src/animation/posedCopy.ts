import type { GameContext } from "@jgengine/core";
import type { AnimGraphOutput } from "@jgengine/core/anim/animGraph";
import type { ShownAnimation } from "@jgengine/core/anim/driver";
import type { Object3D, Quaternion, Vector3 } from "three";
import { ClipPlayer } from "./clipPlayer.js";
import type { Rig } from "./createRig.js";
import { FootPlanter } from "./footPlanter.js";
import { HeadTurner } from "./headTurner.js";
import { nodesOf } from "./rigNames.js";

/** The skeleton of one copy: its clips, and then its IK. */
export class PosedCopy {
  private readonly player: ClipPlayer;
  private readonly planter: FootPlanter | undefined;
  private readonly turner: HeadTurner | undefined;
  /** The bones that IK turns, as the clips left them. A mixer writes only what has changed, so IK would pile up. */
  private readonly unbent: readonly { readonly bone: Object3D; readonly turn: Quaternion }[];
  private readonly rest: Vector3;

  /** `scene` is the copy, within `frame`, which stands at the entity's pose. */
  constructor(
    ctx: GameContext,
    id: string,
    private readonly frame: Object3D,
    private readonly scene: Object3D,
    rig: Rig,
  ) {
    const { footIk, lookAt } = rig.config;
    const nodes = nodesOf(scene);
    const legs = rig.legs.map((leg) => leg.map((index) => nodes[index]));
    const head = rig.head === undefined ? undefined : nodes[rig.head];
    const reach = typeof footIk === "object" ? footIk.reach : undefined;
    this.player = new ClipPlayer(scene, rig.pieces);
    this.planter = legs.length > 0 ? new FootPlanter(ctx, frame, scene, legs, reach) : undefined;
    this.turner = head && lookAt && new HeadTurner(ctx, id, frame, head, lookAt);
    this.unbent = legs
      .flat()
      .concat(head ?? [])
      .map((bone) => ({ bone, turn: bone.quaternion.clone() }));
    this.rest = scene.position.clone();
  }

  pose(output: AnimGraphOutput, animation: ShownAnimation, isNear: boolean, focus: Vector3, dt: number): void {
    const { planter, turner, unbent } = this;
    for (const { bone, turn } of unbent) bone.quaternion.copy(turn);
    this.scene.position.copy(this.rest);
    this.player.show(output.clips);
    for (const { bone, turn } of unbent) turn.copy(bone.quaternion);
    if (unbent.length === 0 || (!isNear && (planter?.isIdle ?? true) && (turner?.isIdle ?? true))) return;
    const { speed = 0, dead } = animation.params;
    this.frame.updateWorldMatrix(true, false);
    this.frame.updateMatrixWorld(true);
    planter?.apply(isNear && animation.grounded && !dead, Number(speed), dt);
    turner?.apply(isNear && !dead, focus, dt);
  }
}
