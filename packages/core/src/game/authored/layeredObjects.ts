// The base layer. Authored objects are in no table that is saved, sent or hashed: each world lays them down from its
// document. What the game does to one is a row of `scene:changes`, and that row is all that is saved or sent. This table
// holds only what follows from the document, those rows and the game's own objects, so undo, loads and frames all reach
// it through them.

import { valuesEqual } from "../../codec/plainValue.js";
import { checkObject } from "../../state/objectStore.js";
import { ObjectTable } from "../../state/objectTable.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { Table } from "../../state/table.js";
import type { WorldState } from "../../state/worldState.js";

/** The fields that a game can change. Each follows the document until it does. */
const FIELDS = ["position", "rotationY", "slots"] as const;

/** What the game did to an authored object. */
type Change =
  | "removed"
  | {
      /** As it was after the last change, for when the document no longer has it. */
      readonly object: SceneObject;
      readonly fields: readonly (typeof FIELDS)[number][];
      /** The keys of its state that the game set or deleted. */
      readonly stateKeys: readonly string[];
    };

/** The objects that a game with a scene sees: its own over the authored ones. */
export class LayeredObjects extends ObjectTable {
  private readonly placed: ObjectTable;
  private readonly changes: Table<Change>;

  /** `embody` gives an object that has left the document its body. */
  constructor(
    private readonly state: WorldState,
    private readonly authored: ReadonlyMap<string, SceneObject>,
    private readonly embody: (object: SceneObject) => SceneObject,
  ) {
    super(state.journal);
    this.placed = state.objects;
    this.changes = state.table({ name: "scene:changes", visibility: "all" });
    this.changes.onAssign = (id) => this.follow(id);
    this.placed.followers.push({ set: (id) => this.follow(id) });
  }

  override fill(): void {
    for (const [id, object] of this.authored) this.assign(id, object);
  }

  override put(id: string, object: SceneObject | undefined): void {
    const base = this.baseOf(id);
    this.state.journal.transact(() => {
      if (object === undefined) {
        if (!this.has(id)) return;
        this.placed.delete(id);
        // A later release, or a rollback, may bring back one that the document has lost.
        if (this.authored.has(id) || this.changes.has(id)) this.changes.set(id, "removed");
      } else if (this.placed.has(id) || base?.catalogId !== object.catalogId) this.placed.put(id, object);
      else this.change(base, object);
    });
  }

  private change(base: SceneObject, changed: SceneObject): void {
    const { body: _, ...kept } = base;
    const { position, rotationY, slots, state } = changed;
    const object = present({ ...kept, position, rotationY, slots, state });
    const id = base.instanceId;
    const [current, former] = [this.get(id) ?? base, this.changes.get(id)];
    const owned = typeof former === "object" ? former : undefined;
    // What was the game's stays so until this sets it back to the document's value, even if the two agree for now.
    const isOwn = (wasOwn: boolean | undefined, [given, before, after]: unknown[]): boolean =>
      !valuesEqual(given, after) || (wasOwn === true && (valuesEqual(before, after) || !this.authored.has(id)));
    const versions = [base, current, object];
    const fields = FIELDS.filter((field) =>
      isOwn(
        owned?.fields.includes(field),
        versions.map((each) => each[field]),
      ),
    );
    const states = versions.map((each) => new Map(Object.entries(each.state ?? {})));
    const keys = new Set([...(owned?.stateKeys ?? []), ...states.flatMap((each) => [...each.keys()])]);
    const stateKeys = [...keys].sort().filter((key) =>
      isOwn(
        owned?.stateKeys.includes(key),
        states.map((each) => each.get(key)),
      ),
    );
    if (fields.length + stateKeys.length === 0 && this.authored.has(id)) this.changes.delete(id);
    else this.changes.set(id, { object, fields, stateKeys });
  }

  /** An object as the document has it, or as the game left it if the document no longer does. */
  private baseOf(id: string): SceneObject | undefined {
    const change = this.changes.get(id);
    return this.authored.get(id) ?? (typeof change === "object" ? change.object : undefined);
  }

  private follow(id: string): void {
    const object = this.placed.get(id) ?? this.changed(id);
    if (object !== this.get(id)) this.assign(id, object);
  }

  private changed(id: string): SceneObject | undefined {
    const [base, change] = [this.authored.get(id), this.changes.get(id)];
    if (change === undefined) return base;
    if (change === "removed") return undefined;
    if (!Array.isArray(change?.fields) || !Array.isArray(change.stateKeys) || change.object?.instanceId !== id)
      throw new TypeError(
        `scene:changes[${JSON.stringify(id)}] must be "removed", or have object, fields and stateKeys.`,
      );
    const own = checkObject(change.object);
    if (!base) return this.embody(change.object);
    const isOwn = ([key]: [string, unknown]): boolean => change.stateKeys.includes(key);
    const entries = [
      ...Object.entries(base.state ?? {}).filter((entry) => !isOwn(entry)),
      ...Object.entries(own.state ?? {}).filter(isOwn),
    ];
    return present({
      ...base,
      ...Object.fromEntries(
        FIELDS.filter((field) => change.fields.includes(field)).map((field) => [field, own[field]]),
      ),
      state: entries.length > 0 || own.state ? Object.freeze(Object.fromEntries(entries)) : undefined,
    });
  }
}

/** A frozen object without the fields that are undefined. */
function present(object: SceneObject): SceneObject {
  const fields = Object.entries(object).filter(([, value]) => value !== undefined);
  return Object.freeze(Object.fromEntries(fields) as unknown as SceneObject);
}
