// The document's items on the screen. The objects of the last edit are in a layer of their own, so a drag poses, culls
// and uploads them alone, and the layer of all others keeps what it last drew. Selecting touches neither layer.

import type { SceneObject } from "@jgengine/core";
import { ITEM_SECTIONS } from "@jgengine/core/internal";
import type { EditorChange, ScenePlacement } from "@jgengine/core/scene";
import type { PlayableGame } from "@jgengine/shell";
import type { SceneView, StillObjects } from "@jgengine/shell/internal";
import { Box3, Group, type Ray, Raycaster, Vector3 } from "three";
import { isHidden, withDescendants } from "../itemTree.js";
import { positionOf } from "../tools/places.js";
import type { Hit, PlacedBox, Stage } from "../tools/tool.js";
import { createSign, type Sign } from "./createSign.js";
import type { Area } from "./liveGround.js";
import { Outlines } from "./outlines.js";
import { COLORS } from "./signParts.js";

type Setting = Pick<Stage, "store" | "groundHeightAt">;

/** A line is hit from this share of its distance away. */
const LINE_SLACK = 0.008;

/** An object of the document as a game has it. */
export function sceneObjectOf(setting: Setting, item: ScenePlacement): SceneObject {
  const { id: instanceId, catalogId, rotationY = 0, scale, meta: state } = item;
  const position = positionOf(setting, { section: "objects", item }).toArray();
  return { instanceId, catalogId, position, rotationY, scale, state };
}

export class ItemLayers {
  readonly object = new Group();
  private readonly outlines = new Outlines(COLORS.selected);
  private readonly signs = new Map<string, Sign>();
  /** The layer that each object is in. */
  private readonly homes = new Map<string, StillObjects>();
  private layers: { readonly resting: StillObjects; readonly edited: StillObjects } | undefined;
  /** The selection, with its descendants. */
  private held: Set<string>;
  /** The items of the last edit, with their descendants. */
  private edited = new Set<string>();
  private outlinedAt = -1;

  constructor(
    private readonly setting: Setting,
    private readonly view: SceneView,
  ) {
    const { session } = setting.store;
    this.held = withDescendants(session, session.selection());
    this.object.add(this.outlines);
  }

  /** Shows every item, with a game's models. */
  dress(playable: PlayableGame): void {
    for (const layer of Object.values(this.layers ?? {})) layer.dispose();
    this.homes.clear();
    this.layers = { resting: this.view.addObjects(playable, true), edited: this.view.addObjects(playable, true) };
    this.outlinedAt = -1;
    for (const section of ITEM_SECTIONS)
      for (const { id } of this.setting.store.session.section(section)) this.show(id);
  }

  /** Gives whether any item is new to the layer of the edited. */
  follow({ ids, selection, structure }: EditorChange): boolean {
    const { held, edited } = this;
    const { session } = this.setting.store;
    const stale = new Set<string>();
    if (ids.length > 0) {
      // Hiding an item hides its descendants.
      this.edited = withDescendants(session, ids);
      for (const id of [...edited, ...this.edited]) stale.add(id);
    }
    if (selection || structure) {
      this.held = withDescendants(session, session.selection());
      this.outlinedAt = -1;
      // A sign changes its colour, and an object only gets an outline.
      for (const id of [...held, ...this.held])
        if (this.signs.has(id) && held.has(id) !== this.held.has(id)) stale.add(id);
    }
    for (const id of stale) this.show(id);
    return [...stale].some((id) => this.edited.has(id) && !edited.has(id));
  }

  /** Stands again what follows the ground in an area. */
  reground([minX, minZ, maxX, maxZ]: Area): void {
    const area = new Box3(new Vector3(minX, -Infinity, minZ), new Vector3(maxX, Infinity, maxZ));
    const [point, box] = [new Vector3(), new Box3()];
    for (const { id, grounded, position } of this.setting.store.session.section("objects"))
      if (grounded && area.containsPoint(point.fromArray(position))) this.show(id);
    for (const [id, { bounds, matrix }] of [...this.signs])
      if (area.intersectsBox(box.copy(bounds).applyMatrix4(matrix))) this.show(id);
  }

  boxOf(id: string): PlacedBox | null {
    return this.signs.get(id) ?? this.homes.get(id)?.boxOf(id) ?? null;
  }

  /** Signs show through all else, so they are hit through it too. A solid part wins over a line. */
  pickSign(ray: Ray): Hit | null {
    const raycaster = new Raycaster(ray.origin, ray.direction);
    let best: (Hit & { readonly rank: number }) | null = null;
    for (const [id, { bounds, matrix, targets }] of this.signs) {
      const distance = bounds.getCenter(new Vector3()).applyMatrix4(matrix).distanceTo(ray.origin);
      raycaster.params.Line.threshold = LINE_SLACK * distance;
      for (const hit of raycaster.intersectObjects([...targets], false)) {
        const rank = hit.face ? hit.distance : 1e6 + hit.distance;
        if (!best || rank < best.rank) best = { id, point: hit.point, rank };
      }
    }
    return best;
  }

  /** Call it after the view's `update`. */
  update(): void {
    const { resting, edited } = this.layers ?? {};
    if (!resting || !edited || resting.revision + edited.revision === this.outlinedAt) return;
    this.outlinedAt = resting.revision + edited.revision;
    this.outlines.around([...this.held].flatMap((id) => this.homes.get(id)?.boxOf(id) ?? []));
  }

  dispose(): void {
    for (const sign of this.signs.values()) sign.dispose();
    this.outlines.geometry.dispose();
  }

  private show(id: string): void {
    const { setting, layers } = this;
    if (!layers) return;
    const { session } = setting.store;
    const entry = isHidden(session, id) ? null : session.get(id);
    const home = entry?.section !== "objects" ? undefined : this.edited.has(id) ? layers.edited : layers.resting;
    if (this.homes.get(id) !== home) this.homes.get(id)?.set(id, undefined);
    this.homes.delete(id);
    this.signs.get(id)?.object.removeFromParent();
    this.signs.get(id)?.dispose();
    this.signs.delete(id);
    if (home && entry?.section === "objects") {
      home.set(id, sceneObjectOf(setting, entry.item));
      this.homes.set(id, home);
    } else if (entry && entry.section !== "objects") {
      const sign = createSign(setting, entry, this.held.has(id));
      this.signs.set(id, sign);
      this.object.add(sign.object);
    }
  }
}
