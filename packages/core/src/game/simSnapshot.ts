import { checkCallback, checkString } from "../base/checkOptions.js";
import { describeValue, isPlainObject } from "../codec/plainValue.js";
import { applyWorldSnapshot, composeWorldSnapshot, type SnapshotModule } from "../sim/worldSnapshot.js";
import type { GameContext } from "./gameContextTypes.js";
import { perContext } from "./perContext.js";

/** What each contributor captured, under its id. */
export type SimSnapshot = Record<string, unknown>;

/** A part of a simulation that can be put back as it was. For a recording, what it captures must be plain data. */
export interface SimSnapshotContributor<T = unknown> {
  readonly id: string;
  capture(): T;
  restore(data: T): void;
}

/** Contributors that are captured and restored together, in the order that they were registered. */
export interface SimSnapshotRegistry {
  /** Gives a function that removes the contributor. Throws if its id is taken. */
  register<T>(contributor: SimSnapshotContributor<T>): () => void;
  ids(): string[];
  capture(): SimSnapshot;
  /** A contributor that the snapshot lacks keeps what it has. */
  restore(snapshot: SimSnapshot): void;
}

/** Makes an empty registry. */
export function createSimSnapshotRegistry(): SimSnapshotRegistry {
  let modules: readonly SnapshotModule[] = [];
  const ids = (): string[] => modules.map(({ key }) => key);
  return {
    register<T>(contributor: SimSnapshotContributor<T>) {
      const key = checkString("A snapshot contributor's id", contributor.id);
      if (ids().includes(key)) throw new Error(`Snapshot contributor "${key}" is already registered.`);
      const module: SnapshotModule<T> = {
        key,
        snapshot: checkCallback(`capture of "${key}"`, contributor.capture).bind(contributor),
        hydrate: checkCallback(`restore of "${key}"`, contributor.restore).bind(contributor),
      };
      modules = [...modules, module];
      return () => {
        modules = modules.filter((other) => other !== module);
      };
    },
    ids,
    capture: () => composeWorldSnapshot(modules),
    restore(snapshot) {
      if (!isPlainObject(snapshot))
        throw new TypeError(`A snapshot must be an object, not ${describeValue(snapshot)}.`);
      applyWorldSnapshot(modules, snapshot);
    },
  };
}

const registryOf = perContext((ctx) => {
  const registry = createSimSnapshotRegistry();
  registry.register({ id: "sim", capture: ctx.sim.snapshot, restore: ctx.sim.restore });
  return registry;
});

/**
 * Gives a world's registry, the same one at each call. Its contributor `"sim"` holds the state, clock, RNG position and
 * loop. Register there what a game keeps outside the world, and a recording starts from that too.
 * @capability Rewind a world
 */
export function createContextSimSnapshot(ctx: GameContext): SimSnapshotRegistry {
  return registryOf(ctx);
}
