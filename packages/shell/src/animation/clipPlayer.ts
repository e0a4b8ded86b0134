import type { AnimClipOutput } from "@jgengine/core/anim/animGraph";
import { type AnimationAction, AnimationClip, AnimationMixer, type Object3D } from "three";
import type { ClipPiece, ClipPieces } from "./clipPieces.js";

/** Poses a copy as a graph says. Its mixer keeps no time of its own: each action is only seeked and weighted. */
export class ClipPlayer {
  private readonly mixer: AnimationMixer;
  /** A clip that fades into itself needs two. */
  private readonly actions = new Map<ClipPiece, AnimationAction[]>();
  private playing = new Set<AnimationAction>();

  constructor(
    scene: Object3D,
    private readonly pieces: ClipPieces,
  ) {
    this.mixer = new AnimationMixer(scene);
  }

  show(outputs: readonly AnimClipOutput[]): void {
    const shown = new Set<AnimationAction>();
    const weightOf = (id: string): number => outputs.reduce((sum, o) => sum + (o.layer === id ? o.weight : 0), 0);
    for (const output of outputs) {
      for (const piece of this.pieces.of(output)) {
        const weight = piece.coveredBy.reduce((left, id) => left * (1 - weightOf(id)), output.weight);
        if (weight <= 0) continue;
        const action = this.freeAction(piece, shown).play();
        action.paused = true;
        action.time = output.time;
        action.weight = weight;
        shown.add(action);
      }
    }
    for (const action of this.playing) if (!shown.has(action)) action.stop();
    this.playing = shown;
    this.mixer.update(0);
  }

  private freeAction(piece: ClipPiece, taken: ReadonlySet<AnimationAction>): AnimationAction {
    const made = this.actions.get(piece) ?? [];
    const free = made.find((action) => !taken.has(action));
    if (free) return free;
    const { name, duration, tracks, blendMode } = piece.clip;
    const action = this.mixer.clipAction(new AnimationClip(name, duration, tracks, blendMode));
    this.actions.set(piece, [...made, action]);
    return action;
  }
}
