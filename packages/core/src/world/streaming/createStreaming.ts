import { checkCallbacks, checkNumber, checkOptions, checkSeed } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { Stage } from "../../sim/step.js";
import type { System } from "../../sim/systems.js";
import { chunkKeyAt, DEFAULT_CHUNK_SIZE } from "../../state/chunks.js";
import type { SceneEntity, SceneObject } from "../../state/sceneTypes.js";
import { type HasState, STATE } from "../../state/worldState.js";
import { type ChunkContents, pack, UNTOUCHED, unpack } from "./chunkContents.js";
import { chunksNear, farContents } from "./findChunks.js";
import {
  type ChunkToGenerate,
  checkGenerated,
  chunkToGenerate,
  type GeneratedObject,
  isInWorld,
} from "./generateChunk.js";
import { holdBodies } from "./holdBodies.js";
import { type ChunkMigrations, checkChunkMigrations, migrateThings, versionOf } from "./migrateChunk.js";
import { type PackedChunk, streamTables } from "./streamTables.js";

/** What a streamed world is made of, and how much of it is kept. */
export interface StreamingConfig<C> {
  /** All within this many metres of a player's body is in the world. Defaults to 128, and is at most 1,024. */
  readonly radius?: number;
  readonly seed?: string | number;
  /**
   * The objects that a chunk starts with. It must be pure: it runs whenever the chunk comes or goes, and only what
   * differs from its answer is kept. To change it once worlds exist, add to the end of its list.
   */
  generate?(chunk: ChunkToGenerate): readonly GeneratedObject[];
  /** Spawns a chunk's creatures, when a player first comes near. If it writes nothing it runs again, so draw from `chunk.rng`. */
  populate?(ctx: C, chunk: ChunkToGenerate): void;
  /** Entities that stay in the world wherever they are, as players' bodies do. */
  keep?(entity: SceneEntity): boolean;
  /**
   * A game's own `migrations` reach only what is loaded. These run on the rest, a chunk at a time as it returns. A version
   * that changes no object or entity needs none.
   * @capability Upgrade the unloaded chunks of a saved world
   */
  readonly migrations?: ChunkMigrations<C>;
}

/** Loads the chunks near players, and unloads the rest. Put its `system` in the game's `systems`. */
export interface Streaming<C> {
  readonly system: System<C>;
  /** Whether what is at a place is in the world. Check it before a command builds there. It is false on a mirror. */
  isLoaded(ctx: HasState, position: Vec3): boolean;
}

type Context = HasState & {
  readonly time: { now(): number };
  readonly sim: { addStage(stage: Stage<unknown>): unknown };
  readonly game: { readonly players: { ids(): readonly string[] } };
};

const LOAD_SECONDS = 0.1;
/** How many chunks come, and how many go, in one turn. Each player after the first adds one. */
const PER_TURN = 4;
/** A search for what is far reads the whole loaded world, so it is made only this often, or while some are left. */
const SWEEP_SECONDS = 1;

/** `defineStreaming`, for any context. */
export function createStreaming<C extends Context>(config: StreamingConfig<C>): Streaming<C> {
  checkOptions("defineStreaming", config, ["radius", "seed", "generate", "populate", "keep", "migrations"]);
  checkSeed("defineStreaming", config.seed);
  checkCallbacks("defineStreaming: ", config, ["generate", "populate", "keep"]);
  const rings = Math.ceil(checkNumber("defineStreaming: radius", config.radius ?? 128, 1, 1024) / DEFAULT_CHUNK_SIZE);
  const { seed = 0, migrations = {} } = config;
  checkChunkMigrations(migrations);
  const bodiesOf = (ctx: C): string[] => ctx.game.players.ids().map((userId) => ctx[STATE].bodyOf(userId));
  const generated = (key: string): SceneObject[] =>
    isInWorld(key) ? checkGenerated(key, config.generate?.(chunkToGenerate(seed, key, "objects")) ?? []) : [];

  function load(ctx: C, key: string, packed: PackedChunk): void {
    const state = ctx[STATE];
    const tables = streamTables(state);
    const objects = generated(key);
    const things = unpack(state, packed, objects);
    tables.loaded.put(key, { populated: packed.populated, generated: objects.length });
    migrateThings(ctx, state, migrations, packed.version ?? 1, things);
    const before = state.journal.length;
    if (!packed.populated && isInWorld(key)) config.populate?.(ctx, chunkToGenerate(seed, key, "entities"));
    if (state.journal.length > before) tables.loaded.put(key, { populated: true, generated: objects.length });
    tables.packed.delete(key);
  }

  function unload(ctx: C, key: string, contents: ChunkContents, packed: PackedChunk): void {
    const state = ctx[STATE];
    const tables = streamTables(state);
    const loaded = tables.loaded.get(key);
    const { populated, removed, version = 1 } = packed;
    if (!loaded && version < versionOf(state) && packed.objects.length + packed.entities.length > 0) {
      // A row is of one version, so its things come out to be upgraded, and go back with the others at a later turn.
      migrateThings(ctx, state, migrations, version, unpack(state, packed, []));
      tables.packed.put(key, { ...UNTOUCHED, populated, removed });
      return;
    }
    // Things that strayed into a chunk that is not loaded join what it holds, without its being generated.
    const after = loaded
      ? pack(state, { ...UNTOUCHED, populated: loaded.populated }, contents, generated(key).slice(0, loaded.generated))
      : pack(state, packed, contents, []);
    tables.loaded.delete(key);
    tables.packed.put(key, after ?? undefined);
  }

  function update(ctx: C, dt: number): void {
    const state = ctx[STATE];
    const { loaded, packed, wanted, paged } = streamTables(state);
    const bodies = bodiesOf(ctx);
    const near = chunksNear(state, bodies, rings + 1);
    const waitedFor = new Set<string>();
    /** Does the work of the first few chunks whose contents are known, and has the host fetch the rest. */
    const work = (keys: readonly string[], verb: string, each: (key: string, known: PackedChunk) => void): void => {
      const isKnown = (key: string): boolean => loaded.has(key) || packed.has(key) || paged.size === 0;
      for (const key of keys) if (!isKnown(key) || (packed.has(key) && paged.size > 0)) waitedFor.add(key);
      let left = PER_TURN + Math.max(bodies.length - 1, 0);
      for (const key of keys.filter(isKnown)) {
        if (left === 0 || !state.journal.attempt(`${verb} a chunk`, () => each(key, packed.get(key) ?? UNTOUCHED)))
          continue;
        waitedFor.delete(key);
        left--;
      }
    };

    const missing = [...near].filter(([key, ring]) => ring <= rings && !loaded.has(key));
    work(
      missing.sort((a, b) => a[1] - b[1]).map(([key]) => key),
      "loading",
      (key, known) => load(ctx, key, known),
    );
    const isDue = ctx.time.now() % SWEEP_SECONDS < dt;
    if (
      isDue ||
      loaded.keys().some((key) => !near.has(key)) ||
      wanted.keys().some((key) => !near.has(key) && packed.has(key))
    ) {
      const far = farContents(state, near, (entity) => bodies.includes(entity.id) || config.keep?.(entity) === true);
      work([...far.keys()].sort(), "unloading", (key, known) => unload(ctx, key, far.get(key) as ChunkContents, known));
    } else for (const key of wanted.keys()) if (!near.has(key)) waitedFor.add(key);
    for (const key of wanted.keys()) if (!waitedFor.has(key)) wanted.delete(key);
    for (const key of waitedFor) wanted.put(key, true);
  }

  return {
    system: {
      id: "streaming",
      tick: { type: "interval", every: LOAD_SECONDS },
      create(ctx) {
        for (const stage of holdBodies(ctx[STATE], () => bodiesOf(ctx))) ctx.sim.addStage(stage);
      },
      update,
    },
    isLoaded: (ctx, position) => streamTables(ctx[STATE]).loaded.has(chunkKeyAt(position)),
  };
}
