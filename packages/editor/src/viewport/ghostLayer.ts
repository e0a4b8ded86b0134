import type { SceneObject } from "@jgengine/core";
import type { PlayableGame } from "@jgengine/shell";
import type { SceneView, StillObjects } from "@jgengine/shell/internal";
import { InstancedMesh } from "three";
import { Outlines } from "./outlines.js";
import { COLORS } from "./signParts.js";

const OPACITY = 0.6;

/** The see-through model of what is about to be placed, in its box. */
export class GhostLayer {
  readonly object = new Outlines(COLORS.handle);
  private layer: StillObjects | undefined;
  private ghost: SceneObject | undefined;
  private drawnAt = -1;

  constructor(private readonly view: SceneView) {}

  dress(playable: PlayableGame): void {
    this.layer?.dispose();
    this.layer = this.view.addObjects(playable, false);
    this.drawnAt = -1;
    this.show(this.ghost);
  }

  show(ghost: SceneObject | undefined): void {
    this.ghost = ghost;
    this.layer?.set("ghost", ghost);
  }

  /** Call it after the view's `update`. */
  update(): void {
    const { layer } = this;
    if (!layer || layer.revision === this.drawnAt) return;
    this.drawnAt = layer.revision;
    this.object.around([layer.boxOf("ghost") ?? []].flat());
    // Instanced models have materials of this layer's own. A game's custom content may share its.
    layer.object.traverse((mesh) => {
      if (!(mesh instanceof InstancedMesh) || mesh.material.opacity === OPACITY) return;
      Object.assign(mesh.material, { transparent: true, opacity: OPACITY, needsUpdate: true });
    });
  }

  dispose(): void {
    this.object.geometry.dispose();
  }
}
