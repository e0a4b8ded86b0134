import { checkCallbacks, checkNumber, checkOptions } from "../../base/checkOptions.js";
import type { Vec3 } from "../../math/vec3.js";
import type { System } from "../../sim/systems.js";
import { chunkKeyAt, DEFAULT_CHUNK_SIZE } from "../../state/chunks.js";
import type { SceneEntity, SceneObject } from "../../state/sceneTypes.js";
import { type HasState, STATE, type WorldState } from "../../state/worldState.js";
import { type ChunkContents, pack, UNTOUCHED, unpack } from "./chunkContents.js";
import { chunksNear, farContents } from "./findChunks.js";
import { type ChunkToGenerate, checkGenerated, chunkToGenerate, type GeneratedObject } from "./generateChunk.js";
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
  /** Spawns a chunk's creatures, when a player first comes near. If it adds nothing it runs again, so draw from `chunk.rng`. */
  populate?(ctx: C, chunk: ChunkToGenerate): void;
  /** Entities that stay in the world wherever they are, as players' bodies do. */
  keep?(entity: SceneEntity): boolean;
}

/** Loads the chunks near players, and unloads the rest. Put its `system` in the game's `systems`. */
export interface Streaming<C> {
  readonly system: System<C>;
  /** Whether what is at a place is in the world. Check it before a command builds there. It is false on a mirror. */
  isLoaded(ctx: HasState, position: Vec3): boolean;
}

type Context = HasState & {
  readonly time: { now(): number };
  readonly game: { readonly players: { ids(): readonly string[] } };
};

const LOAD_SECONDS = 0.1;
/** How many chunks come, and how many go, in one turn. */
const PER_TURN = 4;
/** A search for what is far reads the whole loaded world, so it is made only at every so many turns, or while some are left. */
const TURNS_PER_SWEEP = 10;

/** `defineStreaming`, for any context. */
export function createStreaming<C extends Context>(config: StreamingConfig<C>): Streaming<C> {
  checkOptions("defineStreaming", config, ["radius", "seed", "generate", "populate", "keep"]);
  checkCallbacks("defineStreaming: ", config, ["generate", "populate", "keep"]);
  const rings = Math.ceil(checkNumber("defineStreaming: radius", config.radius ?? 128, 1, 1024) / DEFAULT_CHUNK_SIZE);
  const { seed = 0 } = config;
  const generated = (key: string): SceneObject[] =>
    checkGenerated(key, config.generate?.(chunkToGenerate(seed, key, "objects")) ?? []);

  function load(ctx: C, key: string, packed: PackedChunk): void {
    const state = ctx[STATE];
    const tables = streamTables(state);
    unpack(state, packed, generated(key));
    const count = (): number => state.entities.slots.size + state.objects.size;
    const before = count();
    if (!packed.populated) config.populate?.(ctx, chunkToGenerate(seed, key, "entities"));
    tables.loaded.put(key, packed.populated || count() !== before);
    tables.packed.delete(key);
  }

  function unload(state: WorldState, key: string, contents: ChunkContents, packed: PackedChunk): void {
    const tables = streamTables(state);
    const populated = tables.loaded.get(key);
    // Things that strayed into a chunk that is not loaded join what it holds, without its being generated.
    const after =
      populated === undefined
        ? pack(state, packed, contents, [])
        : pack(state, { ...UNTOUCHED, populated }, contents, generated(key));
    tables.loaded.delete(key);
    tables.packed.put(key, after ?? undefined);
  }

  function update(ctx: C): void {
    const state = ctx[STATE];
    const { loaded, packed, wanted, paged } = streamTables(state);
    const bodies = ctx.game.players.ids().map((userId) => state.bodyOf(userId));
    const near = chunksNear(state, bodies, rings + 1);
    const waitedFor = new Set<string>();
    /** Does the work of the first few chunks whose contents are known, and has the host fetch the rest. */
    const work = (keys: readonly string[], verb: string, each: (key: string, known: PackedChunk) => void): void => {
      const isKnown = (key: string): boolean => loaded.has(key) || packed.has(key) || paged.size === 0;
      for (const key of keys) if (!isKnown(key) || (packed.has(key) && paged.size > 0)) waitedFor.add(key);
      let left = PER_TURN;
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
    const isDue = Math.round(ctx.time.now() / LOAD_SECONDS) % TURNS_PER_SWEEP === 0;
    if (
      isDue ||
      loaded.keys().some((key) => !near.has(key)) ||
      wanted.keys().some((key) => !near.has(key) && packed.has(key))
    ) {
      const far = farContents(state, near, (entity) => bodies.includes(entity.id) || config.keep?.(entity) === true);
      work([...far.keys()].sort(), "unloading", (key, known) =>
        unload(state, key, far.get(key) as ChunkContents, known),
      );
    } else for (const key of wanted.keys()) if (!near.has(key)) waitedFor.add(key);
    for (const key of wanted.keys()) if (!waitedFor.has(key)) wanted.delete(key);
    for (const key of waitedFor) wanted.put(key, true);
  }

  return {
    system: {
      id: "streaming",
      tick: { type: "interval", every: LOAD_SECONDS },
      create: (ctx) => void streamTables(ctx[STATE]),
      update,
    },
    isLoaded: (ctx, position) => streamTables(ctx[STATE]).loaded.has(chunkKeyAt(position)),
  };
}
