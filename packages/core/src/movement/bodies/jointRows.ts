import { checkString } from "../../base/checkOptions.js";
import { checkJoint } from "../../physics/checkJoint.js";
import { nextId } from "../../state/counters.js";
import type { Table } from "../../state/table.js";
import type { BodyRows } from "./bodyRows.js";
import type { EntityJoint } from "./physicsTypes.js";

/** The joints of a world, with an index by entity. A joint goes when either of its entities does. */
export class JointRows {
  readonly table: Table<EntityJoint>;
  onChange: ((id: string) => void) | undefined;
  private readonly ends = new Map<string, readonly string[]>();
  private readonly byEntity = new Map<string, Set<string>>();

  constructor(private readonly rows: BodyRows) {
    this.table = rows.state.table({ name: "physics:joints", visibility: "nobody" });
    this.table.onAssign = (id, joint) => this.index(id, joint);
    rows.state.entityTables.push({ delete: (id) => this.removeAllOf(id) });
  }

  /** Call it in a transaction. */
  add(joint: EntityJoint & { readonly id?: string }): string {
    const properties = checkJoint("joint", joint, ["id", "a", "b"]);
    const { a, b } = joint;
    for (const [end, id] of Object.entries(b === undefined ? { a } : { a, b })) {
      if (!this.rows.bodies.has(checkString(`joint.${end}`, id)))
        throw new RangeError(`joint.${end} is ${JSON.stringify(id)}, which is no entity with a body.`);
    }
    if (a === b) throw new RangeError(`joint.a and joint.b are both ${JSON.stringify(a)}.`);
    const id = joint.id ?? nextId(this.rows.state, "joint", (id) => this.table.has(id));
    if (this.table.has(id)) throw new Error(`Joint ${JSON.stringify(id)} already exists.`);
    this.table.set(id, { ...properties, a, ...(b !== undefined && { b }) });
    this.wake(id);
    return id;
  }

  /** Call it in a transaction. */
  remove(id: string): boolean {
    this.wake(id);
    return this.table.delete(id);
  }

  removeAllOf(entityId: string): boolean {
    return this.of(entityId).filter((id) => this.remove(id)).length > 0;
  }

  of(entityId: string): string[] {
    return [...(this.byEntity.get(entityId) ?? [])].sort();
  }

  private wake(id: string): void {
    for (const end of this.ends.get(id) ?? []) this.rows.sleeps.delete(end);
  }

  private index(id: string, joint: EntityJoint | undefined): void {
    for (const end of this.ends.get(id) ?? []) {
      const ids = this.byEntity.get(end);
      if (ids?.delete(id) && ids.size === 0) this.byEntity.delete(end);
    }
    this.ends.delete(id);
    if (joint) {
      const ends = joint.b === undefined ? [joint.a] : [joint.a, joint.b];
      this.ends.set(id, ends);
      for (const end of ends) this.byEntity.set(end, (this.byEntity.get(end) ?? new Set()).add(id));
    }
    this.onChange?.(id);
  }
}
