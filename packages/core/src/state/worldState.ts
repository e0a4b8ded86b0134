import type { ErrorReporter } from "../base/errors.js";
import { ChangeSet } from "./changeSet.js";
import { EntityTable } from "./entityTable.js";
import { Journal } from "./journal.js";
import { ObjectTable } from "./objectTable.js";
import { partVisibility } from "./partVisibilities.js";
import { Table, type TableDefinition } from "./table.js";
import type { Visibility } from "./visibility.js";

/** The key under which a context carries its state. It is not for games, which use the context's methods. */
export const STATE: unique symbol = Symbol.for("jgengine.state");

/** Anything that carries a world's state, such as a `GameContext`. */
export interface HasState {
  readonly [STATE]: WorldState;
}

/** Starts the table name of each keyed store. */
export const KEYED_PREFIX = "keyed:";
/** Starts the names of a host's own tables. They are saved with the world, but are in no hash or game snapshot. */
export const HOST_PREFIX = "host:";
/** Starts the names of tables by entity id whose rows go with their entity, even before a restored world declares them. */
export const ENTITY_PREFIX = "entity:";

/** Which viewers are sent the entities of secret kinds. */
export interface EntityFilter {
  covers(slot: number): boolean;
  /** True for every entity that it does not cover. */
  shows(slot: number, viewer: { readonly userId: string; readonly role?: "player" | "spectator" } | undefined): boolean;
  /** The audience of news about some entities, if it covers any of them. */
  playersWhoSee(ids: readonly unknown[]): { to: string[] } | undefined;
}

/** All the simulation state of one world. */
export class WorldState {
  readonly journal: Journal;
  readonly entities: EntityTable;
  /** The objects that the game placed. They are saved and sent whole. */
  readonly objects: ObjectTable;
  /** What the game reads and writes: those, and in a game with a scene its authored objects too. */
  allObjects: ObjectTable;
  readonly store: Table;
  /** By user id: the entity that a player controls and sees from, in place of their avatar. */
  readonly possessed: Table<string>;
  readonly tables = new Map<string, Table>();
  /** Rises when the audience of a table changes, after which every client needs a baseline. */
  audienceVersion = 0;
  /**
   * Keyed stores declare themselves on first use, so until then a saved one keeps its saved visibility. A game that
   * lists its stores sets this, and the ones that it does not list are withheld.
   */
  storesAreListed = false;
  /** Tables keyed by entity id, whose rows go when their entity does. */
  readonly entityTables: Pick<Table, "delete">[] = [];
  /** Only in a game with `replication.filter`. */
  declare filter?: EntityFilter;

  constructor(report: ErrorReporter) {
    this.journal = new Journal(report);
    this.entities = new EntityTable(this.journal);
    this.objects = new ObjectTable(this.journal);
    this.allObjects = this.objects;
    this.tables.set(this.objects.name, this.objects);
    this.store = this.table({ name: "store", visibility: "all" });
    this.possessed = this.table({ name: "possessed", visibility: "owner" });
  }

  /** The id of the entity that a player controls, whether or not there is one. */
  bodyOf(userId: string): string {
    const id = this.possessed.size === 0 ? undefined : this.possessed.get(userId);
    return id !== undefined && this.entities.slots.has(id) ? id : userId;
  }

  /** Gives a declared table, making it on first use. */
  table<T>(definition: TableDefinition): Table<T> {
    const { name, visibility } = definition;
    const table = this.tables.get(name) ?? this.add(definition);
    if (!table.defined) {
      if (table.audience !== visibility) this.audienceVersion++;
      Object.assign(table, {
        visibility,
        hashed: definition.hashed ?? true,
        throttleMs: definition.throttleMs ?? 0,
        defined: true,
        withheld: false,
      });
    } else if (table.visibility !== visibility) {
      throw new Error(`"${name}" is defined twice, as visible to ${table.visibility} and to ${visibility}.`);
    }
    return table as Table<T>;
  }

  /** Gives the table for rows from a save or from the wire, which the game may not have declared. */
  adopt(name: string, visibility: Visibility): Table {
    const table = this.tables.get(name) ?? Object.assign(this.add({ name, visibility }), { defined: false });
    if (!table.defined) {
      const ofPart = partVisibility(name, visibility);
      table.visibility = ofPart ?? visibility;
      table.withheld = !ofPart && (this.storesAreListed || !name.startsWith(KEYED_PREFIX));
    }
    return table;
  }

  /** Starts collecting what later commits touch. */
  track(changes = new ChangeSet()): ChangeSet {
    this.journal.readers.push(changes);
    return changes;
  }

  untrack(changes: ChangeSet): void {
    const { readers } = this.journal;
    if (readers.includes(changes)) readers.splice(readers.indexOf(changes), 1);
  }

  private add(definition: TableDefinition): Table {
    const table = new Table(this.journal, definition);
    this.tables.set(table.name, table);
    if (table.name.startsWith(ENTITY_PREFIX)) this.entityTables.push(table);
    return table;
  }
}
