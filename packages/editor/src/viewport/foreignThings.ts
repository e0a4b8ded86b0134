import { createSoloWorld, defineGame, type SceneObject } from "@jgengine/core";
import { classifyOwnership } from "@jgengine/core/authoring";
import type { EditorDocument } from "@jgengine/core/scene";
import type { PlayableGame, PointerHit } from "@jgengine/shell";
import type { SceneView, StillObjects } from "@jgengine/shell/internal";
import type { EditorStore } from "../editorStore.js";
import type { Foreign } from "../tools/tool.js";
import { Outlines } from "./outlines.js";
import { COLORS, lineMaterial } from "./signParts.js";

/** What resolvers made of the document's items, and what the running game has put in its world. */
export class ForeignThings {
  readonly object = new Outlines(COLORS.runtime);
  private layer: StillObjects | undefined;
  private objects = new Map<string, Foreign>();
  private inspected: Foreign | null = null;

  constructor(
    private readonly store: EditorStore,
    private readonly view: SceneView,
  ) {}

  dress(playable: PlayableGame): void {
    this.layer?.dispose();
    this.layer = this.view.addObjects(playable, true);
  }

  /** Shows the objects that go with a game that was made from the document. */
  follow(playable: PlayableGame): void {
    const { store, layer } = this;
    for (const id of this.objects.keys()) layer?.set(id, undefined);
    this.objects = new Map();
    const add = (object: SceneObject, provenance: Foreign["provenance"]): void => {
      this.objects.set(object.instanceId, { provenance, name: object.catalogId });
      layer?.set(object.instanceId, object);
    };
    for (const [object, sourceDocumentId] of generatedIn(playable))
      add(object, { kind: "generated", sourceDocumentId, instanceId: object.instanceId });
    const loaded = store.running?.document;
    const [authored, sourceOf] = [new Set(loaded?.objects.map(({ id }) => id)), sourcesIn(loaded)];
    for (const object of store.running?.world.ctx.scene.object.list() ?? []) {
      const { instanceId } = object;
      if (authored.has(instanceId) || sourceOf(instanceId) !== undefined || store.session.get(instanceId)) continue;
      add(object, { kind: "runtime", providerId: playable.game.name, instanceId });
    }
  }

  /** What a hit is on, if that is none of the document's items and not the ground. */
  at({ object, entity }: PointerHit): Foreign | undefined {
    if (object !== undefined) return this.objects.get(object);
    const found = entity === undefined ? null : this.store.running?.world.ctx.scene.entity.get(entity);
    const providerId = this.store.playable?.game.name ?? "game";
    return found
      ? { name: found.name, provenance: { kind: "transient", providerId, instanceId: found.id } }
      : undefined;
  }

  /** Outlines one, and says whose it is. If its edits belong on an item, it selects that. */
  inspect(foreign: Foreign | null): void {
    const { store } = this;
    if (!foreign && this.inspected) store.set({ notice: null });
    this.inspected = foreign;
    if (!foreign) return;
    const { name, provenance } = foreign;
    const { editTarget } = classifyOwnership({ provenance });
    const text = {
      generated: `This ${name} is generated from ${editTarget}. Edit that to change it.`,
      runtime: `This ${name} was placed at runtime by the game. It is not in the scene document.`,
      transient: `This ${name} is an entity of the running game. It is not in the scene document.`,
    }[provenance.kind];
    if (editTarget !== undefined) store.session.select([editTarget]);
    this.object.material = lineMaterial(editTarget === undefined ? COLORS.runtime : COLORS.generated);
    store.set({ notice: { text } });
  }

  update(): void {
    const { kind, instanceId = "" } = this.inspected?.provenance ?? {};
    const box = kind === "transient" ? this.view.entityBoxOf(instanceId) : kind && this.layer?.boxOf(instanceId);
    if (box || this.object.visible) this.object.around(box ? [box] : []);
  }

  dispose(): void {
    this.object.geometry.dispose();
  }
}

/** Gives the item that an object's id says it was made from. Such an id is the item's, `#` and a key. */
export function sourcesIn(document: EditorDocument | undefined): (id: string) => string | undefined {
  const { markers = [], volumes = [], paths = [] } = document ?? {};
  const ids = new Set([...markers, ...volumes, ...paths].map(({ id }) => id));
  return (id) => [...id.matchAll(/#/g)].map(({ index }) => id.slice(0, index)).find((start) => ids.has(start));
}

/** The objects that a game's resolvers make, each with its item's id. None of the game's rules run. */
function generatedIn({ game: { name, world, assets, scene } }: PlayableGame): [SceneObject, string][] {
  const document = scene?.document;
  if (!document || document.markers.length + document.volumes.length + document.paths.length === 0) return [];
  const [authored, sourceOf] = [new Set(document.objects.map(({ id }) => id)), sourcesIn(document)];
  const bare = createSoloWorld({ game: defineGame({ name, world, assets, scene }) });
  const objects = bare.ctx.scene.object.list();
  void bare.close();
  return objects.flatMap((object): [SceneObject, string][] => {
    const source = authored.has(object.instanceId) ? undefined : sourceOf(object.instanceId);
    return source === undefined ? [] : [[object, source]];
  });
}
